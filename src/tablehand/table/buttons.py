"""Buttons and questions as one viewer is shown them. Each is described from the line it sends."""

from collections.abc import Mapping
from functools import cache
from zlib import crc32

from msgspec import Struct

from tablehand.core.language.line import Line, line
from tablehand.core.layouts.controls import Button
from tablehand.core.model.steps import Pending, Question
from tablehand.core.model.verbs import Verb, option_fields
from tablehand.core.refusal import Refusal
from tablehand.table.language.commands import table_options, verb_named
from tablehand.table.language.odds import odds_of, percent
from tablehand.table.viewing.views import View


class ShownButton(Struct, frozen=True, kw_only=True):
    id: str
    """It stays the same when the button's target or toggles change."""
    label: str
    line: Line
    ask: bool = False
    """The line is not sent as it is, but filled in on its verb's form."""
    may_ask: bool = False
    """The line is sent as it is, and its form is opened only if the table needs more."""
    detail: str = ""
    die: int = 0
    odds: str = ""
    alternative: "ShownButton | None" = None


class ShownQuestion(Struct, frozen=True, kw_only=True):
    id: str
    entry: int
    """The entry of the log that opened it."""
    actor: str
    kind: str
    preamble: str
    prompt: str
    wording: str
    """The preamble and the prompt."""
    urgent: bool
    answers: list[ShownButton]


def describe_button(
    view: View, button: Button, toggles: Mapping[str, str] | None = None, *, odds: bool = True
) -> ShownButton:
    """Its line gains those of the `toggles` that its verb takes."""
    sent = button.line
    if toggles:
        taken = _option_keys(verb_named(view.game, sent.verb))
        sent = sent.having({key: text for key, text in toggles.items() if key in taken})
    identity = f"{sent.verb} {sent.words[:1]} {button.label}"
    other = button.alternative
    return ShownButton(
        id=f"k{crc32(identity.encode()):x}",
        label=button.label,
        line=sent,
        ask=button.ask,
        detail="" if button.detail == f"d{button.die}" else button.detail,
        die=button.die,
        odds=_odds(view, sent) if odds and not button.ask else "",
        alternative=describe_button(view, other, toggles, odds=False) if other else None,
    )


def describe_question(
    view: View, pending: Pending, question: Question, *, mod: str | None = None
) -> ShownQuestion:
    """`mod` is added to each answer that takes a modifier."""
    play = view.play
    answers = []
    for place, option in enumerate(question.options(play)):
        takes = question.takes(option)
        modifier = mod if "mod" in takes else None
        sent = line("choose", question.actor, option, id=pending.id, mod=modifier)
        id = f"q{pending.id}-{place}"
        with_details = ShownButton(id=f"{id}-more", label="With details", line=sent, ask=True)
        # A player's roll stays one plain tap.
        plain = option in question.rolling and not view.viewer.is_gm
        answers.append(
            ShownButton(
                id=id,
                label=question.label(play, option),
                line=sent,
                may_ask=True,
                # The default often leaves a roll as it is, which has no odds worth reading.
                odds=_odds(view, sent, even_if_certain=place > 0),
                alternative=with_details if set(takes) - {"mod"} and not plain else None,
            )
        )
    return ShownQuestion(
        id=pending.id,
        entry=pending.serial[0],
        actor=question.actor,
        kind=question.kind,
        preamble=question.preamble(play),
        prompt=question.prompt(play),
        wording=question.wording(play),
        urgent=question.urgent(play),
        answers=answers,
    )


@cache
def _option_keys(verb: type[Verb]) -> frozenset[str]:
    return frozenset(field.key for field in option_fields(verb) + table_options(verb))


def _odds(view: View, sent: Line, *, even_if_certain: bool = True) -> str:
    if not (view.state.settings.show_odds and verb_named(view.game, sent.verb).rolls):
        return ""
    try:
        chances = odds_of(view.game, view.state, sent, view.viewer)
    except Refusal:
        return ""
    shown = [(chances.outcomes[name], words) for name, words in chances.shown]
    if not even_if_certain and all(chance in (0, 1) for chance, _ in shown):
        return ""
    possible = [(chance, words) for chance, words in shown if chance] or shown[:1]
    return " · ".join(f"{percent(chance)} {words}".strip() for chance, words in possible)
