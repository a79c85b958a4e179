"""The log: one entry a command, never changed or deleted.

An *act* is a command as the story tells it. Undo and amend add entries that leave some acts out
of the story or put others in their place, so the story is a chain of acts from the last entry back.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from msgspec import MsgspecError, Struct, json
from msgspec.structs import replace

from tablehand.core.chance.sources import Draw
from tablehand.core.language.line import Line
from tablehand.core.model.facts import Fact
from tablehand.core.names import fold
from tablehand.core.refusal import Refusal
from tablehand.store import Store
from tablehand.table.history.changes import Change

UNREADABLE = (MsgspecError, LookupError, TypeError, ValueError, RecursionError)
"""What decoding or applying a damaged entry can raise."""

_PAGE = 64
_BATCH = 2000
_ENTRIES_KEPT = 80
"""Enough for the feed of a live page."""

Place = tuple[int, int]
"""An entry's seq, and an act's index within it."""


class Move(Struct, frozen=True, omit_defaults=True):
    line: Line
    draws: tuple[Draw, ...] = ()
    rolled: bool = False
    automatic: bool = False
    """An answer that the table gave for someone."""


class Act(Struct, frozen=True, omit_defaults=True):
    id: int
    """The seq at which it first happened, which a correction keeps."""
    time: float
    author: str
    night: int
    moves: tuple[Move, ...]
    facts: tuple[Fact, ...] = ()
    roll: int | None = None
    """Which fact is the reply's `roll`."""
    changes: tuple[Change, ...] = ()
    amended: bool = False

    @property
    def verbs(self) -> list[str]:
        """Of its moves, in lower case: the log keeps them as they were typed."""
        return [fold(move.line.verb) for move in self.moves]


class Standing(Struct, frozen=True, array_like=True):
    """Where things stand after an entry."""

    last: Place | None = None
    """The story's last act."""
    undo: int = 0
    redo: int = 0
    """The entries that `undo` and `redo` would reverse, or 0."""
    retraction: int = 0
    """The latest entry in which a player took back or corrected something, or 0."""


class Entry(Struct, frozen=True, omit_defaults=True):
    seq: int
    time: float
    author: str
    kind: Literal["create", "command", "undo", "redo", "amend"]
    changes: tuple[Change, ...]
    standing: Standing
    acts: tuple[Act, ...] = ()
    follows: Place | None = None
    """The place of the act that comes before this entry's first act."""
    line: Line | None = None
    """An undo, redo or amend, as it was typed."""
    notice: tuple[Fact, ...] = ()
    """What it took back or put back."""
    retracted: Fact | None = None
    """For the GM's feed: what a player took back or corrected, as it first stood."""


class _Changes(Struct):
    changes: list[Change]


_DECODER = json.Decoder(Entry)
_CHANGES_DECODER = json.Decoder(_Changes)


@contextmanager
def reading_the_log() -> Iterator[None]:
    try:
        yield
    except UNREADABLE as error:
        raise Refusal(
            "storage",
            "This campaign's log is damaged, or is from a newer tablehand, and was left as it is. "
            "Run tablehand verify to see where.",
        ) from error


def encode_entry(entry: Entry) -> bytes:
    if entry.kind in ("create", "command"):
        # The entry and its only act have the same changes, so they are stored once.
        entry = replace(entry, acts=(replace(entry.acts[0], changes=()),))
    return json.encode(entry)


def decode_entry(body: str | bytes) -> Entry:
    entry = _DECODER.decode(body)
    if entry.kind in ("create", "command"):
        return replace(entry, acts=(replace(entry.acts[0], changes=entry.changes),))
    return entry


class Log:
    """Reads one campaign's entries, and caches the latest."""

    def __init__(self, store: Store, campaign: str) -> None:
        self._store = store
        self._campaign = campaign
        self._kept: dict[int, Entry] = {}
        self._newest = 0

    def keep(self, entry: Entry) -> None:
        """Cache the entry, if it is among the latest."""
        self._newest = max(self._newest, entry.seq)
        oldest = self._newest - _ENTRIES_KEPT
        if entry.seq > oldest:
            self._kept[entry.seq] = entry
        if len(self._kept) > _ENTRIES_KEPT * 1.2:
            self._kept = {seq: kept for seq, kept in self._kept.copy().items() if seq > oldest}

    def entry(self, seq: int) -> Entry:
        if kept := self._kept.get(seq):
            return kept
        with reading_the_log():
            return decode_entry(next(self.bodies(seq, seq)))

    def bodies(self, first: int, last: int) -> Iterator[str]:
        """Entries as they are stored, a batch at a time. A gap is a LookupError."""
        for start in range(first, last + 1, _BATCH):
            end = min(last, start + _BATCH - 1)
            batch = self._store.entries(self._campaign, start, end)
            if len(batch) != end - start + 1:
                raise LookupError(f"an entry from {start} to {end} is missing")
            yield from batch

    def changes(self, first: int, last: int) -> Iterator[Change]:
        for body in self.bodies(first, last):
            yield from _CHANGES_DECODER.decode(body).changes

    def story(self, place: Place | None) -> Iterator[tuple[Place, Act]]:
        """The acts that stand, from `place` back to the campaign's creation."""
        page: dict[int, str] = {}
        while place:
            seq, index = place
            entry = self._kept.get(seq)
            if entry is None:
                with reading_the_log():
                    if seq not in page:
                        first = max(1, seq - _PAGE)
                        page = dict(enumerate(self.bodies(first, seq), first))
                    entry = decode_entry(page[seq])
                self.keep(entry)
            for at in range(index, -1, -1):
                yield (seq, at), entry.acts[at]
            place = entry.follows

    def story_with_retractions(
        self, standing: Standing, start: Place | None = None
    ) -> Iterator[tuple[Place, Act]]:
        """The story, with a line for each thing that a player has retracted, where they did so.

        Such a line is an act with no moves, and has the place of the act before it.
        """
        seq = standing.retraction
        for place, act in self.story(start or standing.last):
            while seq > act.id:
                entry = self.entry(seq)
                if entry.retracted and place != start:
                    line = Act(seq, entry.time, entry.author, act.night, (), (entry.retracted,))
                    yield place, line
                seq = self.entry(seq - 1).standing.retraction
            yield place, act
