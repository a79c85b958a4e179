"""Dice and cards, and where they come from."""
