"""What a button that moves play on must first settle or close."""

from collections.abc import Iterable
from random import Random

from tablehand.core.chance.sources import Sampled
from tablehand.core.language.line import Line, line
from tablehand.core.names import GM, listed
from tablehand.core.refusal import Refusal
from tablehand.table.history.acts import ActBuilder
from tablehand.table.prep.encounters import Encounter, closes_the_last, start_scene
from tablehand.web.screens.page import Page


def held_up(page: Page, lines: Iterable[Line]) -> Refusal | None:
    """The refusal that these lines would meet, if it is for an open question."""
    trial = ActBuilder(page.game, page.present.state, 0)
    try:
        for each in lines:
            trial.move(each, page.viewer, Sampled(Random(0)))
    except Refusal as refusal:
        return refusal if refusal.code == "question_open" else None
    return None


def drops_a_question(page: Page, sent: Line) -> bool:
    """Whether the line would close an open question that does not yield to it."""
    trial = ActBuilder(page.game, page.present.state, 0)
    try:
        trial.move(sent, page.viewer, Sampled(Random(0)))
    except Refusal:
        return False
    left = {pending.serial for pending in trial.play.pending}
    asked = page.play.questions()
    return any(one.serial not in left and not question.yields(page.play) for one, question in asked)


def cut_short(page: Page) -> list[str]:
    return [panel.cut_short for panel in page.game.panels(page.play) if panel.cut_short]


def opening_lines(page: Page, encounter: Encounter) -> list[Line]:
    """They start its scene, settling whatever stands in the way."""
    lines = start_scene(encounter, page.play)
    asked = any(question.actor != GM for _, question in page.play.questions())
    return [line("settle", leave_gm=True), *lines] if asked and held_up(page, lines) else lines


def forewarning(page: Page, encounter: Encounter) -> str:
    """What starting its scene would do first, as its button's small print."""
    table = page.play.table
    deeds = ["settles open questions"] if opening_lines(page, encounter)[0].verb == "settle" else []
    if table.round and closes_the_last(encounter, page.play):
        deeds.append(f"ends the {listed([table.rounds_for, *cut_short(page)])}")
    return ", ".join(deeds)
