"""Everyday weapons and armor, enough for a first evening. The list is ours, not the book's."""

from collections.abc import Iterator

from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Button, Section
from tablehand.core.model.effects import numbers_in_words
from tablehand.games.savage.model.character import Character

HAND_WEAPONS: dict[str, dict[str, str | int]] = {
    "Knife": {"damage": "Str+d4"},
    "Cudgel": {"damage": "Str+d4"},
    "Hatchet": {"damage": "Str+d6", "min_str": "d6"},
    "Boar spear": {"damage": "Str+d6", "min_str": "d6", "hands": 2},
    "Sword": {"damage": "Str+d8", "min_str": "d8"},
    "Long axe": {"damage": "Str+d10", "min_str": "d10", "hands": 2},
}
RANGED_WEAPONS: dict[str, dict[str, str | int]] = {
    "Throwing knife": {"damage": "Str+d4", "range": "3/6/12", "skill": "Athletics"},
    "Hunting bow": {"damage": "2d6", "range": "12/24/48", "hands": 2},
    "Crossbow": {"damage": "2d6", "range": "10/20/40", "hands": 2, "ap": 2, "shots": 1},
    "Pistol": {"damage": "2d6", "range": "12/24/48", "ap": 1, "shots": 6},
    "Hunting rifle": {"damage": "2d8", "range": "20/40/80", "hands": 2, "ap": 2, "shots": 5},
}
ARMOR = {
    "Thick coat": {"armor": 1},
    "Boiled leather": {"armor": 2},
    "Mail shirt": {"armor": 3},
    "Steel plate": {"armor": 4},
    "Buckler": {"parry": 1},
    "Round shield": {"parry": 2, "cover": 2},
}


def everyday_gear(character: Character) -> Iterator[Section]:
    name = character.name
    ranged = {title: {"skill": "Shooting", **keys} for title, keys in RANGED_WEAPONS.items()}
    yield Section("Hand weapons", tuple(_weapons(name, HAND_WEAPONS)))
    yield Section("Ranged weapons", tuple(_weapons(name, ranged)))
    yield Section("Armor and shields", tuple(_armor(name)))


def _weapons(name: str, weapons: dict[str, dict[str, str | int]]) -> Iterator[Button]:
    for title, keys in weapons.items():
        detail = ", ".join(str(keys[key]) for key in ("damage", "range") if key in keys)
        yield Button(title, line("weapon", name, title, **keys), detail)


def _armor(name: str) -> Iterator[Button]:
    for title, numbers in ARMOR.items():
        wear = line("item", name, title, worn=True, **numbers)
        yield Button(title, wear, ", ".join(numbers_in_words(numbers)))
