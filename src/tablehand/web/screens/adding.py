"""The GM adds a character or a group, and goes on to its sheet."""

from tablehand.core.language.line import Line
from tablehand.core.names import new_name
from tablehand.web.screens.verb_forms import inputs
from tablehand.web.visits import GM, Feature, Form, Outcome, Part, Values, Visit, first

_FIRST_CHOICES = "Start from"
"""The section of a game's fields that is asked for before there is a sheet."""


def _dialog(visit: Visit) -> str:
    fields = [f for f in visit.game.fields(visit.play, None) if f.about.section == _FIRST_CHOICES]
    rows = inputs(visit, ((field, f"o.{field.key}", None) for field in fields), None)
    return visit.render("dialogs/add.html", {"rows": rows})


def _add(visit: Visit, values: Values) -> Outcome:
    name = new_name(first(values, "name"))
    options = {
        key.removeprefix("o."): text
        for key in values
        if key.startswith("o.") and (text := first(values, key).strip())
    }
    # One is a character, not a group of one.
    if options.get("count") == "1":
        del options["count"]
    return Outcome([Line("add", (name,), options)], visit.url("sheet", who=name))


FEATURE = Feature(dialogs={"add": Part(GM, _dialog)}, forms={"add": Form(GM, _add)})
