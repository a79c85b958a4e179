"""Declarations read from a struct's annotations. Parsing, help and forms all derive from them."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import cycle
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin

from msgspec import NODEFAULT, Struct, structs

from tablehand.core.language.line import as_text
from tablehand.core.language.values import (
    Characters,
    Items,
    Kind,
    Mentioned,
    Name,
    Number,
    OneOf,
    Prose,
    Switch,
    Text,
    Who,
)
from tablehand.core.names import fold

_Value = TypeVar("_Value")

_PLAIN: dict[Any, Kind] = {bool: Switch(), int: Number(), str: Text(), tuple[str, ...]: Items()}


class About(Struct, frozen=True):
    """What people are told of a field. A character's field can be set only if it has one."""

    help: str = ""
    label: str = ""
    section: str = ""
    """The heading it stands under in a form."""
    toggle: bool = False
    """A circumstance, which a roll card offers wherever it changes the sum."""
    quick: bool = False
    """A switch used so often that an answer which takes it has a second button for it."""
    gm: bool = False
    """Only the GM may give it."""
    real: bool = False
    """It stands for real dice, so the setting `typed_dice` governs it."""
    ours: bool = False
    """Our reading or reconstruction, not the author's rule."""
    choices: tuple[tuple[str, str], ...] = ()
    """Each value in plain words."""
    draft: bool = False
    """A rule that its author has not finished."""
    verb: str = "set"
    """What a page's box sends, for a field whose change in play has more to it than `set` does."""


class Field(Struct, frozen=True):
    key: str
    kind: Kind
    about: About = About()
    default: Any = None
    attribute: str = ""
    required: bool = False

    @property
    def label(self) -> str:
        return self.about.label or self.key[:1].upper() + self.key[1:].replace("_", " ")

    def read(self, text: str, play: Characters | None = None) -> Any:
        """`play` is needed only to look up a character's name."""
        if isinstance(self.kind, Name) and play:
            return self.kind.look_up(play, text.split(",") if self.kind.many else [text])
        return self.kind.read(text, self.key)


def fields_of(struct: type[Any]) -> tuple[Field, ...]:
    """Every field of a kind that a line can spell."""
    return _fields_of(struct)  # type: ignore[arg-type]  # A class is hashable.


@cache
def _fields_of(struct: type[Struct]) -> tuple[Field, ...]:
    found = []
    for info in structs.fields(struct):
        bare, marks = _unwrap(info.type)
        kind = next((mark for mark in marks if isinstance(mark, Kind)), None) or _kind_of(bare)
        about = next((mark for mark in marks if isinstance(mark, About)), About())
        if kind:
            default = None if info.default is NODEFAULT else info.default
            found.append(Field(info.encode_name, kind, about, default, info.name, info.required))
    return tuple(found)


def settable(struct: type[Struct]) -> tuple[Field, ...]:
    return tuple(field for field in fields_of(struct) if field.about.help)


def read_fields(
    fields: Iterable[Field], texts: Mapping[str, str], play: Characters | None = None
) -> tuple[dict[str, Any], dict[str, str]]:
    """The values of the keys that name a field, by attribute, and the keys left over."""
    by_key = {fold(field.key): field for field in fields} if texts else {}
    values = {}
    rest = {}
    for key, text in texts.items():
        if field := by_key.get(fold(key)):
            values[field.attribute or field.key] = field.read(text, play)
        else:
            rest[key] = text
    return values, rest


def write_fields(value: Struct) -> dict[str, str]:
    """The texts that `read_fields` would read back as this value's settable fields."""
    texts = {}
    for field in settable(type(value)):
        text = as_text(getattr(value, field.attribute))
        texts[field.key] = text or ("none" if isinstance(field.kind, Prose) else "")
    return texts


def names_in(value: object) -> Iterator[str]:
    """Every character that a step, however nested, declares with `Who` or `Whom`."""
    if isinstance(value, tuple):
        for item in value:
            yield from names_in(item)
    elif isinstance(value, Struct):
        for attribute, is_name in _nesting(type(value)):
            held = getattr(value, attribute)
            if not is_name:
                yield from names_in(held)
            elif held:
                yield from (held,) if isinstance(held, str) else held


@cache
def _nesting(struct: type[Struct]) -> tuple[tuple[str, bool], ...]:
    kinds = {field.attribute: field.kind for field in fields_of(struct)}
    return tuple(
        (attribute, attribute in kinds)
        for attribute in struct.__struct_fields__
        if attribute not in kinds or isinstance(kinds[attribute], Name)
    )


def renamed(value: _Value, names: Mapping[str, str], hint: Any = Any) -> _Value:
    """`value` with a new name in each `Who`, `Whom` and `Mention`, however nested."""
    if not value or not isinstance(value, Struct | str | tuple | dict):
        return value
    bare, marks = _unwrap(hint)
    is_name = any(isinstance(mark, Name | Mentioned) for mark in marks)
    inner = (Who,) if is_name else tuple(arg for arg in get_args(bare) if arg is not ...) or (Any,)
    new: Any = value
    if isinstance(value, Struct):
        hints = _hints(type(value)).items()
        new = structs.replace(value, **{f: renamed(getattr(value, f), names, h) for f, h in hints})
    elif isinstance(value, str) and is_name:
        new = names.get(value, value)
    elif isinstance(value, tuple):
        new = tuple(renamed(item, names, own) for item, own in zip(value, cycle(inner)))
    elif isinstance(value, dict):
        new = {renamed(k, names, inner[0]): renamed(v, names, inner[-1]) for k, v in value.items()}
    return cast(_Value, new)


@cache
def _hints(struct: type[Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in structs.fields(struct)}


def _unwrap(hint: Any) -> tuple[Any, tuple[object, ...]]:
    """A type without its `Annotated` and `| None`, and its marks, the outermost first."""
    if get_origin(hint) is Annotated:
        bare, marks = _unwrap(hint.__origin__)
        return bare, (*reversed(hint.__metadata__), *marks)
    if get_origin(hint) in (Union, UnionType):
        members = [member for member in get_args(hint) if member is not NoneType]
        if len(members) == 1:
            return _unwrap(members[0])
    return hint, ()


def _kind_of(hint: Any) -> Kind | None:
    return OneOf(get_args(hint)) if get_origin(hint) is Literal else _PLAIN.get(hint)
