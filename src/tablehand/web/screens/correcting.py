"""Correcting an entry of the feed, and overruling a value."""

from itertools import islice

from tablehand.core.language.fields import fields_of
from tablehand.core.language.line import Line
from tablehand.core.language.values import Number, OneOf, Text
from tablehand.core.refusal import Refusal
from tablehand.core.verbs.answers import Choose
from tablehand.table.history.corrections import REACH, amendable
from tablehand.table.history.log import Act
from tablehand.table.language.commands import verb_named
from tablehand.web.screens.verb_forms import Input, inputs_for, texts_of
from tablehand.web.visits import SEATED, Feature, Form, Outcome, Part, Values, Visit, first

_VALUES_SHOWN = 15


def _act(visit: Visit, entry: str) -> Act:
    for _, act in islice(visit.room.live.log.story(visit.present.last.standing.last), REACH):
        if str(act.id) == entry and (visit.viewer.is_gm or act.author == visit.viewer.seat):
            return act
    raise Refusal("stale", "That entry can no longer be corrected. Ask the GM to set things right.")


def _correctable(visit: Visit, played: Line) -> list[Input]:
    """All but who acted; of an answer, only its modifier."""
    if verb_named(visit.game, played.verb) is not Choose:
        return sorted(inputs_for(visit, played)[1:], key=lambda row: row.field.key != "mod")
    mod = [field for field in fields_of(visit.game.choice) if field.key == "mod"]
    return inputs_for(visit, played, options=mod)[2:]


def _correction(visit: Visit) -> str:
    act = _act(visit, visit.ui.get("entry", ""))
    move = amendable(act)
    rows = _correctable(visit, move.line) if move else []
    context = {"act": act, "facts": visit.view.facts(act.facts), "inputs": rows}
    return visit.render("dialogs/correct.html", context)


def _amend(visit: Visit, values: Values) -> Outcome:
    """Sends only what differs from the line as it was played."""
    act = _act(visit, first(values, "entry"))
    move, texts = amendable(act), texts_of(values)
    rows = _correctable(visit, move.line) if move else []
    changed = {r.field.key: texts.get(r.name, "") for r in rows if texts.get(r.name, "") != r.value}
    if not changed:
        raise Refusal("bad_value", "Nothing is different. Change something, or close this.")
    options = {key: text for key, text in changed.items() if text}
    if dropped := [key for key in changed if key not in options]:
        options["without"] = ",".join(dropped)
    return Outcome([Line("amend", options=options | {"entry": str(act.id)})])


def _meter(visit: Visit) -> str:
    character, key = visit.own_character(visit.ui.get("who", "")), visit.ui.get("key")
    meters = visit.game.status(visit.play, character).meters
    meter = next((meter for meter in meters if meter.key and meter.key == key), None)
    field = next((f for f in visit.game.fields(visit.play, character) if f.key == key), None)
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
    return visit.render("dialogs/meter.html", context)


def _overrule(visit: Visit, values: Values) -> Outcome:
    options = {first(values, "key"): first(values, "value")}
    return Outcome([Line("set", (first(values, "who"),), options)])


FEATURE = Feature(
    dialogs={"correct": Part(SEATED, _correction), "meter": Part(SEATED, _meter)},
    forms={"amend": Form(SEATED, _amend), "overrule": Form(SEATED, _overrule)},
)
