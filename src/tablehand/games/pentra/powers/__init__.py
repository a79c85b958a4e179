"""Casting, and what it costs."""
