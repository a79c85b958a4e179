"""The table itself: the GM screen, the player's phone, and the shared display."""

from itertools import takewhile
from typing import Any

from msgspec import Struct

from tablehand.core.language.line import Line, line
from tablehand.core.layouts.controls import Button
from tablehand.core.model.facts import Fact
from tablehand.core.names import GM, listed
from tablehand.core.play import HeldUp
from tablehand.table.buttons.moves import ShownButton, describe_button
from tablehand.table.buttons.previews import wait_in_words
from tablehand.table.history.undo import Direction, objection, summary
from tablehand.table.viewing.viewers import DISPLAY
from tablehand.web.rooms.access import Guest
from tablehand.web.screens.lobby.players import invitation
from tablehand.web.screens.page import Page
from tablehand.web.screens.prepared import cut_short
from tablehand.web.screens.table import dock, feed
from tablehand.web.screens.table.feed import Feed
from tablehand.web.screens.table.hand import hand
from tablehand.web.screens.table.panels import panels, table_meters
from tablehand.web.screens.table.roster import roster, rows_of
from tablehand.web.screens.table.scenes import progress
from tablehand.web.screens.trials import drops_a_question, held_up

_DISPLAY_ACTS = 12


class PassButton(Struct, frozen=True):
    """The button that moves the fight on, settling whatever stands in its way."""

    lines: tuple[Line, ...]
    waiting: str = ""
    """Whose answer it must wait for, if it cannot settle their question."""

    @property
    def settles(self) -> bool:
        return self.lines[0].verb == "settle"

    @property
    def turns(self) -> int:
        return len(self.lines) - self.settles

    @property
    def label(self) -> str:
        if self.settles:
            return "Settle and go on"
        return f"End {self.turns} turns" if self.turns > 1 else "Next turn"


def _turns_to_end(page: Page) -> int:
    """Several once a group has acted as one, but a player ends only their own characters'."""
    taken = page.game.turns_taken(page.play)
    if page.viewer.is_gm or taken == 1:
        return taken
    own = takewhile(page.viewer.runs, (page.play.characters[name] for name in _to_come(page)))
    return min(taken, 1 + len(list(own)))


def _start_button(page: Page) -> PassButton:
    """A question that the fight would sweep away, such as who notices an ambush, comes first."""
    start = line("start")
    if page.play.pending and drops_a_question(page, start):
        return PassButton((line("settle", leave_gm=True), start))
    return PassButton((start,))


def _pass_button(page: Page, verb: str) -> PassButton:
    plain = (line(verb),) * (_turns_to_end(page) if verb == "next" else 1)
    is_gm = page.viewer.is_gm
    asked = [one for one, question in page.play.questions() if not is_gm or question.actor != GM]
    if not (asked and held_up(page, plain)):
        return PassButton(plain)
    own = () if is_gm else (page.view.turn() or "",)
    settle = line("settle", *own, leave_gm=True)
    # Until there is an order, settling is what begins the first turn.
    lines = (settle,) if verb == "next" and not page.play.table.order else (settle, *plain)
    held = None if is_gm else held_up(page, lines)
    # A question that only the trial's dice opened is not one to wait for.
    if isinstance(held, HeldUp) and held.pending in asked:
        return PassButton(lines, wait_in_words(page.view, held.pending))
    return PassButton(lines)


def _rewind_label(page: Page, direction: Direction) -> str | None:
    """What the button would take back or put back, if this viewer may use it."""
    log = page.room.live.log
    last = page.present.last
    if objection(log, last, direction, page.viewer):
        return None
    seq = last.standing.undo if direction == "undo" else last.standing.redo
    seen = page.view.facts([summary(log, log.entry(seq))])
    return seen[0].text if seen else "the last command"


def _shared(page: Page, told: Feed) -> dict[str, Any]:
    return {
        "feed": told,
        "notice": page.view.facts(page.present.last.notice),
        "panels": panels(page),
        "meters": table_meters(page),
        "round": page.play.table.round,
        "turn": page.view.turn(),
    }


