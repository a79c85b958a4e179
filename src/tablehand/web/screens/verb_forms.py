"""A form for any verb, made from its declaration, so that every rule can be played by tapping."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct, json

from tablehand.core.language.fields import Field
from tablehand.core.language.line import Line, line
from tablehand.core.language.values import Name
from tablehand.core.model.verbs import Verb, word_fields
from tablehand.core.refusal import Refusal
from tablehand.core.verbs.answers import Choose, open_to
from tablehand.core.verbs.sheets import Check, Give, Remove
from tablehand.table.language.commands import table_options, verb_named
from tablehand.table.language.completion import options_of, values_for
from tablehand.table.language.help import purpose
from tablehand.table.language.permissions import check_verb, may_use
from tablehand.web.errors import OUT_OF_DATE
from tablehand.web.visits import SEATED, Feature, Form, Outcome, Part, Values, Visit, first

_OWN_BUTTONS = ("next", "end")


class Input(Struct, frozen=True):
    field: Field
    name: str
    value: str
    values: list[str]


def inputs(
    visit: Visit, fields: Iterable[tuple[Field, str, str | None]], character: Any
) -> list[Input]:
    """From each field, its name in the form, and its present value."""
    return [
        Input(field, name, value or "", values_for(visit.play, field, character))
        for field, name, value in fields
        if visit.viewer.is_gm or not field.about.gm
    ]


def inputs_for(visit: Visit, given: Line, *, options: list[Field] | None = None) -> list[Input]:
    verb = verb_named(visit.game, given.verb)
    words = word_fields(verb)
    character = visit.play.characters.get(given.words[0]) if given.words else None
    character = character if visit.viewer.runs(character) else None
    rows: list[tuple[Field, str, str | None]] = [
        (
            field,
            f"w.{place}",
            ",".join(given.words[place : None if field is words[-1] else place + 1]),
        )
        for place, field in enumerate(words)
    ]
    if options is None:
        options = list(options_of(visit.play, verb, character))
    options += [f for f in table_options(verb) if f.key == "secret" and visit.viewer.is_gm]
    rows += [(field, f"o.{field.key}", given.option(field.key)) for field in options]
    return inputs(visit, rows, character)


def _given(text: str) -> Line:
    try:
        return json.decode(text, type=Line)
    except msgspec.DecodeError:
        raise Refusal("syntax", OUT_OF_DATE) from None


def _answer_form(visit: Visit, given: Line) -> dict[str, Any]:
    for pending, question in open_to(visit.play, None):
        own = visit.viewer.runs(visit.play.characters.get(question.actor))
        option = given.words[-1] if given.words else ""
        if own and pending.id == given.option("id") and option in question.options(visit.play):
            fields = [
                f for f in options_of(visit.play, Choose, None) if f.key in question.takes(option)
            ]
            return {
                "title": question.label(visit.play, option),
                "purpose": question.prompt(visit.play),
                "inputs": inputs_for(visit, given, options=fields)[2:],
                "fixed": {"w.0": question.actor, "w.1": option, "o.id": pending.id},
            }
    raise Refusal("stale", "That question has already closed. Look at what is open now.")


def _verb_form(visit: Visit) -> str:
    given = _given(visit.ui.get("line", ""))
    verb = verb_named(visit.game, given.verb)
    check_verb(visit.viewer, verb)
    if verb is Choose:
        context = _answer_form(visit, given)
    else:
        rows, fixed, title = inputs_for(visit, given), {}, verb.title
        if given.words and _is_about_someone(verb):
            fixed, title = {"w.0": rows.pop(0).value}, f"{', '.join(given.words[:1])}: {title}"
        context = {"title": title, "purpose": purpose(verb), "inputs": rows, "fixed": fixed}
    return visit.render("dialogs/verb.html", context | {"verb": verb})


def texts_of(values: Values) -> dict[str, str]:
    return {name: ",".join(filter(None, given)).strip() for name, given in values.items()}


def read_form(visit: Visit, values: Values) -> Line:
    verb = verb_named(visit.game, first(values, "verb"))
    texts = texts_of(values)
    words = [texts.get(f"w.{place}", "") for place in range(len(verb.words))]
    while words and not words[-1]:
        words.pop()
    options = {name[2:]: text for name, text in texts.items() if name.startswith("o.") and text}
    return Line(verb.verb, tuple(words), options)


def _is_about_someone(verb: type[Verb]) -> bool:
    words = word_fields(verb)
    return bool(words) and isinstance(words[0].kind, Name) and words[0].required


def _menu(visit: Visit) -> str:
    who = visit.ui.get("who")
    character = visit.own_character(who) if who else None
    verbs: list[type[Verb]] = [*visit.game.verbs, Give, Check, Remove]
    entries = [
        (verb, purpose(verb), visit.fragments.form_url(line(verb.verb, *([who] if who else []))))
        for verb in verbs
        if _is_about_someone(verb) == bool(who)
        and verb.verb not in _OWN_BUTTONS
        and may_use(visit.viewer, verb)
        and verb.offered(visit.play, character)
    ]
    return visit.render("dialogs/menu.html", {"title": who or "The table", "entries": entries})


FEATURE = Feature(
    dialogs={"verb": Part(SEATED, _verb_form), "menu": Part(SEATED, _menu)},
    forms={"verb": Form(SEATED, lambda visit, values: Outcome([read_form(visit, values)]))},
)
