"""Asking the rules what they would say to some lines, on a draft that is thrown away."""

from collections.abc import Iterable
from random import Random

from tablehand.core.chance.sources import Sampled
from tablehand.core.language.line import Line
from tablehand.core.refusal import Refusal
from tablehand.table.history.acts import ActBuilder
from tablehand.web.screens.page import Page


def _draft_after(page: Page, lines: Iterable[Line]) -> ActBuilder:
    draft = ActBuilder(page.game, page.present.state, 0)
    for each in lines:
        draft.move(each, page.viewer, Sampled(Random(0)))
    return draft


def refusal_of(page: Page, *lines: Line) -> Refusal | None:
    try:
        _draft_after(page, lines)
    except Refusal as refusal:
        return refusal
    return None


def held_up(page: Page, lines: Iterable[Line]) -> Refusal | None:
    """The refusal that these lines would meet, if it is for an open question."""
    refusal = refusal_of(page, *lines)
    return refusal if refusal and refusal.code == "question_open" else None


def drops_a_question(page: Page, sent: Line) -> bool:
    """Whether the line would close an open question that does not yield to it."""
    try:
        left = {pending.serial for pending in _draft_after(page, [sent]).play.pending}
    except Refusal:
        return False
    asked = page.play.questions()
    return any(one.serial not in left and not question.yields(page.play) for one, question in asked)
