"""The display that the whole room can see."""

from tablehand.core.model.facts import Fact
from tablehand.table.viewing.viewers import DISPLAY
from tablehand.web.rooms.access import Guest
from tablehand.web.screens.lobby.players import invitation
from tablehand.web.screens.page import Page
from tablehand.web.screens.table import feed
from tablehand.web.screens.table.feed import Feed
from tablehand.web.screens.table.pages.contexts import for_anyone
from tablehand.web.screens.table.roster import roster

_DISPLAY_ACTS = 12


def display(page: Page) -> str:
    """Whoever opens it, the room can see it, so it is drawn for no one in particular."""
    public = Page(Guest(page.hub, page.room, DISPLAY), page.ui, origin=page.origin)
    told = feed.latest(public, _DISPLAY_ACTS)
    seated = {name for seat in page.room.seats for name in seat.characters}
    heroes = {one.name for one in public.view.seen() if not (one.npc or one.away)}
    context = {
        "roster": roster(public),
        "invitation": invitation(public),
        "all_seated": bool(heroes) and heroes <= seated,
        "last_roll": _last_roll(told),
    }
    return public.render("table/display.html", for_anyone(public, told) | context)


def _last_roll(told: Feed) -> Fact | None:
    """The latest whose dice the room may see, but for initiative."""
    facts = (fact for one in told.entries if not one.headings for fact in reversed(one.facts))
    return next((fact for fact in facts if fact.working and fact.working.dice), None)
