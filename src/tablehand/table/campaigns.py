"""A campaign in play: the one authority through which every command goes."""

import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from random import Random, SystemRandom

from msgspec import Struct, to_builtins

from tablehand.core.chance.sources import Chance, Sampled
from tablehand.core.language.line import Line
from tablehand.core.model.facts import Audience, Fact
from tablehand.core.model.state import State
from tablehand.core.model.verbs import Verb
from tablehand.core.play import Play
from tablehand.core.refusal import Refusal
from tablehand.core.rules.renaming import renamed_between
from tablehand.games import load_game
from tablehand.store import CampaignRecord, InDoubt, Store
from tablehand.store.pictures import PictureStore
from tablehand.store.seats import Seats
from tablehand.table.history.acts import ActBuilder
from tablehand.table.history.budgets import Budget
from tablehand.table.history.changes import Change, apply, pictures_in, read_snapshot, snapshot_of
from tablehand.table.history.corrections import Correction, Unconfirmed
from tablehand.table.history.log import (
    UNREADABLE,
    Act,
    Entry,
    Log,
    Place,
    Standing,
    encode_entry,
    reading_the_log,
)
from tablehand.table.history.receipts import read_receipt, write_receipt
from tablehand.table.history.results import Error, Result, result_of
from tablehand.table.history.undo import Direction, rewind
from tablehand.table.language.commands import verb_named
from tablehand.table.language.help import help_on
from tablehand.table.language.lines import check_line, read_line
from tablehand.table.language.odds import asked_about, odds_of
from tablehand.table.language.permissions import check_verb, permitted
from tablehand.table.language.verbs import Amend, Help, Odds, Redo, Rewind, Undo
from tablehand.table.replies import Reply
from tablehand.table.viewing.viewers import THE_GM, Viewer
from tablehand.table.viewing.views import View

SNAPSHOT_EVERY = 500
KEY_LIMIT = 200
_TELL_THE_GM = "The table is having trouble saving. Tell the GM, and look before you try again."


class Revision(Struct, frozen=True):
    """A state and the last entry that led to it, kept together so that they always agree."""

    state: State
    last: Entry


class _Decision(Struct, frozen=True):
    """What a command comes to, if it is run on `before`."""

    before: Revision
    result: Result
    refusal: Refusal | None = None
    made: Revision | None = None


