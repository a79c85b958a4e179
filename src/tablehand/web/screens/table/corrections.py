"""Correcting an entry of the feed, and overruling a value."""

from itertools import islice

from tablehand.core.language.fields import fields_of
from tablehand.core.language.line import Line
from tablehand.core.language.values import Number, OneOf, Text
from tablehand.core.refusal import Refusal
from tablehand.core.rules.answers import Choose
from tablehand.table.history.corrections import REACH, amendable
from tablehand.table.history.log import Act
from tablehand.table.language.commands import verb_named
from tablehand.web.screens.page import Outcome, Page, Values, first
from tablehand.web.screens.verb_forms import Input, inputs_for, texts_of

_VALUES_SHOWN = 15


def _act(page: Page, entry: str) -> Act:
    for _, act in islice(page.room.live.log.story(page.present.last.standing.last), REACH):
        if str(act.id) == entry and (page.viewer.is_gm or act.author == page.viewer.seat):
            return act
    raise Refusal("stale", "That entry can no longer be corrected. Ask the GM to set things right.")


def _correctable(page: Page, played: Line) -> list[Input]:
    """All but who acted; of an answer, only its modifier."""
    if verb_named(page.game, played.verb) is not Choose:
        return sorted(inputs_for(page, played)[1:], key=lambda row: row.field.key != "mod")
    mod = [field for field in fields_of(page.game.choice) if field.key == "mod"]
    return inputs_for(page, played, options=mod)[2:]


def correction_dialog(page: Page) -> str:
    act = _act(page, page.ui.get("entry", ""))
    move = amendable(act)
    rows = _correctable(page, move.line) if move else []
    context = {"act": act, "facts": page.view.facts(act.facts), "inputs": rows}
    return page.render("dialogs/correct.html", context)


def amend(page: Page, values: Values) -> Outcome:
    """Sends only what differs from the line as it was played."""
    act = _act(page, first(values, "entry"))
    move = amendable(act)
    texts = texts_of(values)
    rows = _correctable(page, move.line) if move else []
    changed = {r.field.key: texts.get(r.name, "") for r in rows if texts.get(r.name, "") != r.value}
    if not changed:
        raise Refusal("bad_value", "Nothing is different. Change something, or close this.")
    options = {key: text for key, text in changed.items() if text}
    if dropped := [key for key in changed if key not in options]:
        options["without"] = ",".join(dropped)
    return Outcome([Line("amend", options=options | {"entry": str(act.id)})])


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
    return page.render("dialogs/meter.html", context)


def overrule(page: Page, values: Values) -> Outcome:
    options = {first(values, "key"): first(values, "value")}
    return Outcome([Line("set", (first(values, "who"),), options)])
