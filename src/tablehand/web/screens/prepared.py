"""A campaign's prepared encounters, and what starting one must first settle or close."""

from tablehand.core.language.line import Line, line
from tablehand.core.model.calls import Call
from tablehand.core.names import GM, listed
from tablehand.table.prep.encounters import Encounter, Prep, closes_the_last, start_scene
from tablehand.web.screens.page import Page
from tablehand.web.screens.trials import held_up


def prep_of(page: Page) -> Prep:
    return Prep(page.room.store, page.game, page.room.record.id)


def cut_short(page: Page) -> list[str]:
    return [panel.cut_short for panel in page.game.panels(page.play) if panel.cut_short]


def _calls_left_behind(page: Page, encounter: Encounter) -> tuple[Call, ...]:
    """An adventure's next scene closes every call for a roll, and any other those answered."""
    calls = page.play.table.calls
    return calls if encounter.place or all(call.finished for call in calls) else ()


def opening_lines(page: Page, encounter: Encounter) -> list[Line]:
    """They start its scene, settling whatever stands in the way."""
    calls = _calls_left_behind(page, encounter)
    closing = [line("call", call.trait, remove=True) for call in calls]
    scene = start_scene(encounter, page.play)
    asked = any(question.actor != GM for _, question in page.play.questions())
    if asked and held_up(page, [*closing, *scene]):
        closing.append(line("settle", leave_gm=True))
    return [*closing, *scene]


def forewarning(page: Page, encounter: Encounter) -> str:
    """What starting its scene would do first, as its button's small print."""
    table = page.play.table
    deeds = []
    if not all(call.finished for call in _calls_left_behind(page, encounter)):
        deeds.append("withdraws the call for a roll")
    if any(one.verb == "settle" for one in opening_lines(page, encounter)):
        deeds.append("settles open questions")
    if table.round and closes_the_last(encounter, page.play):
        deeds.append(f"ends the {listed([table.rounds_for, *cut_short(page)])}")
    return ", ".join(deeds)
