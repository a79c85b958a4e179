"""The feed: the story as this viewer may see it, newest first."""

import re
from functools import lru_cache
from itertools import chain, islice

from markupsafe import Markup
from msgspec import Struct

from tablehand.core.model.facts import Audience, Fact
from tablehand.table.history.corrections import REACH, amendable
from tablehand.table.history.log import Act, Log, Place
from tablehand.table.viewing.views import View
from tablehand.web.rooms.hub import Room
from tablehand.web.screens.page import Page

LIVE_ENTRIES = 30
_PAGE_ENTRIES = 100
_LOOK_BACK = 1000


class Item(Struct, frozen=True):
    id: int
    amended: bool
    facts: list[Fact]
    lead: Fact
    """The one to show where there is room for only one."""
    edits: bool
    """A run of changes to one sheet, folded together."""


class Feed(Struct, frozen=True):
    items: list[Item]
    drawn: Markup
    earlier: Place | None
    """Where the items before these start."""


def _edited(act: Act) -> tuple[str, ...] | None:
    """Whose sheet the act changed, if that is all it did."""
    if len(act.moves) == 1 and act.moves[0].line.verb == "set":
        return act.moves[0].line.words
    return None


def _runs(
    log: Log, start: Place | None, clearance: Audience, most: int
) -> tuple[list[tuple[int, list[Act]]], Place | None]:
    """The acts of up to `most` items, each with its age, and where the ones before them start."""
    found: list[tuple[int, list[Act]]] = []
    editing = None
    for age, (place, act) in enumerate(islice(log.story(start), _LOOK_BACK + 1)):
        told = any(fact.audience <= clearance and not fact.routine for fact in act.facts)
        if (told and len(found) == most) or age == _LOOK_BACK:
            return found, place
        if told:
            edited = _edited(act)
            if edited and edited == editing:
                found[-1][1].append(act)
            else:
                found.append((age, [act]))
            editing = edited
    return found, None


def _item(view: View, acts: list[Act]) -> Item:
    told = [[fact for fact in view.facts(act.facts) if not fact.routine] for act in acts]
    return Item(
        id=acts[0].id,
        amended=acts[0].amended,
        facts=list(chain(*told)),
        lead=next((fact for fact in reversed(told[0]) if fact.working), told[0][-1]),
        edits=len(acts) > 1,
    )


@lru_cache(maxsize=16)
def _feed(room: Room, view: View, start: Place | None, *, most: int, reach: int) -> Feed:
    """An act can be corrected if it is among the latest `reach`.

    Cached, since all of a table's phones ask it of the same view.
    """
    runs, earlier = _runs(room.live.log, start, view.clearance, most)
    items = []
    entries = []
    for age, acts in runs:
        item = _item(view, acts)
        correctable = age < reach and item.id > 1
        items.append(item)
        entries.append(room.fragments.draw("parts/feed.html", "entry", item, correctable))
    return Feed(items, Markup("".join(entries)), earlier)


def latest(page: Page, most: int) -> Feed:
    viewer = page.viewer
    last = page.present.last
    reach = REACH if viewer.is_gm else 0
    if viewer.role == "player" and last.author == viewer.seat:
        _, act = next(page.room.live.log.story(last.standing.last))
        reach = int(act.author == viewer.seat and amendable(act) is not None)
    return _feed(page.room, page.shared_view, last.standing.last, most=most, reach=reach)


def history(page: Page) -> str:
    asked = re.fullmatch(r"([0-9]{1,9})\.([0-9]{1,4})", page.ui.get("from", ""))
    seq, index = map(int, asked.groups()) if asked else (0, 0)
    log = page.room.live.log
    if 1 <= seq <= page.present.last.seq and index < len(log.entry(seq).acts):
        feed = _feed(page.room, page.shared_view, (seq, index), most=_PAGE_ENTRIES, reach=0)
    else:
        feed = latest(page, _PAGE_ENTRIES)
    return page.render("history.html", {"feed": feed})
