"""Reading a line as one of a game's verbs."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from msgspec import Struct

from tablehand.core.chance.cards import read_card
from tablehand.core.game import AnyGame
from tablehand.core.language.fields import About, Field, fields_of, read_fields
from tablehand.core.language.line import Line
from tablehand.core.language.values import Items, Name, Number, Switch
from tablehand.core.model.verbs import Verb, option_fields, word_fields
from tablehand.core.names import fold, listed, nearest, unknown
from tablehand.core.play import AnyPlay
from tablehand.core.refusal import Refusal
from tablehand.core.rules.answers import Choose
from tablehand.table.language.verbs import verbs_of


class _Faces(Items, frozen=True):
    def read(self, text: str, key: str) -> tuple[Any, ...]:
        try:
            return tuple(Number().read(face, key) for face in super().read(text, key))
        except Refusal as refusal:
            if refusal.code == "too_large":
                raise
            raise Refusal("bad_dice", f'"{text}" is not dice. Type numbers: dice=5,3.') from None


class _Cards(Items, frozen=True):
    def read(self, text: str, key: str) -> tuple[str, ...]:
        return tuple(map(read_card, super().read(text, key)))


_FORCE = Field("force", Switch(), About("Allow what the rules forbid.", gm=True), default=False)
_SECRET = Field("secret", Switch(), About("Keep the roll from the players."), default=False)
_DICE = Field("dice", _Faces(), About("The faces of real dice; an exploding die's total."), None)
_CARDS = Field("cards", _Cards(), About("Real cards, in the order dealt: 2C,10H,RJ."), None)


class Command(Struct, frozen=True):
    """A verb, with the options that the table reads for it."""

    verb: Verb
    force: bool = False
    secret: bool = False
    dice: tuple[int, ...] | None = None
    cards: tuple[str, ...] | None = None


def verb_named(game: AnyGame, typed: str) -> type[Verb]:
    verb = verbs_of(game).get(fold(typed))
    if verb is None:
        raise unknown("command", typed, verbs_of(game), "unknown_verb")
    return verb


@cache
def table_options(verb: type[Verb]) -> tuple[Field, ...]:
    return (*([_DICE, _SECRET] if verb.rolls else []), *([_CARDS] if verb.deals else []), _FORCE)


@cache
def _required_options(verb: type[Verb]) -> tuple[Field, ...]:
    return tuple(field for field in option_fields(verb) if field.required)


@cache
def _options_by_key(verb: type[Verb]) -> dict[str, Field]:
    return {fold(field.key): field for field in option_fields(verb)}


def options_given(verb: type[Verb], keys: Iterable[str]) -> list[Field]:
    """Those of the verb's own options that these keys name. An attack has dozens more."""
    by_key = _options_by_key(verb)
    return [by_key[key] for key in map(fold, keys) if key in by_key]


def usage(verb: type[Verb]) -> str:
    words = []
    for word, field in zip(verb.words, word_fields(verb), strict=True):
        text = field.key.upper() + ("…" if word.startswith("*") else "")
        words.append(text if field.required else f"[{text}]")
    options = [f"{f.key}=…" if f.required else f"[{f.key}=]" for f in option_fields(verb)]
    rest = ["[key=value…]"] if "fields" in verb.__struct_fields__ else []
    return " ".join([verb.verb, *words, *options, *rest])


def read_command(play: AnyPlay, line: Line) -> Command:
    verb = verb_named(play.game, line.verb)
    table_values, texts = read_fields(table_options(verb), line.options)
    values = _read_words(play, verb, word_fields(verb), line.words)
    given, rest = read_fields(options_given(verb, texts), texts, play)
    if "fields" in verb.__struct_fields__:
        given["fields"] = rest
    elif rest:
        key = next(iter(rest))
        known = [field.key for field in option_fields(verb) + table_options(verb)]
        near = nearest(key, known)
        advice = f'Did you mean "{near}"?' if near else f"It takes {listed(known)}."
        raise Refusal("syntax", f'{verb.verb} has no option "{key}". {advice}')
    for field in _required_options(verb):
        if field.attribute not in given:
            raise Refusal("syntax", f"{verb.verb} needs {field.key}=. Type: {usage(verb)}")
    return Command(verb(**values, **given), **table_values)


def _read_words(
    play: AnyPlay, verb: type[Verb], fields: tuple[Field, ...], words: tuple[str, ...]
) -> dict[str, Any]:
    open_ended = bool(verb.words) and verb.words[-1].startswith("*")
    if len(words) > len(fields) and not open_ended:
        raise Refusal(
            "syntax",
            f'{verb.verb} does not expect "{words[len(fields)]}". Put quotes around a name with '
            f"a space in it, and type: {usage(verb)}",
        )
    if not all(map(str.strip, words)):
        raise Refusal("syntax", "A name cannot be empty. Type one.")
    values = {}
    for place, field in enumerate(fields):
        if place >= len(words):
            if field.required:
                raise Refusal("syntax", f"{field.key.upper()} is missing. Type: {usage(verb)}")
        elif open_ended and field is fields[-1]:
            glue = "," if isinstance(field.kind, Name | Items) else " "
            values[field.attribute] = field.read(glue.join(words[place:]), play)
        else:
            values[field.attribute] = field.read(words[place], play)
        if field.required and values[field.attribute] == ():
            raise Refusal("syntax", "A name cannot be empty. Type one.")
    return values


def keys_in_dice(game: AnyGame, line: Line) -> bool:
    """Whether a line gives real dice, or a total that stands for them."""
    totals = (field.key for field in fields_of(game.choice) if field.about.real)
    answers = verb_named(game, line.verb) is Choose
    return any(line.option(key) is not None for key in (_DICE.key, *(totals if answers else ())))
