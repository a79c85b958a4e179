"""Checking that a log tells one consistent story, and that a database is sound."""

from array import array
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from tablehand.core.game import AnyGame
from tablehand.core.model.state import State
from tablehand.core.refusal import Refusal
from tablehand.games import load_game
from tablehand.store import CampaignRecord, Store
from tablehand.table.history.changes import Change, Part, apply, decode_item, read_snapshot
from tablehand.table.history.log import UNREADABLE, Entry, Log, Place, decode_entry

_ALWAYS_THERE = ("table", "rules", "settings")


class DamagedLog(Exception):
    """What is wrong with a log, as a clause: `entry 7 is missing`."""


class LogChecker:
    """Reads a log from its start, and checks each entry against those before it."""

    def __init__(self, game: AnyGame) -> None:
        self.seq = 0
        self._game = game
        self._items: dict[tuple[Part, str], dict[str, Any]] = {}
        self._acts = array("L", [0])  # The number of acts in each entry.

    def read(self, bodies: Iterable[str | bytes]) -> None:
        for body in bodies:
            self.seq += 1
            try:
                entry = decode_entry(body)
            except UNREADABLE as error:
                raise DamagedLog(f"entry {self.seq} cannot be read ({error})") from None
            self._acts.append(len(entry.acts))
            if not self._in_place(entry):
                raise DamagedLog(f"entry {self.seq} is out of place")
            for change in entry.changes:
                self._apply(change)

    def state(self) -> State:
        whole = [Change(part, key, None, fields) for (part, key), fields in self._items.items()]
        try:
            if not all((part, "") in self._items for part in _ALWAYS_THERE):
                raise LookupError("it has no table")
            state = apply(self._game, self._game.empty(), whole)
            self._game.content_of(state.packs)
        except (*UNREADABLE, Refusal) as error:
            raise DamagedLog(f"the game as of entry {self.seq} cannot be read ({error})") from None
        return state

    def _in_place(self, entry: Entry) -> bool:
        """Whether the entry is well formed, and refers only to entries and acts that exist."""
        seq = self.seq
        standing = entry.standing
        first = self.seq == 1
        return (
            entry.seq == seq
            and (entry.kind == "create") == first
            and self._exists(standing.last, seq)
            and (entry.follows is None or self._exists(entry.follows, seq - 1))
            and all(
                other == 0 or 1 < other <= seq
                for other in (standing.undo, standing.redo, standing.retraction)
            )
            and (entry.kind in ("create", "command") or bool(entry.notice))
            and all(act.moves or first for act in entry.acts)
            and all(act.roll is None or 0 <= act.roll < len(act.facts) for act in entry.acts)
        )

    def _exists(self, place: Place | None, latest: int) -> bool:
        return place is not None and 0 < place[0] <= latest and 0 <= place[1] < self._acts[place[0]]

    def _apply(self, change: Change) -> None:
        place = change.part, change.key
        fields = self._items.get(place)
        if not self._starts_from(change, fields):
            what = f'{change.part} "{change.key}"' if change.key else change.part
            raise DamagedLog(f"entry {self.seq} does not follow from those before it, in {what}")
        if change.after is None:
            self._items.pop(place, None)
        else:
            self._items[place] = (fields or {}) | change.after

    def _starts_from(self, change: Change, fields: dict[str, Any] | None) -> bool:
        if fields is None or change.before is None:
            return fields is change.before
        claimed = fields | change.before
        if claimed == fields:
            return True
        # A field that was added to the game later is absent from the log, and means its default.
        with suppress(*UNREADABLE):
            one, other = (decode_item(self._game, change.part, f) for f in (fields, claimed))
            return bool(one == other)
        return False


def problems_in(store: Store) -> Iterator[str]:
    """Each thing that is wrong, in a sentence. Nothing is changed, and play may go on meanwhile."""
    yield from store.database.damage()
    for record in store.campaigns():
        try:
            _check(store, record)
        except DamagedLog as damage:
            yield f'In "{record.name}", {damage}.'
        except Refusal as refusal:
            yield f'"{record.name}" cannot be checked: {refusal}'


def _check(store: Store, record: CampaignRecord) -> None:
    game = load_game(record.game)
    log = Log(store, record.id)
    snapshot = store.snapshot(record.id)
    head = store.head(record.id)
    if missing := store.first_gap(record.id):
        raise DamagedLog(f"entry {missing} is missing")
    checker = LogChecker(game)
    if snapshot:
        seq, body = snapshot
        if seq > head:
            raise DamagedLog(f"entries {head + 1} to {seq} are missing")
        checker.read(log.bodies(1, seq))
        with suppress(*UNREADABLE):  # An unreadable snapshot is never used.
            if apply(game, game.empty(), read_snapshot(body)) != checker.state():
                raise DamagedLog(
                    f"the snapshot at entry {seq} differs from the log. "
                    "Export and restore the campaign, which uses the log alone"
                )
    checker.read(log.bodies(checker.seq + 1, head))
    checker.state()
