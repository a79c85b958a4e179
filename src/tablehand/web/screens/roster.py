"""Everyone at the table, in turn order, as this viewer may see them."""

from itertools import groupby

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.controls import Status
from tablehand.core.facts import Audience
from tablehand.web.rendering import macro
from tablehand.web.screens.buttons import Key, key_for
from tablehand.web.sights import Sight, remembered


class Row(Struct, frozen=True):
    id: str
    name: str
    npc: bool
    hidden: bool
    away: bool
    status: Status
    editable: bool
    keys: list[Key]


class Band(Struct, frozen=True):
    """One character, or a group folded to one row."""

    name: str
    rows: list[Row]
    turn: str | None
    picked: str | None
    """Which of its rows has the turn, and which the GM has picked."""


@remembered
def row_of(sight: Sight, name: str) -> Row:
    character = sight.play.characters[name]
    status = sight.game.status(sight.play, character)
    reach = sight.clearance if character.npc else max(sight.clearance, Audience.NUMBERS)
    seen = replace(
        status,
        meters=tuple(meter for meter in status.meters if meter.audience <= reach),
        badges=tuple(badge for badge in status.badges if badge.audience <= reach),
        initiative=status.initiative if sight.knows_numbers(name) else "",
    )
    return Row(
        name.encode().hex(),  # Its number would count hidden characters.
        name,
        character.npc,
        character.hidden,
        character.away,
        seen,
        sight.viewer.runs(character),
        [key_for(sight, button) for button in status.gm_buttons if sight.viewer.is_gm],
    )


@remembered
def _runs(sight: Sight) -> list[tuple[str, tuple[str, ...], bool]]:
    """Each band's name and members, and whether they are in the fight."""
    order = sight.order()
    places = {name: place for place, name in enumerate(order)}
    seen = sorted(sight.seen(), key=lambda one: (places.get(one.name, len(order)), one.npc))
    # A group whose members act at different times is folded only where they follow one another.
    runs = groupby(seen, lambda one: (one.group or one.name, one.name in places))
    return [(name, tuple(one.name for one in run), fights) for (name, fights), run in runs]


@remembered
def _band(sight: Sight, lead: str, band: Band, moment: str | None) -> Markup:
    return macro("parts/roster.html", "band")(sight, band, moment)


def roster(sight: Sight, picked: str | None = None, moment: str | None = None) -> Markup:
    """With a `moment`, the rows are the GM's: a tap picks the character."""
    turn = sight.turn()
    fighting: list[Markup] = []
    others: list[Markup] = []
    for name, members, fights in _runs(sight.shared):
        its = sight.shared if sight.viewer.characters.isdisjoint(members) else sight
        rows = [row_of(its, member) for member in members]
        band = Band(name, rows, *(one if one in members else None for one in (turn, picked)))
        (fighting if fights else others).append(_band(its, members[0], band, moment))
    return macro("parts/roster.html", "roster")(fighting, others)
