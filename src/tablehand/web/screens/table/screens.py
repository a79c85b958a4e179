"""The table itself: the GM screen, the player's phone, and the shared display."""

from random import Random
from typing import Any

from msgspec import Struct

from tablehand.core.chance.sources import Sampled
from tablehand.core.language.line import Line, line
from tablehand.core.names import GM
from tablehand.core.refusal import Refusal
from tablehand.table.buttons import describe_button
from tablehand.table.history.acts import ActBuilder
from tablehand.table.history.undo import Direction, objection, summary
from tablehand.table.viewing.viewers import DISPLAY
from tablehand.web.rooms.access import Guest
from tablehand.web.screens.lobby.players import invitation
from tablehand.web.screens.page import Page
from tablehand.web.screens.table import feed, questions
from tablehand.web.screens.table.hand import hand
from tablehand.web.screens.table.roster import roster, rows_of, table_meters

_DISPLAY_ENTRIES = 8


class PassButton(Struct, frozen=True):
    """The button that moves the fight on, settling whatever stands in its way."""

    lines: tuple[Line, ...]

    @property
    def settles(self) -> bool:
        return self.lines[0].verb == "settle"


def _pass_button(page: Page, verb: str) -> PassButton:
    plain = line(verb)
    if any(question.actor != GM for _, question in page.play.questions()):
        try:
            ActBuilder(page.game, page.present.state, 0).move(
                plain, page.viewer, Sampled(Random(0))
            )
        except Refusal as refusal:
            if refusal.code == "question_open":
                own = () if page.viewer.is_gm else (page.view.turn() or "",)
                settle = line("settle", *own, leave_gm=True)
                # Until there is an order, settling is what begins the first turn.
                waits = verb == "next" and not page.play.table.order
                return PassButton((settle,) if waits else (settle, plain))
    return PassButton((plain,))


def _rewind_label(page: Page, direction: Direction) -> str | None:
    """What the button would take back or put back, if this viewer may use it."""
    log = page.room.live.log
    last = page.present.last
    if objection(log, last, direction, page.viewer):
        return None
    seq = last.standing.undo if direction == "undo" else last.standing.redo
    seen = page.view.facts([summary(log, log.entry(seq))])
    return seen[0].text if seen else "the last command"


def _shared(page: Page, entries: int = feed.LIVE_ENTRIES) -> dict[str, Any]:
    return {
        "feed": feed.latest(page, entries),
        "notice": page.view.facts(page.present.last.notice),
        "meters": table_meters(page),
        "round": page.play.table.round,
        "turn": page.view.turn(),
    }


def _seated(page: Page, character: Any) -> dict[str, Any]:
    return _shared(page) | {
        "character": character,
        "hand": character and hand(page, character),
        "row": character and rows_of(page.shared_view)[character.name],
        "asked": questions.asked_of(page),
        "due": questions.due(page),
        "undo": _rewind_label(page, "undo"),
    }


def _gm_screen(page: Page) -> str:
    play = page.play
    table = page.play.table
    # A character picked by hand stays picked until the turn passes.
    moment = f"{table.round} {table.turn}"
    picked = page.ui.get("who", "") if page.ui.get("at") == moment else ""
    npcs_first = sorted(play.characters.values(), key=lambda one: (not one.npc, one.hidden))
    character = play.characters.get(picked) or play.characters.get(table.turn)
    character = character or next(iter(npcs_first), None)
    context = _seated(page, character) | {
        "roster": roster(page, picked=character and character.name, moment=moment),
        "redo": _rewind_label(page, "redo"),
        "next": _pass_button(page, "next") if table.round else None,
        "end": _pass_button(page, "end") if table.round else None,
        "table_buttons": [describe_button(page.view, one) for one in page.game.table_buttons(play)],
        "new_night": questions.may_be_a_new_night(page),
        "invitation": invitation(page),
    }
    return page.render("gm.html", context)


def _phone(page: Page) -> str:
    own = {one.name: one for one in page.view.seen() if page.viewer.runs(one)}
    turn = page.view.turn() or ""
    character = own.get(page.ui.get("who", "")) or own.get(turn) or next(iter(own.values()), None)
    if character is None:
        return page.render("unseated.html", {})
    passing = _pass_button(page, "next") if turn in own else None
    context = {"roster": roster(page), "own": list(own), "next": passing}
    return page.render("phone.html", _seated(page, character) | context)


def display(page: Page) -> str:
    """Whoever opens it, the room can see it, so it is drawn for no one in particular."""
    public = Page(Guest(page.hub, page.room, DISPLAY), page.ui, origin=page.origin)
    context = {"roster": roster(public), "invitation": invitation(public)}
    return public.render("display.html", _shared(public, _DISPLAY_ENTRIES) | context)


def table(page: Page) -> str:
    draw = {"gm": _gm_screen, "player": _phone, "display": display}[page.viewer.role]
    return draw(page)
