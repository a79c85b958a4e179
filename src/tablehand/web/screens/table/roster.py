"""Everyone at the table, in turn order, as this viewer may see them."""

from functools import lru_cache
from itertools import groupby
from typing import Any

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.layouts.controls import Meter, Status
from tablehand.core.model.facts import Audience
from tablehand.table.buttons import ShownButton, describe_button
from tablehand.table.viewing.views import View
from tablehand.web.rendering import macro
from tablehand.web.screens.page import Page


class Row(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    npc: bool
    hidden: bool
    away: bool
    status: Status
    buttons: list[ShownButton]


class Band(Struct, frozen=True, kw_only=True):
    """One character, or a group folded to one row."""

    name: str
    rows: list[Row]
    turn: str | None
    """The member who has the turn."""
    picked: str | None
    """The member whom the GM has picked."""


@lru_cache(maxsize=16)
def rows_of(view: View) -> dict[str, Row]:
    """Cached, since all of a table's phones ask it of the same view."""
    return {character.name: _row(view, character) for character in view.seen()}


def _row(view: View, character: Any) -> Row:
    status = view.game.status(view.play, character)
    clearance = view.clearance if character.npc else max(view.clearance, Audience.NUMBERS)
    seen = replace(
        status,
        meters=tuple(meter for meter in status.meters if meter.audience <= clearance),
        badges=tuple(badge for badge in status.badges if badge.audience <= clearance),
        initiative=status.initiative if view.knows_numbers(character.name) else "",
    )
    buttons = status.gm_buttons if view.viewer.is_gm else ()
    return Row(
        id=character.name.encode().hex(),  # Not its number, which would count hidden characters.
        name=character.name,
        npc=character.npc,
        hidden=character.hidden,
        away=character.away,
        status=seen,
        buttons=[describe_button(view, button) for button in buttons],
    )


def roster(page: Page, *, picked: str | None = None, moment: str | None = None) -> Markup:
    """With a `moment`, the rows are the GM's: a tap picks a character, or edits a value."""
    view = page.shared_view
    rows = rows_of(view)
    turn = view.turn()
    places = {name: place for place, name in enumerate(view.order())}
    seen = sorted(view.seen(), key=lambda one: (places.get(one.name, len(places)), one.npc))
    fighting: list[Markup] = []
    others: list[Markup] = []
    # A group whose members act at different times is folded only where they follow one another.
    runs = groupby(seen, lambda one: (one.group or one.name, one.name in places))
    for (name, fights), run in runs:
        members = [one.name for one in run]
        band = Band(
            name=name,
            rows=[rows[member] for member in members],
            turn=turn if turn in members else None,
            picked=picked if picked in members else None,
        )
        drawn = page.fragments.draw("parts/roster.html", "band", band, moment)
        (fighting if fights else others).append(drawn)
    return macro("parts/roster.html", "roster")(fighting, others)


def table_meters(page: Page) -> Markup:
    meters: list[Meter] = [
        meter
        for meter in page.game.table_meters(page.play)
        if meter.audience <= page.view.clearance
    ]
    return macro("parts/roster.html", "table_meters")(meters)
