"""Savage Worlds Adventure Edition, by Pinnacle Entertainment Group. Unofficial fan work."""

from tablehand.games.savage.game import SavageWorlds

GAME = SavageWorlds()
