"""Where the scenes join the other rules."""
