"""What the whole table is in the middle of: the game's scenes, counters, and calls for a roll."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup
from msgspec import Struct

from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Badge, Button, Panel, Track
from tablehand.core.model.calls import CallResult
from tablehand.core.names import signed
from tablehand.core.rules.counters import known_counters
from tablehand.table.buttons.moves import ShownButton, describe_button
from tablehand.table.viewing.views import View
from tablehand.web.portraits import Portrait
from tablehand.web.rendering import macro
from tablehand.web.screens.page import Page


class ShownPanel(Struct, frozen=True):
    panel: Panel
    buttons: Sequence[ShownButton]
    portraits: dict[str, Portrait]


def panels(page: Page) -> Markup:
    view = page.view
    drawn = []
    for panel in (*page.game.panels(page.play), *_counters(view), *_calls(view)):
        buttons = panel.gm_buttons if page.viewer.is_gm else ()
        pieces = (piece for space in panel.spaces for piece in space.pieces)
        portraits = {piece.name: page.portrait(piece.name) for piece in pieces}
        described = [describe_button(view, button, odds=False) for button in buttons]
        shown = ShownPanel(panel, described, portraits)
        drawn.append(page.fragments.draw("table/panels.html", "panel", shown))
    return Markup("").join(drawn)


def table_meters(page: Page) -> Markup:
    meters = page.game.table_meters(page.play)
    seen = [meter for meter in meters if meter.audience <= page.view.clearance]
    return macro("table/panels.html", "table_meters")(seen)


def _counters(view: View) -> Iterator[Panel]:
    for title in known_counters(view.play):
        counter = view.state.table.counters[title]
        buttons = (
            Button("−1", line("counter", title, add=-1)),
            Button("+1", line("counter", title, add=1)),
            Button("Change", line("counter", title, goal=counter.goal), ask=True),
        )
        yield Panel(
            title,
            detail="Hidden" if counter.hidden else "Reached" if counter.reached else "",
            icon="eye-off" if counter.hidden else "timer",
            tracks=(Track(counter.value, counter.goal),),
            gm_buttons=buttons,
        )


def _calls(view: View) -> Iterator[Panel]:
    """A phone is shown its own question, and the feed sums a call up."""
    for call in view.state.table.calls if view.viewer.is_gm else ():
        remove = line("call", call.trait, remove=True)
        yield Panel(
            f"{call.trait} at {signed(call.mod)}" if call.mod else call.trait,
            detail="A secret call" if call.secret else "A call for a roll",
            icon="dices",
            badges=tuple(_result(name, result) for name, result in call.results.items()),
            gm_buttons=(Button("Done" if call.answered else "Withdraw", remove),),
        )


def _result(name: str, result: CallResult | None) -> Badge:
    if result is None:
        return Badge(f"{name}: to roll", "plain")
    total = "" if result.total is None else f" with {result.total}"
    outcome = "succeeds" if result.success else "fails"
    label = f"{name} {outcome}{total}{'' if result.final else ', so far'}"
    return Badge(label, "good" if result.success else "bad")
