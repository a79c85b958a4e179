"""Everyone at the table, in turn order, as this viewer may see them."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import Any

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Badge, Meter, Status
from tablehand.core.model.facts import Audience, Tone
from tablehand.table.buttons.moves import ShownButton, describe_button
from tablehand.table.viewing.views import View
from tablehand.web.portraits import Portrait
from tablehand.web.rendering import macro
from tablehand.web.screens.page import Page

_METERS_IN_A_ROW = 2


class Row(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    npc: bool
    fallen: bool
    status: Status
    buttons: list[ShownButton]

    @property
    def resources(self) -> list[Meter]:
        """Those that are drawn as things."""
        return [meter for meter in self.status.meters if meter.look != "number"]

    @property
    def numbers(self) -> list[Meter]:
        return [meter for meter in self.status.meters if meter.look == "number"]


class Member(Struct, frozen=True, kw_only=True):
    name: str
    number: str
    troubles: str
    fallen: bool


class Band(Struct, frozen=True, kw_only=True):
    """One character, or a group folded to one row."""

    id: str
    title: str
    portrait: Portrait
    lead: Row
    """The member who is picked, or has the turn, or else the first who stands."""
    meters: list[Meter]
    badges: tuple[Badge, ...]
    button: ShownButton | None
    members: list[Member]
    """Empty for one character."""
    turn: str | None
    picked: str | None


@lru_cache(maxsize=4)
def rows_of(view: View) -> dict[str, Row]:
    """Cached, since all of a table's phones ask it of the same view."""
    return {character.name: _row(view, character) for character in view.seen()}


def _row(view: View, character: Any) -> Row:
    status = view.game.status(view.play, character)
    clearance = view.clearance if character.npc else max(view.clearance, Audience.NUMBERS)
    badges = (*status.badges, *_common_badges(view, character))
    known = view.knows_numbers(character.name)
    seen = replace(
        status,
        meters=tuple(meter for meter in status.meters if meter.audience <= clearance),
        badges=tuple(badge for badge in badges if badge.audience <= clearance),
        initiative=status.initiative if known else "",
        epithet=status.epithet if known else "",
        abilities=status.abilities if known else (),
    )
    buttons = status.gm_buttons if view.viewer.is_gm else ()
    return Row(
        id=character.name.encode().hex(),  # Not its number, which would count hidden characters.
        name=character.name,
        npc=character.npc,
        fallen=view.game.has_fallen(character),
        status=seen,
        buttons=[describe_button(view, button) for button in buttons],
    )


def _common_badges(view: View, character: Any) -> Iterator[Badge]:
    known = view.knows_numbers(character.name)
    for title, effect in character.effects.items():
        seen = effect if known else type(effect)(rounds=effect.rounds)
        changes = [change for change in seen.changes() if change != title]
        sign = seen.roll + sum(seen.numbers.values())
        tone: Tone = "good" if sign > 0 else "bad" if sign < 0 else "plain"
        left = seen.time_left() or view.game.effect_detail(view.play, character, title)
        label = " · ".join(filter(None, (title, *changes, left)))
        yield Badge(label, tone, line("effect", character.name, title, remove=True))
    if character.hidden:
        yield Badge("Hidden", "plain")
    if character.away and not character.npc:
        yield Badge("Away", "plain")


def in_the_scene(view: View, character: Any) -> bool:
    """Every hero is, even one who is not in the fight."""
    return not character.npc or view.state.table.in_scene(character)


def roster(page: Page, *, picked: str | None = None, stamp: str | None = None) -> Markup:
    """Only the GM's has a `stamp`, which names the present turn. A tap on one of its rows edits a
    value, or picks a character for as long as that turn lasts.
    """
    view = page.shared_view
    places = {name: place for place, name in enumerate(view.order())}
    seen = sorted(view.seen(), key=lambda one: (places.get(one.name, len(places)), one.npc))

    def list_of(one: Any) -> str:
        standing_by = view.state.table.in_fight(one.name) and not view.game.has_fallen(one)
        if one.name in places or standing_by:
            return "fighting"
        return "others" if in_the_scene(view, one) else "waiting"

    lists: dict[str, list[Markup]] = {"fighting": [], "others": [], "waiting": []}
    # A group whose members act at different times is folded only where they follow one another.
    # Those with no place in the order, as on Hold, have a row apart.
    runs = groupby(seen, lambda one: (one.group or one.name, list_of(one), one.name in places))
    for (title, where, _), run in runs:
        if stamp or where != "waiting":
            band = _band(page, title, [one.name for one in run], picked, detailed=bool(stamp))
            lists[where].append(page.fragments.draw("table/roster.html", "band", band, stamp))
    return macro("table/roster.html", "roster")(**lists)


def _band(page: Page, title: str, names: list[str], picked: str | None, *, detailed: bool) -> Band:
    rows = [rows_of(page.shared_view)[name] for name in names]
    turn = page.shared_view.turn()
    lead = min(rows, key=lambda row: (row.name != picked, row.name != turn, row.fallen))
    alone = len(rows) == 1
    of_lead = alone or detailed
    return Band(
        id=rows[0].id,
        title=lead.name if of_lead or turn in names else title,
        portrait=page.portrait(lead.name),
        lead=lead,
        meters=list(lead.status.meters[:_METERS_IN_A_ROW]) if of_lead else [],
        badges=lead.status.badges if of_lead else (),
        button=next(iter(lead.buttons), None),
        members=[] if alone else [_member(row, title) for row in rows],
        turn=turn if turn in names else None,
        picked=picked if picked in names else None,
    )


def _member(row: Row, group: str) -> Member:
    troubles = [badge.label for badge in row.status.badges if badge.tone == "bad"]
    return Member(
        name=row.name,
        number=row.name.removeprefix(group).strip(),
        troubles="" if row.fallen else ", ".join(troubles),
        fallen=row.fallen,
    )
