"""The builder, where a character is made, edited and advanced."""

from typing import Any

from msgspec import Struct

from tablehand.core.layouts.builder import ADVANCE
from tablehand.core.layouts.controls import Budget, Button
from tablehand.web.screens.page import Outcome, Page, Values, first
from tablehand.web.screens.sheet.chapters import Layout
from tablehand.web.screens.sheet.subjects import Subject, with_subject
from tablehand.web.screens.trials import refusal_of


class Tally(Struct, frozen=True):
    budget: Budget
    over: bool
    met: bool


class Advances(Struct, frozen=True):
    now: list[Button]
    later: list[Button]


def _advances(page: Page, character: Any) -> Advances:
    found = Advances([], [])
    for button in page.game.advances(page.play, character):
        refusal = refusal_of(page, button.line)
        # A button that opens a form is refused for lacking what the form will ask.
        barred = refusal and (not button.ask or refusal.code == "cannot_afford")
        (found.later if barred else found.now).append(button)
    return found


def _members(page: Page, character: Any) -> dict[str, str]:
    """Each of their group, by the number that tells them apart."""
    group = character.group
    names = filter(page.play.sees, page.play.members(group)) if group else ()
    return {name: name.removeprefix(group).strip() for name in names}


@with_subject
def screen(page: Page, subject: Subject) -> str:
    character = subject.lead
    layout = Layout(page, character)
    titles = [
        title
        for title, panels in layout.chapters.items()
        if (subject.alone if title == ADVANCE else panels)
    ]
    title = page.ui.get("part", "")
    place = titles.index(title) if title in titles else 0
    title = titles[place]
    problems = list(page.game.audit(page.play, character))
    tallies = [
        Tally(
            budget,
            # One budget can pay for another, so the audit has the last word.
            over=budget.spent > budget.allowed and bool(problems),
            met=0 < budget.spent == budget.allowed,
        )
        for budget in page.game.budgets(page.play, character)
    ]
    context = {
        "subject": subject,
        "who": subject.name,
        "members": {} if place else _members(page, character),
        "titles": titles,
        "title": title,
        "following": next(iter(titles[place + 1 :]), None),
        "panels": [(panel, layout.drawn(panel)) for panel in layout.chapters[title]],
        "tallies": tallies,
        "problems": problems,
        "caveats": list(page.game.caveats(page.play, character)),
        "advances": _advances(page, character) if title == ADVANCE else None,
        "back": page.ui.get("back", "table"),
    }
    return page.render("sheet/builder.html", context)


def done(page: Page, values: Values) -> Outcome:
    """A form and not a link, so that edits still being sent are saved before the page is left."""
    to_sheet = first(values, "back") == "sheet"
    return Outcome(go=page.url("sheet", who=first(values, "who")) if to_sheet else page.url())
