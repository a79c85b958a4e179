"""The GM's campaigns as Home lists them: the latest played first, with who is in each."""

import time
from contextlib import suppress

from msgspec import Struct

from tablehand.core.names import counted
from tablehand.core.refusal import Refusal
from tablehand.store import CampaignRecord
from tablehand.table.history.log import Log
from tablehand.table.viewing.viewers import THE_GM
from tablehand.web.portraits import Portrait
from tablehand.web.rooms.access import Guest
from tablehand.web.rooms.hub import Hub
from tablehand.web.screens.page import Page

_MOST_OPENED = 6
"""Only the latest few are opened, so that a club's Home is as quick as one GM's."""
_UNITS = (("month", 30 * 86400), ("week", 7 * 86400), ("day", 86400), ("hour", 3600))


class Listed(Struct):
    record: CampaignRecord
    played: float = 0
    """0 if its log cannot be read. Opening it says why."""
    night: int = 0
    round: int = 0
    heroes: dict[str, Portrait] = {}

    @property
    def ago(self) -> str:
        seconds = time.time() - self.played
        for unit, length in _UNITS:
            if seconds >= length:
                return f"{counted(int(seconds // length), unit)} ago"
        return "within the hour"


def campaigns(hub: Hub) -> list[Listed]:
    found = [Listed(record) for record in hub.store.campaigns()]
    for one in found:
        with suppress(Refusal):
            one.played = Log(hub.store, one.record.id).entry(hub.store.head(one.record.id)).time
    found.sort(key=lambda one: (one.record.archived, -one.played))
    for one in found[:_MOST_OPENED]:
        with suppress(Refusal):
            _look_inside(hub, one)
    return found


def _look_inside(hub: Hub, listed: Listed) -> None:
    if room := hub.open(hub.store.by_id, listed.record.id):
        page = Page(Guest(hub, room, THE_GM), {})
        listed.night = page.play.table.night
        listed.round = page.play.table.round
        heroes = (one.name for one in page.view.seen() if not one.npc)
        listed.heroes = {name: page.portrait(name) for name in heroes}
