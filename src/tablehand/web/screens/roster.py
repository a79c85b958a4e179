"""Everyone at the table, in turn order, as this viewer may see them."""

from itertools import groupby
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.controls import Status
from tablehand.core.facts import Audience
from tablehand.web.screens.buttons import Key, key_for
from tablehand.web.visits import Visit


class Row(Struct, frozen=True):
    id: str
    character: Any
    status: Status
    has_turn: bool
    editable: bool
    keys: list[Key]


class Band(Struct, frozen=True):
    """One character, or a group folded to one row."""

    name: str
    rows: list[Row]
    fighting: bool


def row_of(visit: Visit, character: Any) -> Row:
    view, status = visit.view, visit.game.status(visit.play, character)
    reach = view.clearance if character.npc else max(view.clearance, Audience.NUMBERS)
    seen = replace(
        status,
        meters=tuple(meter for meter in status.meters if meter.audience <= reach),
        badges=tuple(badge for badge in status.badges if badge.audience <= reach),
        initiative=status.initiative if view.knows_numbers(character.name) else "",
    )
    keys = [key_for(visit, button) for button in status.gm_buttons if visit.viewer.is_gm]
    # Its number would count hidden characters, so its name makes the id.
    name = character.name
    return Row(
        name.encode().hex(),
        character,
        seen,
        name == view.turn(),
        visit.viewer.runs(character),
        keys,
    )


def bands(visit: Visit) -> list[Band]:
    order = visit.view.order()
    places = {name: place for place, name in enumerate(order)}
    seen = sorted(visit.view.seen(), key=lambda one: (places.get(one.name, len(order)), one.npc))
    # A group whose members act at different times is folded only where they follow one another.
    runs = groupby(seen, lambda one: (one.group or one.name, one.name in places))
    return [Band(name, [row_of(visit, one) for one in run], fights) for (name, fights), run in runs]
