"""The Story screen, one shelf at a time, and whatever the GM is showing from it."""

import re
from typing import Any
from zlib import crc32

from msgspec import Struct

from tablehand.core.model.facts import Fact
from tablehand.core.model.story import Article, Shelf, key_of
from tablehand.table.reports.journal import story_lines
from tablehand.table.viewing.story import on_shelf, readable
from tablehand.web.screens.page import Page

_SHELVES: dict[Shelf, str] = {
    "journal": "Journal",
    "handout": "Handouts",
    "person": "People",
    "lore": "Lore",
}
_NIGHTS_TO_A_PAGE = 5


class _Night(Struct, frozen=True):
    number: int
    notes: Article | None
    lines: list[tuple[int, Fact]]
    """Each with the id of its entry."""


def _journal(page: Page) -> dict[str, Any]:
    """A page of nights, latest first. Only the GM, who can fill them, is shown empty ones."""
    lines: dict[int, list[tuple[int, Fact]]] = {}
    for line in story_lines(page.room.live.log, page.present.last.standing.last):
        if seen := line.fact.seen_by(page.view.clearance):
            lines.setdefault(line.night, []).append((line.entry, seen))
    articles = readable(page.view)
    tonight = page.play.table.night
    asked = page.ui.get("night", "")
    latest = min(int(asked), tonight) if re.fullmatch("[0-9]{1,9}", asked) else tonight
    every = (
        _Night(number, articles.get(key_of("journal", str(number))), lines.get(number, []))
        for number in range(latest, 0, -1)
    )
    nights = [night for night in every if page.viewer.is_gm or night.notes or night.lines]
    return {
        "nights": nights[:_NIGHTS_TO_A_PAGE],
        "earlier": next((night.number for night in nights[_NIGHTS_TO_A_PAGE:]), None),
        "later": latest < tonight,
    }


def screen(page: Page) -> str:
    shelf: Shelf = next((one for one in _SHELVES if one == page.ui.get("shelf")), "journal")
    held = _journal(page) if shelf == "journal" else {"articles": on_shelf(page.view, shelf)}
    return page.render("story/page.html", {"shelves": _SHELVES, "shelf": shelf, **held})


def showing(page: Page, screen: str) -> str:
    """What lies over every screen while the GM shows something."""
    article = page.view.showing()
    if article is None:
        return ""
    context = {
        "article": article,
        "role": "display" if screen == "display" else page.viewer.role,
        # A phone remembers this once it is closed, and opens again only for another.
        "occasion": crc32(f"{article.key} {article.times_shown}".encode()),
    }
    return page.render("story/showing.html", context)
