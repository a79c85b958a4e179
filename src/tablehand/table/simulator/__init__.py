"""Playing one fight many times."""
