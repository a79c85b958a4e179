"""The feed: the story as this viewer may see it, newest first."""

import re
from itertools import chain, islice

from markupsafe import Markup
from msgspec import Struct

from tablehand.core.model.facts import Fact
from tablehand.table.history.corrections import REACH, amendable
from tablehand.table.history.log import Act, Log, Place
from tablehand.web.rendering import macro
from tablehand.web.sights import Sight, remembered
from tablehand.web.visits import ANYONE, Feature, Part, Visit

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
    (move, *others) = act.moves or (None,)
    return move.line.words if move and not others and move.line.verb == "set" else None


def _runs(
    sight: Sight, most: int, log: Log, start: Place | None
) -> tuple[list[tuple[int, list[Act]]], Place | None]:
    """The acts of up to `most` items, each with its age, and where the ones before them start."""
    found: list[tuple[int, list[Act]]] = []
    clearance, editing = sight.clearance, None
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


@remembered
def _entry(
    sight: Sight, slot: tuple[int, int], acts: list[Act], correctable: bool
) -> tuple[Item, Markup]:
    told = [[fact for fact in sight.facts(act.facts) if not fact.routine] for act in acts]
    lead = next((fact for fact in reversed(told[0]) if fact.working), told[0][-1])
    item = Item(acts[0].id, acts[0].amended, list(chain(*told)), lead, len(acts) > 1)
    return item, macro("parts/feed.html", "entry")(sight, item, correctable)


@remembered
def _feed(sight: Sight, most: int, log: Log, start: Place | None, reach: int) -> Feed:
    """An act can be corrected if it is among the latest `reach`."""
    runs, earlier = _runs(sight, most, log, start)
    # Entries take turns in a ring of slots, so that what is remembered does not grow with the log.
    ring = max(most, LIVE_ENTRIES)
    entries = [
        _entry(sight, (ring, acts[0].id % ring), acts, age < reach and acts[0].id > 1)
        for age, acts in runs
    ]
    drawn = Markup("".join(drawn for _, drawn in entries))
    return Feed([item for item, _ in entries], drawn, earlier)


def latest(visit: Visit, most: int) -> Feed:
    viewer, log, last = visit.viewer, visit.room.live.log, visit.present.last
    reach = REACH if viewer.is_gm else 0
    if viewer.role == "player" and last.author == viewer.seat:
        _, act = next(log.story(last.standing.last))
        reach = int(act.author == viewer.seat and amendable(act) is not None)
    return _feed(visit.view.shared, most, log, last.standing.last, reach)


def _history(visit: Visit) -> str:
    asked = re.fullmatch(r"([0-9]{1,9})\.([0-9]{1,4})", visit.ui.get("from", ""))
    seq, index = map(int, asked.groups()) if asked else (0, 0)
    log = visit.room.live.log
    if 1 <= seq <= visit.present.last.seq and index < len(log.entry(seq).acts):
        feed = _feed(visit.view.shared, _PAGE_ENTRIES, log, (seq, index), 0)
    else:
        feed = latest(visit, _PAGE_ENTRIES)
    return visit.render("history.html", {"feed": feed})


FEATURE = Feature(screens={"history": Part(ANYONE, _history, "History")})
