"""Chases, mounts and vehicles."""
