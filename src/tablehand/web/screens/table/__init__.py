"""Play: the GM screen, the phone and the display, and their parts."""
