"""Everyday weapons and armor, each with its grade. The choice of examples is ours."""

from collections.abc import Iterator

from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Button, Section
from tablehand.games.five_by_five.model.character import GRADES, Character

WEAPONS = {"Knife": 1, "Staff": 1, "Sword": 2, "Bow": 2, "Pistol": 2, "Long axe": 3, "Rifle": 3}
ARMOR = {"Thick coat": 1, "Mail shirt": 2, "Full suit": 3}


def everyday_gear(character: Character) -> Iterator[Section]:
    yield Section("Weapons", tuple(_choices(character, "weapon", WEAPONS)))
    yield Section("Armor", tuple(_choices(character, "armor", ARMOR)))


def _choices(character: Character, field: str, grades: dict[str, int]) -> Iterator[Button]:
    """A sheet has one weapon and one armor, so each takes the place of any other on the list."""
    kept = [name for name in character.gear if name not in grades]
    for name, grade in grades.items():
        take = line("set", character.name, gear=(*kept, name), **{field: grade})
        yield Button(name, take, GRADES[grade])
