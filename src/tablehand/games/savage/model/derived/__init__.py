"""The numbers that follow from a sheet, and from whatever applies to it."""
