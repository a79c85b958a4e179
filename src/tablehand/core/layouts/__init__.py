"""What a game puts on a screen or on paper, as data."""
