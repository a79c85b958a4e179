"""The table itself: the GM screen, the player's phone, and the shared display."""

from random import Random
from typing import Any

from msgspec import Struct

from tablehand.core.chance.sources import Sampled
from tablehand.core.language.line import Line, line
from tablehand.core.names import GM
from tablehand.core.refusal import Refusal
from tablehand.table.history.acts import ActBuilder
from tablehand.table.history.undo import Direction, objection, summary
from tablehand.table.viewing.buttons import describe_button
from tablehand.table.viewing.viewers import DISPLAY
from tablehand.web.access import Guest
from tablehand.web.screens import feed, questions
from tablehand.web.screens.hand import hand
from tablehand.web.screens.invitation import invitation
from tablehand.web.screens.roster import roster, rows_of, table_meters
from tablehand.web.visits import ANYONE, Feature, Part, Visit

_DISPLAY_ENTRIES = 8


class Passing(Struct, frozen=True):
    """The button that moves the fight on, settling whatever stands in its way."""

    lines: tuple[Line, ...]

    @property
    def settles(self) -> bool:
        return self.lines[0].verb == "settle"


def _passing(visit: Visit, verb: str) -> Passing:
    plain = line(verb)
    if any(question.actor != GM for _, question in visit.play.questions()):
        try:
            ActBuilder(visit.game, visit.present.state, 0).move(
                plain, visit.viewer, Sampled(Random(0))
            )
        except Refusal as refusal:
            if refusal.code == "question_open":
                own = () if visit.viewer.is_gm else (visit.view.turn() or "",)
                settle = line("settle", *own, leave_gm=True)
                # Until there is an order, settling is what begins the first turn.
                waits = verb == "next" and not visit.play.table.order
                return Passing((settle,) if waits else (settle, plain))
    return Passing((plain,))


def _rewind(visit: Visit, direction: Direction) -> str | None:
    """What the button would take back or put back, if this viewer may use it."""
    log, last = visit.room.live.log, visit.present.last
    if objection(log, last, direction, visit.viewer):
        return None
    seq = last.standing.undo if direction == "undo" else last.standing.redo
    seen = visit.view.facts([summary(log, log.entry(seq))])
    return seen[0].text if seen else "the last command"


def _shared(visit: Visit, entries: int = feed.LIVE_ENTRIES) -> dict[str, Any]:
    return {
        "feed": feed.latest(visit, entries),
        "notice": visit.view.facts(visit.present.last.notice),
        "meters": table_meters(visit),
        "round": visit.play.table.round,
        "turn": visit.view.turn(),
    }


def _seated(visit: Visit, character: Any) -> dict[str, Any]:
    return _shared(visit) | {
        "character": character,
        "hand": character and hand(visit, character),
        "row": character and rows_of(visit.shared_view)[character.name],
        "asked": questions.asked_of(visit),
        "due": questions.due(visit),
        "undo": _rewind(visit, "undo"),
    }


def _gm_screen(visit: Visit) -> str:
    play, table = visit.play, visit.play.table
    # A character picked by hand stays picked until the turn passes.
    moment = f"{table.round} {table.turn}"
    picked = visit.ui.get("who", "") if visit.ui.get("at") == moment else ""
    npcs_first = sorted(play.characters.values(), key=lambda one: (not one.npc, one.hidden))
    character = play.characters.get(picked) or play.characters.get(table.turn)
    character = character or next(iter(npcs_first), None)
    context = _seated(visit, character) | {
        "roster": roster(visit, picked=character and character.name, moment=moment),
        "redo": _rewind(visit, "redo"),
        "next": _passing(visit, "next") if table.round else None,
        "end": _passing(visit, "end") if table.round else None,
        "table_buttons": [
            describe_button(visit.view, one) for one in visit.game.table_buttons(play)
        ],
        "new_night": questions.may_be_a_new_night(visit),
        "invitation": invitation(visit),
    }
    return visit.render("gm.html", context)


def _phone(visit: Visit) -> str:
    own = {one.name: one for one in visit.view.seen() if visit.viewer.runs(one)}
    turn = visit.view.turn() or ""
    character = own.get(visit.ui.get("who", "")) or own.get(turn) or next(iter(own.values()), None)
    if character is None:
        return visit.render("unseated.html", {})
    passing = _passing(visit, "next") if turn in own else None
    context = {"roster": roster(visit), "own": list(own), "next": passing}
    return visit.render("phone.html", _seated(visit, character) | context)


def _display(visit: Visit) -> str:
    """Whoever opens it, the room can see it, so it is drawn for no one in particular."""
    public = Visit(Guest(visit.hub, visit.room, DISPLAY), visit.origin, visit.ui)
    context = {"roster": roster(public), "invitation": invitation(public)}
    return public.render("display.html", _shared(public, _DISPLAY_ENTRIES) | context)


def _table(visit: Visit) -> str:
    return {"gm": _gm_screen, "player": _phone, "display": _display}[visit.viewer.role](visit)


FEATURE = Feature(
    screens={"table": Part(ANYONE, _table, "Table"), "display": Part(ANYONE, _display, "Display")}
)
