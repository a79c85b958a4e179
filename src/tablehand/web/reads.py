"""Which parts of a state a piece of work reads, and which parts a command has changed."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct, defstruct
from msgspec.structs import asdict, astuple, replace

from tablehand.core.fields import names_in
from tablehand.core.state import State
from tablehand.core.steps import Pending

Read = tuple[str, str]
"""A character's name, or "" for the table, and one of its fields or else "pending"."""

_T = TypeVar("_T")
_READS: ContextVar[set[Read] | None] = ContextVar("reads", default=None)


def note(reads: Iterable[Read]) -> None:
    if (noted := _READS.get()) is not None:
        noted.update(reads)


def noting(work: Callable[..., _T], *given: object) -> tuple[_T, set[Read]]:
    """What the work gives, and all that it read of watched states."""
    reads: set[Read] = set()
    token = _READS.set(reads)
    try:
        return work(*given), reads
    finally:
        _READS.reset(token)
        note(reads)


def _watched_field(kind: type[Struct], field: str) -> property:
    stored = getattr(kind, field).__get__

    def read(self: Any) -> Any:
        if (noted := _READS.get()) is not None:
            noted.add((self.name, field))
        return stored(self)

    return property(read)


@cache
def _watched_kind(kind: type[Struct]) -> type[Struct]:
    """A subclass, so that the copies which the rules make as they go are watched too."""
    fields = kind.__struct_fields__
    watched = {field: _watched_field(kind, field) for field in fields if field != "name"}
    unnamed = {} if "name" in fields else {"name": ""}
    return defstruct(kind.__name__, (), bases=(kind,), namespace=watched | unnamed)


def _watched(value: Any) -> Any:
    kind: Any = type(value)
    return _watched_kind(kind)(**asdict(value))


class _WatchedPending(tuple[Pending, ...]):
    def __iter__(self) -> Iterator[Pending]:
        note([("", "pending")])
        return super().__iter__()

    def __len__(self) -> int:
        note([("", "pending")])
        return super().__len__()


def _changed(name: str, before: Any, after: Any) -> list[Read]:
    if before is after:
        return []
    fields = zip(after.__struct_fields__, astuple(before), astuple(after), strict=True)
    return [(name, field) for field, old, new in fields if old is not new and old != new]


class Watched:
    """`state` is a copy of `plain` that notes what is read of it."""

    def __init__(self, plain: State, earlier: "Watched | None") -> None:
        self.plain = plain
        characters = {
            name: earlier.state.characters[name]
            if earlier and earlier.plain.characters.get(name) is character
            else _watched(character)
            for name, character in plain.characters.items()
        }
        self.state: State = replace(
            plain,
            characters=characters,
            table=_watched(plain.table),
            pending=_WatchedPending(plain.pending),
        )
        self._naming = [(pending, frozenset(names_in(pending))) for pending in plain.pending]

    def about(self, names: Iterable[str]) -> State:
        """With only the questions that concern these characters, or those whom such ones name."""
        named = set(names)
        while further := [n for _, n in self._naming if not (n.isdisjoint(named) or n <= named)]:
            named.update(*further)
        note((name, "pending") for name in named)
        return replace(self.state, pending=tuple(p for p, names in self._naming if names & named))

    def is_like(self, other: "Watched") -> bool:
        """Whether all that is not watched is the same: who is here, and the rules in force."""
        one, two = self.plain, other.plain
        same = (one.rules, one.packs, one.settings) == (two.rules, two.packs, two.settings)
        return same and list(one.characters) == list(two.characters)

    def changes_from(self, other: "Watched") -> set[Read]:
        """`other` must be like this one."""
        changes = set(_changed("", other.plain.table, self.plain.table))
        for name, character in self.plain.characters.items():
            changes.update(_changed(name, other.plain.characters[name], character))
        for pending, names in self._naming + other._naming:
            if not (pending in self.plain.pending and pending in other.plain.pending):
                changes.update((name, "pending") for name in ("", *names))
        return changes
