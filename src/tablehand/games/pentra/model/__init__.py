"""What is stored, and the numbers that follow from it."""
