"""What a game puts on a screen or on paper, and reads from a file, as data."""
