"""The kinds of value that a word, an option, a field or a switch can hold."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Annotated, Any, Protocol

from msgspec import Struct

from tablehand.core.names import find, fold, listed, new_name, unknown
from tablehand.core.refusal import Refusal

NUMBER_LIMIT = 1_000_000
TEXT_LIMIT = 20_000

Suggest = Callable[[Any, Any], Iterable[str]]
"""Given the play and the character concerned (or None), values worth offering."""

_NUMBER = re.compile(r"([-+−–]?)([0-9]+)")
_ITEM = re.compile(r"(?:\([^()]*\)|[^,])+")
_SWITCH = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


class Characters(Protocol):
    """Those whom a line may name."""

    @property
    def characters(self) -> Mapping[str, Any]: ...

    def sees(self, name: str) -> bool: ...

    def members(self, group: str) -> tuple[str, ...]: ...


class Kind(Struct, frozen=True):
    def read(self, text: str, key: str) -> Any:
        raise NotImplementedError


class Number(Kind, frozen=True):
    least: int = -NUMBER_LIMIT
    most: int = NUMBER_LIMIT

    def read(self, text: str, key: str) -> int:
        match = _NUMBER.fullmatch(text.strip())
        if match:
            digits = match[2].lstrip("0") or "0"
            if len(digits) > len(str(NUMBER_LIMIT)) or int(digits) > NUMBER_LIMIT:
                raise Refusal("too_large", f"{key} is past {NUMBER_LIMIT:,}. Use a smaller number.")
            number = int(digits) if match[1] in ("", "+") else -int(digits)
            if self.least <= number <= self.most:
                return number
        raise Refusal("bad_value", f'{key} cannot be "{text}". Use {self.wording()}.')

    def wording(self) -> str:
        if self.most < NUMBER_LIMIT:
            return f"a whole number from {self.least} to {self.most}"
        return "a whole number" + (f", {self.least} or more" if self.least > -NUMBER_LIMIT else "")


class Switch(Kind, frozen=True):
    def read(self, text: str, key: str) -> bool:
        value = _SWITCH.get(fold(text.strip()))
        if value is None:
            raise Refusal("bad_value", f'{key} cannot be "{text}". Use yes or no.')
        return value


class OneOf(Kind, frozen=True):
    choices: tuple[str, ...]
    spelling: Callable[[str], str] = fold

    def read(self, text: str, key: str) -> str:
        found = find(text.strip(), self.choices, self.spelling)
        if found is None:
            raise Refusal(
                "bad_value", f'{key} cannot be "{text}". Use {listed(self.choices, "or")}.'
            )
        return found


class Text(Kind, frozen=True):
    """A few words that the rules interpret: a trait, a weapon, a die."""

    suggest: Suggest | None = None

    def read(self, text: str, key: str) -> str:
        if not text.strip():
            raise Refusal("bad_value", f"{key} cannot be empty. Give it a value, or leave it out.")
        return new_name(text)


def _check_length(text: str, key: str) -> None:
    if len(text) > TEXT_LIMIT:
        raise Refusal("too_large", f"{key} has at most {TEXT_LIMIT:,} letters. Shorten it.")


class Prose(Kind, frozen=True):
    """Free text, which `none` clears."""

    def read(self, text: str, key: str) -> str:
        if not text.strip():
            raise Refusal("bad_value", f"{key} cannot be empty. To clear it, use {key}=none.")
        _check_length(text, key)
        return "" if fold(text) == "none" else text


class Items(Kind, frozen=True):
    """A list split at commas, but not at those in brackets: `pike (Str+d8, Reach 2)`."""

    suggest: Suggest | None = None

    def read(self, text: str, key: str) -> tuple[str, ...]:
        _check_length(text, key)
        items = (" ".join(item.split()) for item in _ITEM.findall(text))
        return () if fold(text.strip()) == "none" else tuple(filter(None, items))


class Name(Kind, frozen=True):
    """A character, looked up among those the speaker can see.

    With `many` it is a list, in which a group's name means its members. With `group`, a group's
    name is passed on as it is, as are the words in `also`.
    """

    many: bool = False
    group: bool = False
    also: tuple[str, ...] = ()

    def look_up(self, play: Characters, texts: list[str]) -> Any:
        if not self.many:
            return self.one(play, texts[0])[0]
        whole = _rejoined(play, texts)
        return tuple(name for text in whole if text.strip() for name in self.one(play, text))

    def one(self, play: Characters, text: str) -> tuple[str, ...]:
        if text in play.characters and play.sees(text):
            return (text,)
        typed = new_name(text)
        seen = [name for name in play.characters if play.sees(name)]
        if found := find(typed, [*seen, *self.also]):
            return (found,)
        groups = {play.characters[name].group: None for name in seen}
        known = [group for group in groups if group]
        group = find(typed, known)
        if group is None:
            raise unknown("character", typed, [*seen, *known, *self.also])
        members = tuple(filter(play.sees, play.members(group)))
        if self.many or self.group:
            return members if self.many else (group,)
        raise Refusal("unknown_name", f'{group} is a group. Name one of them: "{members[0]}".')


def _rejoined(play: Characters, texts: list[str]) -> Iterator[str]:
    """A list is split at commas, and a name may hold one: `Pell, the Younger`. The longest wins."""
    if len(texts) < 2:
        yield from texts
        return
    spans = {
        tuple(fold(part.strip()) for part in name.split(",")): name
        for one in play.characters.values()
        for name in (one.name, one.group)
        if name and "," in name and play.sees(one.name)
    }
    parts = [fold(text.strip()) for text in texts]
    at = 0
    while at < len(texts):
        span = max((s for s in spans if tuple(parts[at : at + len(s)]) == s), key=len, default=())
        yield spans.get(span, texts[at])
        at += len(span) or 1


Who = Annotated[str, Name()]
Whom = Annotated[tuple[str, ...], Name(many=True)]


class Mentioned:
    """Marks a character's name in a step that goes on even if they leave the table."""


Mention = Annotated[str, Mentioned()]
