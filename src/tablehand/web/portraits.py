"""A character's face: their picture, or else a letter in a colour of their own."""

from collections.abc import Mapping
from zlib import crc32

from msgspec import Struct

from tablehand.core.model.state import Character

_HERO_HUES = 8
_NPC_HUES = 4


class Portrait(Struct, frozen=True):
    letter: str
    hue: int
    """The number of a class in tokens.css."""
    address: str = ""
    """Of their picture, if they have one."""


def portrait_of(characters: Mapping[str, Character], name: str) -> Portrait:
    """The monogram. Heroes take the colours in turn, so that no two match. A group shares one."""
    letter = name.removeprefix("The ")[:1].upper()
    heroes = [one.name for one in characters.values() if not (one.npc or one.hidden)]
    if name in heroes:
        return Portrait(letter, heroes.index(name) % _HERO_HUES)
    group = characters[name].group if name in characters else None
    return Portrait(letter, _HERO_HUES + crc32((group or name).encode()) % _NPC_HUES)
