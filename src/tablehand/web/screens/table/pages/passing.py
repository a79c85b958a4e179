"""The buttons that start a fight, pass a turn and end the fight."""

from itertools import takewhile

from msgspec import Struct

from tablehand.core.language.line import Line, line
from tablehand.core.names import GM
from tablehand.core.play import HeldUp
from tablehand.table.buttons.previews import wait_in_words
from tablehand.web.screens.page import Page
from tablehand.web.screens.prepared import closing_calls
from tablehand.web.screens.table.roster import rows_of
from tablehand.web.screens.trials import drops_a_question, held_up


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


def start_button(page: Page) -> PassButton:
    """A question that the fight would sweep away, such as who notices an ambush, comes first."""
    start = line("start")
    if page.play.pending and drops_a_question(page, start):
        return PassButton((line("settle", leave_gm=True), start))
    return PassButton((*closing_calls(page), start))


def pass_button(page: Page, verb: str) -> PassButton:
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


def _turns_to_end(page: Page) -> int:
    """Several once a group has acted as one, but a player ends only their own characters'."""
    taken = page.game.turns_taken(page.play)
    if page.viewer.is_gm or taken == 1:
        return taken
    own = takewhile(page.viewer.runs, (page.play.characters[name] for name in to_come(page)))
    return min(taken, 1 + len(list(own)))


def to_come(page: Page) -> list[str]:
    """Those still standing whose turns follow the present one in this round."""
    order = page.view.order()
    turn = page.view.turn()
    later = order[order.index(turn) + 1 :] if turn in order else []
    rows = rows_of(page.shared_view)
    return [name for name in later if not rows[name].fallen]
