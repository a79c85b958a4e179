"""The feed: the story as this viewer may see it, newest first."""

import re
from itertools import islice

from msgspec import Struct

from tablehand.core.facts import Fact
from tablehand.table.corrections import REACH, amendable
from tablehand.table.log import Act, Place
from tablehand.web.visits import ANYONE, Feature, Part, Visit

LIVE_ENTRIES = 30
_PAGE_ENTRIES = 100
_LOOK_BACK = 1000


class Item(Struct):
    act: Act
    facts: list[Fact]
    lead: Fact
    """The one to show where there is room for only one."""
    correctable: bool
    edits: bool
    """A run of changes to one sheet, folded together."""


def _edited(act: Act) -> tuple[str, ...] | None:
    (move, *others) = act.moves or (None,)
    return move.line.words if move and not others and move.line.verb == "set" else None


def items(visit: Visit, most: int, start: Place | None = None) -> tuple[list[Item], Place | None]:
    """Up to `most`, and where the ones before them start."""
    found: list[Item] = []
    viewer, last = visit.viewer, visit.present.last
    story = visit.room.live.log.story(start or last.standing.last)
    for age, (place, act) in enumerate(islice(story, _LOOK_BACK + 1)):
        facts = [fact for fact in visit.view.facts(act.facts) if not fact.routine]
        if (facts and len(found) == most) or age == _LOOK_BACK:
            return found, place
        if not facts:
            continue
        if found and _edited(act) and _edited(act) == _edited(found[-1].act):
            found[-1].facts += facts
            found[-1].edits = True
            continue
        own_last = age == 0 and {act.author, last.author} == {viewer.seat} and amendable(act)
        correctable = not start and act.id > 1 and (age < REACH if viewer.is_gm else bool(own_last))
        lead = next((fact for fact in reversed(facts) if fact.working), facts[-1])
        found.append(Item(act, facts, lead, correctable, edits=False))
    return found, None


def _history(visit: Visit) -> str:
    asked = re.fullmatch(r"([0-9]{1,9})\.([0-9]{1,4})", visit.ui.get("from", ""))
    start = None
    if asked and 1 <= int(asked[1]) <= visit.present.last.seq:
        start = int(asked[1]), int(asked[2])
        start = start if start[1] < len(visit.room.live.log.entry(start[0]).acts) else None
    found, earlier = items(visit, _PAGE_ENTRIES, start)
    return visit.render("history.html", {"feed": found, "earlier": earlier})


FEATURE = Feature(screens={"history": Part(ANYONE, _history, "History")})
