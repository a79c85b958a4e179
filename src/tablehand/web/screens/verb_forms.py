"""A form for any verb, made from its declaration, so that every rule can be played by tapping."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

from msgspec import DecodeError, Struct, json

from tablehand.core.game import AnyGame
from tablehand.core.language.fields import Field
from tablehand.core.language.line import Line, line
from tablehand.core.language.values import Name, Switch
from tablehand.core.model.verbs import Verb, option_fields, word_fields
from tablehand.core.refusal import Refusal
from tablehand.core.rules.belongings import Give
from tablehand.core.rules.sheets import Check, Remove
from tablehand.table.language.commands import table_options, verb_named
from tablehand.table.language.completion import options_of, values_for
from tablehand.table.language.help import purpose
from tablehand.table.language.permissions import check_verb, may_use
from tablehand.web.guards.errors import OUT_OF_DATE
from tablehand.web.screens.page import Outcome, Page, Values, first

_OWN_BUTTONS = ("next", "end")


class Input(Struct, frozen=True):
    field: Field
    name: str
    value: str
    values: list[str]


def _as_in_a_form(field: Field, text: str) -> str:
    """A line can spell a switch in several ways, but a checkbox sends "yes" or nothing."""
    if isinstance(field.kind, Switch) and text:
        return "yes" if field.kind.read(text, field.key) else ""
    return text


def _offered(page: Page, field: Field, character: Any) -> list[str]:
    """Whole groups come first, since they are chosen more often than any one member."""
    groups = {one.group for one in page.play.characters.values()}
    return sorted(values_for(page.play, field, character), key=lambda value: value not in groups)


def inputs(
    page: Page, fields: Iterable[tuple[Field, str, str | None]], character: Any
) -> list[Input]:
    """From each field, its name in the form, and its present value."""
    return [
        Input(field, name, _as_in_a_form(field, value or ""), _offered(page, field, character))
        for field, name, value in fields
        if page.viewer.is_gm or not field.about.gm
    ]


def inputs_for(page: Page, given: Line, *, options: list[Field] | None = None) -> list[Input]:
    verb = verb_named(page.game, given.verb)
    words = word_fields(verb)
    character = page.play.characters.get(given.words[0]) if given.words else None
    character = character if page.viewer.runs(character) else None
    rows: list[tuple[Field, str, str | None]] = [
        (
            field,
            f"w.{place}",
            ",".join(given.words[place : None if field is words[-1] else place + 1]),
        )
        for place, field in enumerate(words)
    ]
    if options is None:
        options = list(options_of(page.play, verb, character))
    options += [f for f in table_options(verb) if f.key == "secret" and page.viewer.is_gm]
    rows += [(field, f"o.{field.key}", given.option(field.key)) for field in options]
    return inputs(page, rows, character)


def line_from(text: str) -> Line:
    try:
        return json.decode(text, type=Line)
    except DecodeError:
        raise Refusal("syntax", OUT_OF_DATE) from None


def line_given(page: Page) -> Line:
    return line_from(page.ui.get("line", ""))


def verb_dialog(page: Page) -> str:
    given = line_given(page)
    verb = verb_named(page.game, given.verb)
    check_verb(page.viewer, verb)
    rows = inputs_for(page, given)
    fixed = {}
    title = verb.title
    if given.words and _is_about_someone(verb):
        fixed = {"w.0": rows.pop(0).value}
        title = f"{', '.join(given.words[:1])}: {title}"
    context = {"title": title, "purpose": purpose(verb), "inputs": rows, "fixed": fixed}
    return page.render("dialogs/verb.html", context | {"verb": verb})


def texts_of(values: Values) -> dict[str, str]:
    return {name: ",".join(filter(None, given)).strip() for name, given in values.items()}


def read_form(page: Page, values: Values) -> Line:
    verb = verb_named(page.game, first(values, "verb"))
    texts = texts_of(values)
    words = [texts.get(f"w.{place}", "") for place in range(len(verb.words))]
    while words and not words[-1]:
        words.pop()
    options = {name[2:]: text for name, text in texts.items() if name.startswith("o.") and text}
    return Line(verb.verb, tuple(words), options)


def missing_field(game: AnyGame, sent: Line) -> Field | None:
    verb = verb_named(game, sent.verb)
    given = [*zip_longest(word_fields(verb), sent.words[: len(verb.words)])]
    given += [(field, sent.option(field.key)) for field in option_fields(verb)]
    return next((field for field, text in given if field.required and not text), None)


def _is_about_someone(verb: type[Verb]) -> bool:
    words = word_fields(verb)
    return bool(words) and isinstance(words[0].kind, Name) and words[0].required


def _address(page: Page, verb: type[Verb], who: str | None) -> str:
    begun = line(verb.verb, *([who] if who else []))
    return page.fragments.card_url(begun) if who and verb.rolls else page.fragments.form_url(begun)


def menu_dialog(page: Page) -> str:
    who = page.ui.get("who")
    character = page.own_character(who) if who else None
    verbs: list[type[Verb]] = [*page.game.verbs, Give, Check, Remove]
    entries = [
        (verb, purpose(verb), _address(page, verb, who))
        for verb in verbs
        if _is_about_someone(verb) == bool(who)
        and verb.verb not in _OWN_BUTTONS
        and may_use(page.viewer, verb)
        and verb.offered(page.play, character)
    ]
    return page.render("dialogs/menu.html", {"title": who or "The table", "entries": entries})


def submit(page: Page, values: Values) -> Outcome:
    return Outcome([read_form(page, values)])
