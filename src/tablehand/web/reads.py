"""Which parts of a state a piece of work reads, and which parts a command has changed.

A part is a field of one character or of the table, or the open questions that affect them. A set
of parts is an int with a bit for each, since thousands are kept, joined and compared.
"""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from functools import cache, reduce
from operator import or_
from typing import Any, TypeVar

from msgspec import Struct, defstruct
from msgspec.structs import asdict, astuple, replace

from tablehand.core.language.fields import names_in
from tablehand.core.model.state import State
from tablehand.core.model.steps import Pending
from tablehand.core.names import GM

_T = TypeVar("_T")
_TABLE = ""
_MOST_BITS = 2048


class _Bits(dict[tuple[str, str], int]):
    """The bit of each name and field. In a crowd some share one, which only costs a redrawing."""

    def __missing__(self, part: tuple[str, str]) -> int:
        return self.setdefault(part, 1 << len(self) % _MOST_BITS)


class _Reader(Struct):
    bits: _Bits
    parts: int = 0


_READER: ContextVar[_Reader | None] = ContextVar("reader", default=None)


def note(parts: int) -> None:
    if reader := _READER.get():
        reader.parts |= parts


def _note_pending(name: str) -> None:
    if reader := _READER.get():
        reader.parts |= reader.bits[name, "pending"]


def _watched_field(kind: type[Struct], field: str) -> property:
    stored = getattr(kind, field).__get__

    def read(self: Any) -> Any:
        if reader := _READER.get():
            reader.parts |= reader.bits[self.name, field]
        return stored(self)

    return property(read)


@cache
def _watched_kind(kind: type[Struct]) -> type[Struct]:
    """A subclass, so that the copies which the rules make as they go are watched too."""
    fields = kind.__struct_fields__
    watched = {field: _watched_field(kind, field) for field in fields if field != "name"}
    unnamed = {} if "name" in fields else {"name": _TABLE}
    return defstruct(kind.__name__, (), bases=(kind,), namespace=watched | unnamed)


def _watched(value: Any) -> Any:
    kind: Any = type(value)
    return _watched_kind(kind)(**asdict(value))


class _WatchedPending(tuple[Pending, ...]):
    def __iter__(self) -> Iterator[Pending]:
        _note_pending(_TABLE)
        return super().__iter__()

    def __len__(self) -> int:
        _note_pending(_TABLE)
        return super().__len__()


def _changed(name: str, before: Any, after: Any) -> list[tuple[str, str]]:
    if before is after:
        return []
    fields = zip(after.__struct_fields__, astuple(before), astuple(after), strict=True)
    return [(name, field) for field, old, new in fields if old is not new and old != new]


def alike(one: State, other: State) -> bool:
    """Whether all that is not watched is the same: who is here, and the rules in force."""
    same = (one.rules, one.packs, one.settings) == (other.rules, other.packs, other.settings)
    return same and list(one.characters) == list(other.characters)


class Watched:
    """`state` is a copy of `plain` that notes what is read of it. An `earlier` one is `alike`."""

    def __init__(self, plain: State, earlier: "Watched | None") -> None:
        self.plain = plain
        characters = {
            name: earlier.state.characters[name]
            if earlier and earlier.plain.characters[name] is character
            else _watched(character)
            for name, character in plain.characters.items()
        }
        self.state: State = replace(
            plain,
            characters=characters,
            table=_watched(plain.table),
            pending=_WatchedPending(plain.pending),
        )
        self._bits: _Bits = earlier._bits if earlier else _Bits()
        self._pending = [(one, one.affects(), set(names_in(one))) for one in plain.pending]

    def reading(self, work: Callable[..., _T], *given: object) -> tuple[_T, int]:
        """What the work gives, and the parts that it read. Its caller has read them too."""
        reader = _Reader(self._bits)
        token = _READER.set(reader)
        try:
            return work(*given), reader.parts
        finally:
            _READER.reset(token)
            note(reader.parts)

    def about(self, words: Iterable[str]) -> State:
        """With only the questions that affect those named in `words`, or named by such ones."""
        named = {word for word in words if word in self.plain.characters or word == GM}
        while further := [n for _, affected, n in self._pending if affected & named and n - named]:
            named.update(*further)
        for name in named:
            _note_pending(name)
        pending = tuple(one for one, affected, _ in self._pending if affected & named)
        return replace(self.state, pending=pending)

    def changes_from(self, earlier: "Watched") -> int:
        """The parts that differ."""
        before, now = earlier.plain, self.plain
        changed = _changed(_TABLE, before.table, now.table)
        for name, character in now.characters.items():
            changed += _changed(name, before.characters[name], character)
        for pending, affected, _ in self._pending + earlier._pending:
            if not (pending in now.pending and pending in before.pending):
                changed += [(name, "pending") for name in (_TABLE, *affected)]
        return reduce(or_, (self._bits[part] for part in changed), 0)
