"""A campaign's prepared encounters, and what starting one must first settle or close."""

from tablehand.core.language.line import Line, line
from tablehand.core.names import GM, listed
from tablehand.table.prep.encounters import Encounter, Prep, closes_the_last, start_scene
from tablehand.web.screens.page import Page
from tablehand.web.screens.trials import held_up


def prep_of(page: Page) -> Prep:
    return Prep(page.room.store, page.game, page.room.record.id)


def cut_short(page: Page) -> list[str]:
    return [panel.cut_short for panel in page.game.panels(page.play) if panel.cut_short]


def closing_calls(page: Page, *, even_unanswered: bool = False) -> list[Line]:
    """Lines to send before a new scene, which the last one's calls for a roll would crowd."""
    calls = page.play.table.calls
    if even_unanswered or all(call.answered for call in calls):
        return [line("call", call.trait, remove=True) for call in calls]
    return []


def opening_lines(page: Page, encounter: Encounter) -> list[Line]:
    """They start its scene, settling whatever stands in the way."""
    closing = closing_calls(page, even_unanswered=bool(encounter.place))
    scene = start_scene(encounter, page.play)
    asked = any(question.actor != GM for _, question in page.play.questions())
    if asked and held_up(page, [*closing, *scene]):
        closing.append(line("settle", leave_gm=True))
    return [*closing, *scene]


def forewarning(page: Page, encounter: Encounter) -> str:
    """What starting its scene would do first, as its button's small print."""
    table = page.play.table
    deeds = []
    if encounter.place and not all(call.answered for call in table.calls):
        deeds.append("withdraws the call for a roll")
    if any(one.verb == "settle" for one in opening_lines(page, encounter)):
        deeds.append("settles open questions")
    if table.round and closes_the_last(encounter, page.play):
        deeds.append(f"ends the {listed([table.rounds_for, *cut_short(page)])}")
    return ", ".join(deeds)
