"""Everyone at the table, in turn order, as this viewer may see them."""

from itertools import groupby

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.layouts.controls import Status
from tablehand.core.model.facts import Audience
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
    keys: list[Key]


class Band(Struct, frozen=True):
    """One character, or a group folded to one row."""

    name: str
    members: tuple[str, ...]
    fighting: bool
    turn: str | None
    picked: str | None
    """Which member has the turn, and which the GM has picked."""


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
        [key_for(sight, button) for button in status.gm_buttons if sight.viewer.is_gm],
    )


@remembered
def _bands(sight: Sight, picked: str | None) -> list[Band]:
    order = sight.order()
    places = {name: place for place, name in enumerate(order)}
    seen = sorted(sight.seen(), key=lambda one: (places.get(one.name, len(order)), one.npc))
    bands = []
    # A group whose members act at different times is folded only where they follow one another.
    for (name, fights), run in groupby(
        seen, lambda one: (one.group or one.name, one.name in places)
    ):
        members = tuple(one.name for one in run)
        marked = (one if one in members else None for one in (sight.turn(), picked))
        bands.append(Band(name, members, fights, *marked))
    return bands


@remembered
def _drawn(sight: Sight, lead: str, band: Band, rows: list[Row], moment: str | None) -> Markup:
    return macro("parts/roster.html", "band")(sight, band, rows, moment)


@remembered
def roster(sight: Sight, picked: str | None = None, moment: str | None = None) -> Markup:
    """With a `moment`, the rows are the GM's: a tap picks a character, or edits a value."""
    drawn: dict[bool, list[str]] = {True: [], False: []}
    for band in _bands(sight, picked):
        rows = [row_of(sight, member) for member in band.members]
        drawn[band.fighting].append(_drawn(sight, band.members[0], band, rows, moment))
    return macro("parts/roster.html", "roster")(*(Markup("".join(one)) for one in drawn.values()))


@remembered
def table_meters(sight: Sight) -> Markup:
    meters = [one for one in sight.game.table_meters(sight.play) if one.audience <= sight.clearance]
    return macro("parts/roster.html", "table_meters")(meters)
