"""A character's sheet, which is also where they are built and advanced."""

from random import Random
from typing import Any

from tablehand.core.chance.sources import Sampled
from tablehand.core.layouts.builder import ADVANCE
from tablehand.core.layouts.controls import Button
from tablehand.core.refusal import Refusal
from tablehand.table.buttons import ShownButton, describe_button
from tablehand.table.history.acts import ActBuilder
from tablehand.web.screens.page import Outcome, Page, Values
from tablehand.web.screens.sheet.chapters import Layout, Subject, subject_of


def _out_of_reach(page: Page, button: Button) -> bool:
    """The rules themselves are asked, on a draft that is thrown away."""
    draft = ActBuilder(page.game, page.present.state, 0)
    try:
        draft.move(button.line, page.viewer, Sampled(Random(0)))
    except Refusal as refusal:
        return not button.ask or refusal.code == "cannot_afford"
    return False


def _advances(page: Page, subject: Subject) -> dict[str, list[ShownButton]]:
    found: dict[str, list[ShownButton]] = {"now": [], "later": []}
    for button in page.game.advances(page.play, subject.lead):
        when = "later" if _out_of_reach(page, button) else "now"
        found[when].append(describe_button(page.view, button))
    return found


def screen(page: Page) -> str:
    game = page.game
    play = page.play
    own = [one for one in page.view.seen() if page.viewer.runs(one)]
    try:
        subject = subject_of(page, page.ui.get("who", ""))
    except Refusal:
        return page.render("sheet/choose.html", {"own": own})
    layout = Layout(page, subject.lead)
    alone = subject.name == subject.lead.name
    titles = [t for t, panels in layout.chapters.items() if (alone if t == ADVANCE else panels)]
    title = page.ui.get("part", "")
    title = title if title in titles else titles[0]
    context: dict[str, Any] = {
        "subject": subject,
        "who": subject.name,
        "alone": alone,
        "layout": layout,
        "titles": titles,
        "title": title,
        "budgets": list(game.budgets(play, subject.lead)),
        "problems": list(game.audit(play, subject.lead)),
        "advances": _advances(page, subject) if title == ADVANCE else None,
    }
    return page.render("sheet.html", context)


def done(page: Page, values: Values) -> Outcome:
    """A form and not a link, so that edits still being sent are saved before the page is left."""
    return Outcome(go=page.url())
