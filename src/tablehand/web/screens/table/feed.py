"""The feed: the story as this viewer may see it, newest first."""

import re
from functools import lru_cache
from itertools import islice

from markupsafe import Markup
from msgspec import Struct

from tablehand.table.history.corrections import amendable, within_reach
from tablehand.table.history.log import Act, Place
from tablehand.table.viewing.views import View
from tablehand.web.rooms.hub import Room
from tablehand.web.screens.page import Page
from tablehand.web.screens.table.entries import Entry, actions, entry_of, tells

_LIVE_ACTS = 40
_PAGE_ACTS = 120
_LOOK_BACK = 1000


class Feed(Struct, frozen=True):
    entries: list[Entry]
    drawn: Markup
    earlier: str | None
    """The address of the entries before these."""


@lru_cache(maxsize=4)  # One table's, since its pages are drawn together.
def _feed(
    room: Room, view: View, seq: int, start: Place | None, *, most: int, reach: int | None
) -> Feed:
    """As of entry `seq`. The latest `reach` acts can be corrected, or with None all the GM may.

    Cached, since all of a table's phones ask it of the same view.
    """
    log = room.live.log
    last = log.entry(seq)
    acts: list[Act] = []
    telling = 0
    earlier = None
    for place, act in log.story_with_retractions(last.standing, start):
        if act.moves and (telling >= most or len(acts) >= _LOOK_BACK):
            earlier = room.fragments.url("history", **{"from": "{}.{}".format(*place)})
            break
        acts.append(act)
        telling += tells(view, act)
    if reach is None:
        # It ends with the act before the oldest that can be corrected.
        reached = [act.id for _, act in islice(within_reach(log, last), len(acts) + 1)][:-1]
    else:
        reached = [act.id for act in acts if act.moves][:reach]
    entries = [entry_of(view, room.fragments, one, reached) for one in actions(view, acts[::-1])]
    drawn = (room.fragments.draw("parts/feed.html", "entry", entry) for entry in entries)
    return Feed(entries, Markup("").join(drawn), earlier)


def latest(page: Page, most: int = _LIVE_ACTS) -> Feed:
    viewer = page.viewer
    last = page.present.last
    reach = None if viewer.is_gm else 0
    if viewer.role == "player" and last.author == viewer.seat:
        _, act = next(page.room.live.log.story(last.standing.last))
        reach = int(act.author == viewer.seat and amendable(act) is not None)
    return _feed(page.room, page.shared_view, last.seq, None, most=most, reach=reach)


def history(page: Page) -> str:
    asked = re.fullmatch(r"([0-9]{1,9})\.([0-9]{1,4})", page.ui.get("from", ""))
    seq, index = map(int, asked.groups()) if asked else (0, 0)
    now = page.present.last.seq
    if 1 <= seq <= now and index < len(page.room.live.log.entry(seq).acts):
        feed = _feed(page.room, page.shared_view, now, (seq, index), most=_PAGE_ACTS, reach=0)
    else:
        feed = latest(page, _PAGE_ACTS)
    return page.render("table/history.html", {"feed": feed})
