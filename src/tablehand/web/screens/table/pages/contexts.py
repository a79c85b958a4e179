"""What the templates of the table's three pages have in common."""

from typing import Any

from tablehand.table.history.undo import Direction, objection, summary
from tablehand.web.screens.page import Page
from tablehand.web.screens.table import dock
from tablehand.web.screens.table.feed import Feed
from tablehand.web.screens.table.hand import hand
from tablehand.web.screens.table.panels import panels, table_meters
from tablehand.web.screens.table.roster import rows_of


def for_anyone(page: Page, told: Feed) -> dict[str, Any]:
    return {
        "feed": told,
        "notice": page.view.facts(page.present.last.notice),
        "panels": panels(page),
        "meters": table_meters(page),
        "round": page.play.table.round,
        "turn": page.view.turn(),
    }


def for_a_seat(page: Page, character: Any, told: Feed) -> dict[str, Any]:
    return for_anyone(page, told) | {
        "character": character,
        "hand": character and hand(page, character),
        "row": character and rows_of(page.shared_view)[character.name],
        "asked": dock.asked_of(page, told, None if page.viewer.is_gm else character.name),
        "due": dock.due(page),
        "undo": rewind_label(page, "undo"),
    }


def rewind_label(page: Page, direction: Direction) -> str | None:
    """What the button would take back or put back, if this viewer may use it."""
    log = page.room.live.log
    last = page.present.last
    if objection(log, last, direction, page.viewer):
        return None
    seq = last.standing.undo if direction == "undo" else last.standing.redo
    seen = page.view.facts([summary(log, log.entry(seq))])
    return seen[0].text if seen else "the last command"
