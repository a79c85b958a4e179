"""Sockets, and keeping a page up to date over one."""
