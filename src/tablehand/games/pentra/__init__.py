"""Pentra, the Five-Dice Engine."""

from tablehand.games.pentra.game import Pentra

GAME = Pentra()
