"""Renaming whoever a sheet shows, and staying on their sheet."""

from tablehand.core.language.line import line
from tablehand.core.names import new_name
from tablehand.web.screens.page import Outcome, Page, Values, first
from tablehand.web.screens.sheet.subjects import subject_of


def dialog(page: Page) -> str:
    subject = subject_of(page, page.ui.get("who", ""))
    return page.render("sheet/dialogs/rename.html", {"who": subject.name})


def rename(page: Page, values: Values) -> Outcome:
    name = new_name(first(values, "name"))
    return Outcome([line("rename", first(values, "who"), name)], page.url("sheet", who=name))