def _seated(page: Page, character: Any, told: Feed) -> dict[str, Any]:
    return _shared(page, told) | {
        "character": character,
        "hand": character and hand(page, character),
        "row": character and rows_of(page.shared_view)[character.name],
        "asked": dock.asked_of(page, told, None if page.viewer.is_gm else character.name),
        "due": dock.due(page),
        "undo": _rewind_label(page, "undo"),
    }


def _entrances(page: Page, character: Any) -> list[ShownButton]:
    """What brings the picked character, with their group, into the scene or out of it."""
    table = page.play.table
    who = character.group or character.name
    fallen = rows_of(page.view)[character.name].fallen
    buttons = []
    if character.hidden:
        buttons.append(Button("Reveal", line("set", who, hidden=False)))
    if table.round and not (table.in_fight(character.name) or fallen):
        buttons.append(Button("Join the fight", line("start", who)))
    if character.npc and not (table.round or character.hidden):
        label = "Enter the scene" if character.away else "Leave the scene"
        buttons.append(Button(label, line("set", who, away=not character.away)))
    return [describe_button(page.view, button) for button in buttons]


def _gm_screen(page: Page) -> str:
    play = page.play
    table = page.play.table
    told = feed.latest(page)
    # A character picked by hand stays picked until the turn passes.
    moment = f"{table.round} {table.turn}"
    picked = page.ui.get("who", "") if page.ui.get("at") == moment else ""
    npcs_first = sorted(play.characters.values(), key=lambda one: (not one.npc, one.hidden))
    character = play.characters.get(picked) or play.characters.get(table.turn)
    character = character or next(iter(npcs_first), None)
    context = _seated(page, character, told) | {
        "roster": roster(page, picked=character and character.name, moment=moment),
        "entrances": _entrances(page, character) if character else [],
        "adventure": progress(page),
        "redo": _rewind_label(page, "redo"),
        "start": None if table.round else _start_button(page),
        "next": _pass_button(page, "next") if table.round else None,
        "end": _pass_button(page, "end") if table.round else None,
        "cut_short": listed(cut_short(page)),
        "gains": dock.gains(page, told, GM),
        "heroes": [one for one in play.characters.values() if not one.npc],
        "new_night": dock.may_be_a_new_night(page),
        "invitation": invitation(page),
        "inviting": not (page.room.seats or page.ui.get("invited")),
    }
    return page.render("gm.html", context)


def _to_come(page: Page) -> list[str]:
    """Those still standing whose turns follow the present one in this round."""
    order = page.view.order()
    turn = page.view.turn()
    later = order[order.index(turn) + 1 :] if turn in order else []
    rows = rows_of(page.shared_view)
    return [name for name in later if not rows[name].fallen]


def _phone(page: Page) -> str:
    own = {one.name: one for one in page.view.seen() if page.viewer.runs(one)}
    turn = page.view.turn() or ""
    character = own.get(page.ui.get("who", "")) or own.get(turn) or next(iter(own.values()), None)
    if character is None:
        return page.render("unseated.html", {})
    told = feed.latest(page)
    context = _seated(page, character, told)
    first = next(iter(context["asked"]), None)
    signal = f"{page.play.table.round} {turn}" if turn in own else ""
    context |= {
        "roster": roster(page),
        "own": list(own),
        "next": _pass_button(page, "next") if turn in own else None,
        "up_next": next(iter(_to_come(page)), None),
        "first": first,
        "signal": first.question.id if first and first.question.urgent else signal,
        "latest": dock.latest_moment(told, character.name),
        "gains": dock.gains(page, told, character.name),
    }
    return page.render("phone.html", context)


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
    return public.render("display.html", _shared(public, told) | context)


def _last_roll(told: Feed) -> Fact | None:
    """The latest whose dice the room may see, but for initiative."""
    facts = (fact for one in told.entries if not one.headings for fact in reversed(one.facts))
    return next((fact for fact in facts if fact.working and fact.working.dice), None)


def table(page: Page) -> str:
    draw = {"gm": _gm_screen, "player": _phone, "display": display}[page.viewer.role]
    return draw(page)
