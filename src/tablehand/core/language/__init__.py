"""Lines, and the declared fields that are read from them."""
