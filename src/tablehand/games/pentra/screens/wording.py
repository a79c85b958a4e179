"""Words that several screens share."""

from collections.abc import Iterator

from tablehand.games.pentra.model.character import Character, in_words
from tablehand.games.pentra.model.content import Play
from tablehand.games.pentra.model.dice import Size
from tablehand.games.pentra.model.pack import Item, Origin, Shift
from tablehand.games.pentra.packs.descriptions import item_words, origin_words
from tablehand.games.pentra.sheet.talents import shift_words


def capitalized(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return words[:1].upper() + words[1:]


def _sentences(*parts: str) -> str:
    return " ".join(f"{part.strip().removesuffix('.')}." for part in parts if part)


def origin_detail(origin: Origin) -> str:
    return _sentences(capitalized(origin_words(origin)), origin.text)


def shift_detail(shift: Shift, sign: int) -> str:
    return _sentences(shift_words(shift, sign), shift.text)


def item_detail(item: Item) -> str:
    return _sentences(capitalized(item_words(item)), item.text)


def subtitle(character: Character) -> str:
    state = () if character.up else (character.state,)
    parts = ("NPC" if character.npc else "", character.origin, in_words(character.size))
    return " · ".join(filter(None, (*parts, *map(in_words, (*state, *character.conditions)))))


def usage_dice(play: Play, character: Character) -> Iterator[tuple[str, Size]]:
    yield from (("Death", character.death), ("Initiative", character.initiative))
    yield from (("Resource", character.resource), ("Durability", character.durability))
    # A blank sheet, which has no name, has a place for armor.
    if character.armor or not character.name:
        yield "Armor", character.armor_die
    if play.rules.power:
        yield "Drain", character.drain
    yield from character.kits.items()
