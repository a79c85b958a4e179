"""Keeping what was worked out from a state for as long as all that it read stays the same."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from msgspec import Struct

from tablehand.core.model.state import State
from tablehand.web.reads import Watched, alike, note

_T = TypeVar("_T")


class _Memo(Struct):
    given: tuple[Any, ...]
    reads: int
    value: Any
    true_of: Watched


class Memory:
    """One campaign's, at one state. Threads may share it: at worst two do the same work."""

    def __init__(self, state: State, earlier: "Memory | None" = None) -> None:
        if earlier and not alike(state, earlier.watched.plain):
            earlier = None
        self.watched: Watched = Watched(state, earlier.watched if earlier else None)
        self._slots: dict[Hashable, tuple[_Memo, ...]] = earlier._slots if earlier else {}
        self._changes = {self.watched: 0}

    def recall(self, slot: Hashable, work: Callable[..., _T], source: object, *given: object) -> _T:
        """`work(source, *given)`, where `source` leads only to the watched state.

        A slot keeps two values, since a question that closes leaves much as it was before.
        """
        memos, memo = self._slots.get(slot, ()), self.find(slot, given)
        if memo:
            note(memo.reads)
            memo.true_of = self.watched
        else:
            fresh, reads = self.watched.reading(work, source, *given)
            memo = _Memo(given, reads, fresh, self.watched)
        if not memos or memo is not memos[0]:
            self._slots[slot] = (memo, *memos[:1])
        value: _T = memo.value
        return value

    def find(self, slot: Hashable, given: tuple[Any, ...]) -> _Memo | None:
        for memo in self._slots.get(slot, ()):
            if memo.given == given and not memo.reads & self._changes_from(memo.true_of):
                return memo
        return None

    def _changes_from(self, earlier: Watched) -> int:
        if earlier not in self._changes:
            self._changes[earlier] = self.watched.changes_from(earlier)
        return self._changes[earlier]
