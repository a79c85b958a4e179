"""A new character's Bennies and Power Points, which follow the sheet until they are used."""

from collections.abc import Container

from msgspec.structs import replace

from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.derived.traits import base_bennies_of, max_pp_of


def following(
    play: Play, before: Character, after: Character, given: Container[str] = ()
) -> Character:
    """`after`, with each pool moved as far as its full size has, unless it was `given`."""
    if not after.untried:
        return after
    if "bennies" not in given:
        more = base_bennies_of(play, after) - base_bennies_of(play, before)
        after = replace(after, bennies=max(0, before.bennies + more))
    if "pp" not in given:
        more = max_pp_of(play, after) - max_pp_of(play, before)
        after = replace(after, pp=max(0, before.pp + more))
    return after
