"""The bestiary on the Prep screen: searching it, and bringing a creature to the table."""

from typing import Any

from msgspec.structs import replace

from tablehand.core.language.line import line
from tablehand.core.language.values import Number
from tablehand.table.prep.bestiary import Bestiary
from tablehand.table.prep.encounters import Encounter, bring_in
from tablehand.web.screens.page import Outcome, Page, Values, first

SHOWN = 8
_MOST_AT_ONCE = 200


def bestiary_of(page: Page) -> Bestiary:
    return Bestiary(page.room.store, page.game, page.room.record.id)


def search(page: Page) -> dict[str, Any]:
    """What the Prep screen shows of it."""
    sought = page.ui.get("creature", "")
    found = bestiary_of(page).search(sought, SHOWN + 1)
    return {"sought": sought, "found": found[:SHOWN], "more": len(found) > SHOWN}


def creature_dialog(page: Page) -> str:
    creature = bestiary_of(page).named(page.ui.get("name", ""))
    return page.render("prep/dialogs/creature.html", {"creature": creature, "most": _MOST_AT_ONCE})


def books_dialog(page: Page) -> str:
    return page.render("prep/dialogs/books.html", {"books": bestiary_of(page).books()})


def bring_to_table(page: Page, values: Values) -> Outcome:
    foe = bestiary_of(page).named(first(values, "name")).foe
    count = Number(1, _MOST_AT_ONCE).read(first(values, "count") or "1", "How many")
    encounter = Encounter(foe.name, (replace(foe, count=count),))
    hidden = bool(first(values, "hidden"))
    lines = bring_in(encounter, page.play, hidden=hidden)
    if page.play.table.round and not hidden:
        lines.append(line("start", *lines[0].words))
    return Outcome(lines, page.url("table"))


def discard(page: Page, values: Values) -> Outcome:
    bestiary = bestiary_of(page)
    bestiary.discard(bestiary.named(first(values, "name")).foe.name)
    return Outcome()


def discard_book(page: Page, values: Values) -> Outcome:
    bestiary = bestiary_of(page)
    if (book := first(values, "book")) in bestiary.books():
        bestiary.discard_book(book)
    return Outcome()
