"""A character's sheet: all of them on one page, to read."""

from tablehand.core.layouts.builder import ADVANCE, NOTES
from tablehand.core.layouts.profile import Entries, Figures
from tablehand.web.screens.files import HAS_PDF
from tablehand.web.screens.page import Page
from tablehand.web.screens.sheet import belongings
from tablehand.web.screens.sheet.reminders import read_reminders
from tablehand.web.screens.sheet.subjects import Subject, with_subject


def _holds_something(part: Figures | Entries) -> bool:
    return bool(part.figures if isinstance(part, Figures) else part.entries)


@with_subject
def screen(page: Page, subject: Subject) -> str:
    character = subject.lead
    profile = page.game.profile(page.play, character)
    parts = list(filter(_holds_something, profile.parts))
    names = [
        entry.name
        for part in parts
        if isinstance(part, Entries) and not part.belongings
        for entry in part.entries
    ]
    beside, others = read_reminders(character.reminders, names)
    context = {
        "subject": subject,
        "who": subject.name,
        "subtitle": profile.subtitle,
        "badges": page.game.status(page.play, character).badges,
        "parts": [(type(part).__name__.lower(), part) for part in parts],
        "reminders": beside,
        "notes": [*others, *filter(None, [character.notes])],
        "private_notes": character.gm_notes if page.viewer.is_gm else "",
        "holders": belongings.holders(page, character) if subject.alone else [],
        "has_shop": subject.alone and any(page.game.shop(page.play, character)),
        "has_pdf": HAS_PDF,
        "advance": ADVANCE,
        "notes_chapter": NOTES,
    }
    return page.render("sheet/page.html", context)
