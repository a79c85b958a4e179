"""What could come next in a line. Completion, help and forms all ask the verbs' declarations."""

import re
from typing import Any

from tablehand.core.language.fields import Field, fields_of
from tablehand.core.language.line import Line
from tablehand.core.language.values import Items, Name, OneOf, Switch, Text
from tablehand.core.model.state import Settings
from tablehand.core.model.verbs import Verb, option_fields, word_fields
from tablehand.core.names import find, fold
from tablehand.core.play import AnyPlay
from tablehand.core.refusal import Refusal
from tablehand.core.rules.answers import Choose
from tablehand.core.rules.sheets import Add, Set
from tablehand.core.rules.switches import Rule, Setting
from tablehand.table.language.commands import table_options
from tablehand.table.language.lines import split
from tablehand.table.language.verbs import verbs_of

_WORD = re.compile(r'(?:[^\s"]|"[^"]*"?)+')


def values_for(play: AnyPlay, field: Field, character: Any) -> list[str]:
    """The values worth offering, if they can be listed."""
    kind = field.kind
    if isinstance(kind, Switch):
        return ["yes", "no"]
    if isinstance(kind, OneOf):
        return list(kind.choices)
    if isinstance(kind, Name):
        seen = [one for name, one in play.characters.items() if play.sees(name)]
        groups = [one.group for one in seen if one.group and (kind.many or kind.group)]
        return [*(one.name for one in seen), *dict.fromkeys(groups), *kind.also]
    if isinstance(kind, Text | Items) and kind.suggest:
        return list(kind.suggest(play, character))
    return []


def options_of(play: AnyPlay, verb: type[Verb], character: Any) -> tuple[Field, ...]:
    """A verb's own options, with those that it leaves to the game."""
    open_ended: dict[type[Verb], Any] = {
        Rule: play.game.rules,
        Setting: Settings,
        Choose: play.game.choice,
    }
    more = fields_of(open_ended[verb]) if verb in open_ended else ()
    if verb in (Add, Set):
        more = tuple(play.game.fields(play, character))
    return (*option_fields(verb), *more)


def complete(play: AnyPlay, text: str) -> tuple[str, list[str]]:
    """The unfinished last word of `text`, and each way of finishing it."""
    typed = next((word[0] for word in _WORD.finditer(text) if word.end() == len(text)), "")
    try:
        before = split(text[: len(text) - len(typed)])
    except Refusal:
        return typed, []
    if before and fold(before[0]) in ("odds", "help"):
        before = before[1:]
    wanted = fold(typed.replace('"', ""))
    offers = _offers(play, before, wanted)
    return typed, [offer for offer in offers if fold(offer.replace('"', "")).startswith(wanted)]


def _offers(play: AnyPlay, before: list[str], typed: str) -> list[str]:
    verbs = verbs_of(play.game)
    if not before:
        return sorted(verbs)
    verb = verbs.get(fold(before[0]))
    if verb is None:
        return []
    words = [word for word in before[1:] if "=" not in word]
    actor = find(words[0], filter(play.sees, play.characters)) if words else None
    character = play.characters.get(actor or "")
    options = options_of(play, verb, character) + table_options(verb)
    key, equals, _ = typed.partition("=")
    if equals:
        return [
            _spelled(Line("", options={field.key: value}))
            for field in options
            if fold(field.key) == key
            for value in values_for(play, field, character)
        ]
    fields = word_fields(verb)
    open_ended = bool(fields) and verb.words[-1].startswith("*")
    field = fields[len(words)] if len(words) < len(fields) else fields[-1] if open_ended else None
    offers = [
        _spelled(Line("", (v,))) for v in (values_for(play, field, character) if field else ())
    ]
    if not (len(words) < len(fields) and fields[len(words)].required):
        offers += [_spelled(Line("", (option.key,))) + "=" for option in options]
    return offers


def _spelled(part: Line) -> str:
    return str(part).lstrip()
