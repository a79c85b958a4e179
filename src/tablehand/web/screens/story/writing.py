"""The GM's forms for the story: an article, a night's notes, and a line."""

from typing import cast

from tablehand.core.language.line import line
from tablehand.core.language.values import Number, OneOf
from tablehand.core.model.story import Article, Shelf, key_of
from tablehand.core.names import new_name
from tablehand.core.refusal import Refusal
from tablehand.core.rules.story import articles
from tablehand.table.viewing.story import readable
from tablehand.web.screens.page import Outcome, Page, Values, first

_SHELVES = OneOf(("handout", "person", "lore"))


def _shelf(typed: str) -> Shelf:
    """Each has a verb of its own name."""
    return cast(Shelf, _SHELVES.read(typed, "shelf"))


def _or_none(values: Values, key: str) -> str:
    text = first(values, key).rstrip()
    return text or "none"


def article_dialog(page: Page) -> str:
    shelf = _shelf(page.ui.get("shelf", "handout"))
    blank = Article(shelf=shelf, title="", hidden=shelf == "handout")
    article = readable(page.view).get(key_of(shelf, page.ui.get("title", "")), blank)
    met = shelf == "person" and key_of("meeting", article.title) in page.play.story
    context = {"article": article, "removable": met or article.key in page.play.story}
    return page.render("story/dialogs/article.html", context)


def write_article(page: Page, values: Values) -> Outcome:
    shelf = _shelf(first(values, "shelf"))
    title = new_name(first(values, "title"))
    if first(values, "new") and key_of(shelf, title) in articles(page.play):
        raise Refusal("bad_value", f'There is already "{title}". Edit that, or change this title.')
    show = bool(first(values, "show"))
    written = line(
        shelf,
        title,
        text=_or_none(values, "text"),
        picture=_or_none(values, "picture"),
        hidden=bool(first(values, "hidden")) and not show,
        show=show or None,
    )
    return Outcome([written])


def journal_dialog(page: Page) -> str:
    night = Number(1).read(page.ui.get("night", str(page.play.table.night)), "night")
    blank = Article(shelf="journal", title=str(night))
    return page.render(
        "story/dialogs/journal.html", {"notes": page.play.story.get(blank.key, blank)}
    )


def write_journal(page: Page, values: Values) -> Outcome:
    text = _or_none(values, "text")
    hidden = bool(first(values, "hidden"))
    return Outcome([line("journal", text, night=first(values, "night"), hidden=hidden)])


def write_note(page: Page, values: Values) -> Outcome:
    return Outcome([line("note", first(values, "text"), hidden=bool(first(values, "hidden")))])