class LiveCampaign:
    """Safe to share between threads, and with other processes on the same database."""

    def __init__(self, store: Store, record: CampaignRecord, seed: int | None = None) -> None:
        self.store = store
        self.id = record.id
        self.game = load_game(record.game)
        self.log = Log(store, record.id)
        self.pictures = PictureStore(store, record.id)
        self._chance = Sampled(SystemRandom() if seed is None else Random(seed))
        self._writer = threading.Lock()
        self._lock = threading.Lock()
        """Held only to move `present` on, so that a reader never waits for a command."""
        self.present = self._open()

    def _open(self) -> Revision:
        # The snapshot is read first, so that another writer cannot put it ahead of the head.
        snapshot = self.store.snapshot(self.id)
        head = self.store.head(self.id)
        if not head:
            raise Refusal("unknown_name", "This campaign has been deleted. Open another.")
        if snapshot and snapshot[0] <= head:
            seq, body = snapshot
            with suppress(*UNREADABLE):  # It is only a cache.
                changes = chain(read_snapshot(body), self.log.changes(seq + 1, head))
                return self._revision_at(head, self.game.empty(), changes)
        with reading_the_log():
            return self._revision_at(head, self.game.empty(), self.log.changes(1, head))

    def refresh(self) -> Revision:
        """Catch up with other writers."""
        with self._lock:
            state = self.present.state
            seq = self.present.last.seq
            head = self.store.head(self.id)
            if head > seq:
                with reading_the_log():
                    self.present = self._revision_at(head, state, self.log.changes(seq + 1, head))
            elif head < seq:  # Deleted, or the database has gone back to a backup.
                self.log = Log(self.store, self.id)
                self.present = self._open()
            return self.present

    def _revision_at(self, head: int, state: State, changes: Iterable[Change]) -> Revision:
        present = Revision(apply(self.game, state, changes), self.log.entry(head))
        self.log.keep(present.last)
        return present

    def story(self) -> Iterator[tuple[Place, Act]]:
        """The acts that stand, newest first."""
        return self.log.story(self.present.last.standing.last)

    def run(
        self,
        command: str | Sequence[Line],
        viewer: Viewer = THE_GM,
        *,
        key: str | None = None,
        real: bool = False,
    ) -> Reply:
        """Run a typed line, or several built ones as one step. It is stored before this returns.

        A `key` that this seat has used before is not run again. With `real`, the table draws no
        dice or cards for the lines, and a `Wanted` refusal says which to type.
        """
        try:
            lines = self._lines(command, key)
            if len(lines) == 1 and verb_named(self.game, lines[0].verb).changes_nothing:
                present = self.refresh()
                decision = _Decision(present, self._read_only(present.state, lines[0], viewer))
            else:
                with self._writer:
                    decision = self._write(lines, viewer, key, real=real)
        except Refusal as early:
            # A storage error may name files and hosts, which are not for players.
            private = early.code == "storage" and not viewer.is_gm
            refusal = Refusal("storage", _TELL_THE_GM) if private else early
            decision = _Decision(self.present, _refused(refusal), refusal)
        after = decision.made or decision.before
        return Reply(
            self.game,
            after.state,
            after.last.seq,
            viewer,
            result=decision.result,
            refusal=decision.refusal,
        )

    def reading_verb(self, command: str | Sequence[Line]) -> type[Verb] | None:
        """The command's verb, if it only reads and so need not wait for its turn."""
        with suppress(Refusal):
            if isinstance(command, str) or len(command) == 1:
                verb = verb_named(self.game, self._lines(command, None)[0].verb)
                return verb if verb.changes_nothing else None
        return None

    def _lines(self, command: str | Sequence[Line], key: str | None) -> list[Line]:
        if key is not None and (len(key) > KEY_LIMIT or not key.isprintable()):
            raise Refusal("bad_value", f"A key is at most {KEY_LIMIT} plain letters. Use another.")
        lines = [read_line(command)] if isinstance(command, str) else [*map(check_line, command)]
        if not lines:
            raise Refusal("syntax", "There is nothing to do. Choose something first.")
        return lines

    def _read_only(self, state: State, line: Line, viewer: Viewer) -> Result:
        verb = verb_named(self.game, line.verb)
        if verb is Help:
            text = help_on(View(self.game, state, viewer), *line.words[:1])
            return Result(facts=(Fact(text, Audience.TABLE),))
        if verb is Odds:
            check_verb(viewer, Odds)
            odds = odds_of(self.game, state, asked_about(line), viewer).outcomes
            return Result(keys={"odds": odds})
        builder = ActBuilder(self.game, state, 0)
        builder.move(line, viewer, Chance())
        return Result(facts=builder.finish(viewer.seat, 0)[0].facts, keys=builder.reply)

    def _write(
        self, lines: list[Line], viewer: Viewer, key: str | None, *, real: bool
    ) -> _Decision:
        """The rules run before the lock is taken, since on SQLite it is every campaign's lock."""
        if repeated := self._repeated(viewer, key):
            return repeated
        decision = self._attempt(self.refresh(), lines, viewer, real=real)
        try:
            with self.store.writing(self.id):
                if repeated := self._repeated(viewer, key):
                    return repeated
                present = self.refresh()
                if present is not decision.before:  # Another process got in first.
                    decision = self._attempt(present, lines, viewer, real=real)
                if decision.made:
                    self._append(decision.made)
                    if names := renamed_between(present.state, decision.made.state):
                        Seats(self.store, self.id).follow(names)
                if key:
                    entry = decision.made.last if decision.made else None
                    kept = write_receipt(decision.result, entry, decision.refusal)
                    self.store.keep_receipt(self.id, viewer.seat, key, kept)
        except InDoubt as doubt:
            if decision.made and not self._was_stored(decision.made.last, doubt):
                raise Refusal("storage", "The database did not save that. Try again.") from None
        with self._lock:
            # A reader may have found the new entry in the database already.
            if decision.made and self.present is decision.before:
                self.log.keep(decision.made.last)
                self.present = decision.made
        return decision

    def _repeated(self, viewer: Viewer, key: str | None) -> _Decision | None:
        """The first answer to this key, if it has been used."""
        receipt = self.store.receipt(self.id, viewer.seat, key) if key else None
        if receipt is None:
            return None
        present = self.refresh()
        result, refusal = read_receipt(self.log, receipt)
        return _Decision(present, result, refusal)

    def _attempt(
        self, present: Revision, lines: list[Line], viewer: Viewer, *, real: bool
    ) -> _Decision:
        try:
            made, result = self._decide(present, lines, viewer, real=real)
        except Refusal as refusal:
            if refusal.code == "storage":
                raise
            return _Decision(present, _refused(refusal), refusal)
        return _Decision(present, result, made=made)

    def _append(self, made: Revision) -> None:
        self.store.append(self.id, made.last.seq, encode_entry(made.last))
        if made.last.seq % SNAPSHOT_EVERY == 0:
            self.store.keep_snapshot(self.id, made.last.seq, snapshot_of(made.state))

    def _was_stored(self, entry: Entry, doubt: InDoubt) -> bool:
        """Whether a doubtful commit went through. Taking the write lock waits for it to end."""
        try:
            with self.store.writing(self.id):
                stored = self.store.entries(self.id, entry.seq, entry.seq)
        except Refusal:
            raise doubt from None
        return stored == [encode_entry(entry).decode()]

    def _decide(
        self, present: Revision, lines: list[Line], viewer: Viewer, *, real: bool
    ) -> tuple[Revision | None, Result]:
        if len(lines) == 1 and issubclass(verb_named(self.game, lines[0].verb), Rewind):
            return self._rewind(present, lines[0], viewer)
        seq = present.last.seq + 1
        now = time.time()
        builder = ActBuilder(self.game, present.state, seq)
        budget = Budget(self._chance, viewer)
        for place, line in enumerate(lines):
            if place:
                budget.check()
            builder.move(line, viewer, budget, real=real)
        builder.answer_automatically(self._chance)
        act, state = builder.finish(viewer.seat, now)
        self._check_pictures(act.changes)
        result = Result(facts=act.facts, roll=act.roll, keys=builder.reply)
        noted = any(fact.story == "note" for fact in act.facts)
        if not (act.changes or noted or any(move.rolled for move in act.moves)):
            return None, result
        standing = Standing((seq, 0), undo=seq, retraction=present.last.standing.retraction)
        follows = present.last.standing.last
        entry = Entry(
            seq,
            time=now,
            author=viewer.seat,
            kind="command",
            changes=act.changes,
            standing=standing,
            acts=(act,),
            follows=follows,
        )
        return Revision(state, entry), result

    def _check_pictures(self, changes: Iterable[Change]) -> None:
        if (named := pictures_in(changes)) and not named.issubset(self.pictures.ids()):
            message = "This campaign has no such picture. Upload it in the browser."
            raise Refusal("unknown_name", message)

    def _rewind(self, present: Revision, line: Line, viewer: Viewer) -> tuple[Revision, Result]:
        state = present.state
        last = present.last
        verb = permitted(Play(self.game, state, Chance()), line, viewer).verb
        if isinstance(verb, Amend) or (isinstance(verb, Undo) and verb.entry):
            correction = Correction(self.game, self.log, last, state)
            entry, state = correction.entry(verb, viewer, line, time.time())
        else:
            kind: Direction = "redo" if isinstance(verb, Redo) else "undo"
            entry = rewind(self.log, last, kind, viewer, line=line, time=time.time())
            with reading_the_log():
                state = apply(self.game, state, entry.changes)
        return Revision(state, entry), result_of(entry)


def _refused(refusal: Refusal) -> Result:
    keys = {}
    if isinstance(refusal, Unconfirmed):
        keys["differences"] = to_builtins(refusal.differences)
    return Result(Error(refusal.code, refusal.message), keys=keys)
