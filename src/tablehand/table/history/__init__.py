"""The log, and all that reads or rewinds it."""
