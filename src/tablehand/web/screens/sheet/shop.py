"""The shop of a game that has rules for trade."""

from itertools import islice

from msgspec import Struct

from tablehand.core.layouts.profile import Shelf, Ware
from tablehand.web.screens.page import Page
from tablehand.web.screens.sheet.subjects import Subject, with_subject
from tablehand.web.screens.trials import refusal_of


class Stocked(Struct, frozen=True):
    shelf: Shelf
    within_reach: list[Ware]
    too_dear: list[Ware]


def _stocked(page: Page, shelf: Shelf) -> Stocked:
    stocked = Stocked(shelf, [], [])
    for ware in shelf.wares:
        refusal = refusal_of(page, ware.line)
        dear = refusal and refusal.code == "cannot_afford"
        (stocked.too_dear if dear else stocked.within_reach).append(ware)
    return stocked


def _receipt(page: Page, name: str) -> list[str]:
    """What the table said of the last command, if it was theirs: how their purchase went."""
    for _, act in islice(page.room.live.log.story(page.present.last.standing.last), 1):
        if any(move.line.words[:1] == (name,) for move in act.moves):
            return [fact.text for fact in page.view.facts(act.facts) if not fact.routine]
    return []


@with_subject
def screen(page: Page, subject: Subject) -> str:
    shelves = [_stocked(page, shelf) for shelf in page.game.shop(page.play, subject.lead)]
    name = subject.lead.name
    context = {
        "who": name,
        "shelves": shelves,
        "receipt": _receipt(page, name),
        "asked": any(question.actor == name for _, question in page.view.questions()),
    }
    return page.render("sheet/shop.html", context)
