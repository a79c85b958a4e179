"""Overruling a value that a screen shows."""

from tablehand.core.language.line import Line
from tablehand.core.language.values import Number, OneOf, Text
from tablehand.core.refusal import Refusal
from tablehand.web.screens.page import Outcome, Page, Values, first

_VALUES_SHOWN = 15


def meter_dialog(page: Page) -> str:
    character = page.own_character(page.ui.get("who", ""))
    key = page.ui.get("key")
    meters = page.game.status(page.play, character).meters
    meter = next((meter for meter in meters if meter.key and meter.key == key), None)
    field = next((f for f in page.game.fields(page.play, character) if f.key == key), None)
    if meter is None:
        raise Refusal("stale", "That value is no longer on the sheet. Look again.")
    kind = field.kind if field else Text()
    values: list[int] | list[str] = list(kind.choices) if isinstance(kind, OneOf) else []
    if isinstance(meter.value, int):
        bounds = kind if isinstance(kind, Number) else Number(0)
        most = min(bounds.most, meter.most or bounds.most)
        low = max(bounds.least, 0, min(meter.value - _VALUES_SHOWN // 2, most - _VALUES_SHOWN + 1))
        values = list(range(low, min(most + 1, low + _VALUES_SHOWN)))
    context = {"who": character.name, "meter": meter, "values": values, "field": field}
    verb = field.about.verb if field else "set"
    return page.render("dialogs/meter.html", context | {"verb": verb})


def overrule(page: Page, values: Values) -> Outcome:
    options = {first(values, "key"): first(values, "value")}
    return Outcome([Line(first(values, "verb") or "set", (first(values, "who"),), options)])
