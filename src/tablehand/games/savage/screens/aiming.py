"""Whom a move may be aimed at, and how likely it is to be wanted."""

from tablehand.core.rules.fights import company
from tablehand.games.savage.model.character import Character, Play

PRESSING = 4
BEST = 3
USUAL = 2
POSSIBLE = 1


def allies(play: Play, character: Character) -> list[str]:
    return [one.name for one in _present(play, character) if one.side == character.side]


def foes(play: Play, character: Character) -> list[str]:
    return [
        one.name
        for one in _present(play, character)
        if one.side != character.side and not one.incapacitated
    ]


def _present(play: Play, character: Character) -> list[Character]:
    return [one for one in company(play, character.name) if not one.dead]
