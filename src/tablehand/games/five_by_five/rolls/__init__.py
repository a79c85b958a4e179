"""Making a roll, and whatever can change it before it lands."""
