"""The GM adds a character or a group, and goes on to its sheet."""

from tablehand.core.language.line import Line
from tablehand.core.names import new_name
from tablehand.web.screens.page import Outcome, Page, Values, first
from tablehand.web.screens.verb_forms import inputs

_READY_SHEET_KEYS = ("from", "template")
"""What the games call the ready sheet to copy, which is asked for before there is a sheet."""


def dialog(page: Page) -> str:
    fields = [f for f in page.game.fields(page.play, None) if f.key in _READY_SHEET_KEYS]
    rows = inputs(page, ((field, f"o.{field.key}", None) for field in fields), None)
    return page.render("sheet/dialogs/add.html", {"rows": rows})


def add(page: Page, values: Values) -> Outcome:
    name = new_name(first(values, "name"))
    options = {
        key.removeprefix("o."): text
        for key in values
        if key.startswith("o.") and (text := first(values, key).strip())
    }
    # One is a character, not a group of one.
    if options.get("count") == "1":
        del options["count"]
    return Outcome([Line("add", (name,), options)], page.url("builder", who=name))
