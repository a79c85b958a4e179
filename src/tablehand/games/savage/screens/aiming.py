"""Whom a move may be aimed at, and how likely it is to be wanted."""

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
    """The others who are in the fight, or with no fight in the scene."""
    order = play.table.order
    return [
        one
        for name, one in play.characters.items()
        if (name in order if order else not (one.hidden or one.away))
        and play.sees(name)
        and not (one.dead or name == character.name)
    ]
