"""The Story screen, what the GM shows from it, and pictures."""
