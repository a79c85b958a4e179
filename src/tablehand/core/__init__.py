"""Dice, cards, steps, questions and the three drivers. Knows no game."""
