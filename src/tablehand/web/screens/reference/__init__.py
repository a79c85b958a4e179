"""Screens to read: the rules in force, the odds and the recap."""
