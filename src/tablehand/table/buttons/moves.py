"""A button is a complete command. All but its label is worked out from the line that it sends."""

from collections.abc import Sequence
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.language.line import Line
from tablehand.core.layouts.controls import Button
from tablehand.core.names import listed, signed
from tablehand.table.buttons.previews import cost_in_words, odds_in_words, preview, wait_in_words
from tablehand.table.language.commands import verb_named
from tablehand.table.viewing.views import View


class ShownButton(Struct, frozen=True, kw_only=True):
    id: str
    """It stays the same when the button's target changes."""
    label: str
    line: Line
    ask: bool = False
    """The line is not sent as it is, but completed on its roll card or its verb's form."""
    has_card: bool = False
    """There is a roll card behind it."""
    detail: str = ""
    die: int = 0
    icon: str = ""
    chances: Sequence[tuple[str, str]] = ()
    problem: str = ""
    """Why the table would refuse it."""
    chosen: bool = False
    alternative: "ShownButton | None" = None

    @property
    def odds(self) -> str:
        return chances_in_words(self.chances)


def chances_in_words(chances: Sequence[tuple[str, str]]) -> str:
    return " · ".join(f"{chance} {words}".strip() for chance, words in chances)


def describe_button(view: View, button: Button, *, odds: bool = True) -> ShownButton:
    sent = button.line
    identity = f"{sent.verb} {sent.words[:1]} {button.kind} {button.label}"
    other = button.alternative
    return ShownButton(
        id=f"k{crc32(identity.encode()):x}",
        label=button.label,
        line=sent,
        ask=button.ask,
        has_card=verb_named(view.game, sent.verb).rolls,
        detail="" if button.detail == f"d{button.die}" else button.detail,
        die=button.die,
        chances=odds_in_words(view, sent) if odds and not button.ask else (),
        chosen=button.chosen,
        alternative=describe_button(view, other, odds=False) if other else None,
    )


def describe_move(view: View, button: Button) -> ShownButton:
    """With its targets, modifiers and cost, or else why it cannot be done."""
    shown = describe_button(view, button)
    tried = preview(view, button.line)
    # What the sheet's own ranks add is the same every time, and is left to the roll card.
    ranks = set(view.game.traits(view.play, None)) if tried.sum.modifiers else set()
    passing = (one for one in tried.sum.modifiers if one.reason not in ranks)
    modifiers = (f"{one.reason} {signed(one.amount)}" for one in passing)
    parts = (
        listed(name for name in tried.targets if name not in button.label),
        tried.card.detail,
        shown.detail,
        ", ".join(modifiers),
        cost_in_words(view, tried.sum.costs),
    )
    # A move that opens its card is finished there.
    problem = tried.problem if tried.against_rules or not button.ask else ""
    return replace(
        shown,
        icon=tried.card.icon,
        detail=" · ".join(filter(None, parts)),
        problem=wait_in_words(view, tried.held_up_by) if tried.held_up_by else problem,
    )
