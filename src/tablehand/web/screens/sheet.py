"""A character's sheet, which is also where they are built and advanced."""

from random import Random
from typing import Any

from tablehand.core.chance.sources import Sampled
from tablehand.core.layouts.builder import ADVANCE
from tablehand.core.layouts.controls import Button
from tablehand.core.refusal import Refusal
from tablehand.table.history.acts import ActBuilder
from tablehand.table.viewing.buttons import ShownButton, describe_button
from tablehand.web.screens.chapters import Layout, Subject, subject_of
from tablehand.web.visits import SEATED, Feature, Form, Outcome, Part, Visit


def _out_of_reach(visit: Visit, button: Button) -> bool:
    """The rules themselves are asked, on a draft that is thrown away."""
    draft = ActBuilder(visit.game, visit.present.state, 0)
    try:
        draft.move(button.line, visit.viewer, Sampled(Random(0)))
    except Refusal as refusal:
        return not button.ask or refusal.code == "cannot_afford"
    return False


def _advances(visit: Visit, subject: Subject) -> dict[str, list[ShownButton]]:
    found: dict[str, list[ShownButton]] = {"now": [], "later": []}
    for button in visit.game.advances(visit.play, subject.lead):
        when = "later" if _out_of_reach(visit, button) else "now"
        found[when].append(describe_button(visit.view, button))
    return found


def _sheet(visit: Visit) -> str:
    game, play = visit.game, visit.play
    own = [one for one in visit.view.seen() if visit.viewer.runs(one)]
    try:
        subject = subject_of(visit, visit.ui.get("who", ""))
    except Refusal:
        return visit.render("sheet/choose.html", {"own": own})
    layout = Layout(visit, subject.lead)
    alone = subject.name == subject.lead.name
    titles = [t for t, panels in layout.chapters.items() if (alone if t == ADVANCE else panels)]
    title = visit.ui.get("part", "")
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
        "advances": _advances(visit, subject) if title == ADVANCE else None,
    }
    return visit.render("sheet.html", context)


FEATURE = Feature(
    screens={"sheet": Part(SEATED, _sheet, "Sheet")},
    # Not a link: as a tap, it waits its turn behind whatever was still being typed.
    forms={"sheet-done": Form(SEATED, lambda visit, values: Outcome(go=visit.url()))},
)
