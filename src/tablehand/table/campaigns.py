"""A campaign in play: the one authority through which every command goes."""

import threading
import time
from collections.abc import Iterator, Sequence
from random import Random, SystemRandom

from msgspec import Struct, json, to_builtins
from msgspec.structs import replace

from tablehand.core.chance import Chance, Sampled
from tablehand.core.facts import Audience, Fact
from tablehand.core.line import Line
from tablehand.core.play import Play
from tablehand.core.refusal import Refusal
from tablehand.core.state import State
from tablehand.games import load_game
from tablehand.store import CampaignRecord, Store
from tablehand.table.acts import Draft, permitted
from tablehand.table.changes import Change, apply, difference
from tablehand.table.commands import verb_named
from tablehand.table.corrections import Correction, Unconfirmed
from tablehand.table.help import help_on
from tablehand.table.lines import check_line, read_line
from tablehand.table.log import Act, Entry, Log, Place, Standing, decode_entry, encode_entry
from tablehand.table.odds import asked_about, odds_of, wording
from tablehand.table.permissions import check_verb
from tablehand.table.replies import Error, Reply, Result
from tablehand.table.rewinds import Direction, rewind
from tablehand.table.verbs import Amend, Help, Odds, Redo, Rewind, Undo
from tablehand.table.viewers import THE_GM, Viewer
from tablehand.table.views import View

SNAPSHOT_EVERY = 500
KEY_LIMIT = 200
_BATCH = 2000


class Present(Struct, frozen=True):
    """The state and the entry that left it so. Read it once, and the two agree."""

    state: State
    last: Entry


class _Changes(Struct):
    changes: list[Change]


class LiveCampaign:
    """Safe to share between threads, and with other processes on the same database."""

    def __init__(self, store: Store, record: CampaignRecord, seed: int | None = None) -> None:
        self.store = store
        self.id = record.id
        self.game = load_game(record.game)
        self.log = Log(store, record.id)
        self._chance = Sampled(SystemRandom() if seed is None else Random(seed))
        self._lock = threading.RLock()
        seq, body = store.snapshot(self.id) or (0, "[]")
        state = apply(self.game, self.game.empty(), json.decode(body, type=list[Change]))
        self.present = self._read_on(state, seq, store.head(self.id))

    def refresh(self) -> Present:
        """Catch up with other writers."""
        with self._lock:
            present, head = self.present, self.store.head(self.id)
            if head != present.last.seq:
                self.present = self._read_on(present.state, present.last.seq, head)
            return self.present

    def _read_on(self, state: State, seq: int, head: int) -> Present:
        if head < max(seq, 1):
            raise Refusal("unknown_name", "This campaign has been deleted. Open another.")
        decoder = json.Decoder(_Changes)
        changes = (
            change
            for first in range(seq + 1, head + 1, _BATCH)
            for body in self.store.entries(self.id, first, min(head, first + _BATCH - 1))
            for change in decoder.decode(body).changes
        )
        last = decode_entry(self.store.entries(self.id, head, head)[0])
        self.log.keep(last)
        return Present(apply(self.game, state, changes), last)

    def story(self, start: Place | None = None) -> Iterator[tuple[Place, Act]]:
        """The acts that stand, newest first."""
        return self.log.story(start or self.present.last.standing.last)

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
        refusal = None
        with self._lock:
            try:
                lines = self._lines(command, key)
                if len(lines) == 1 and verb_named(self.game, lines[0].verb).changes_nothing:
                    result = self._look(self.refresh().state, lines[0], viewer)
                else:
                    result, refusal = self._write(lines, viewer, key, real)
            except Refusal as early:
                result, refusal = _refused(early), early
            present = self.present
        return Reply(self.game, present.state, present.last.seq, viewer, result, refusal)

    def _lines(self, command: str | Sequence[Line], key: str | None) -> list[Line]:
        if key is not None and (len(key) > KEY_LIMIT or not key.isprintable()):
            raise Refusal("bad_value", f"A key is at most {KEY_LIMIT} plain letters. Use another.")
        lines = [read_line(command)] if isinstance(command, str) else [*map(check_line, command)]
        if not lines:
            raise Refusal("syntax", "There is nothing to do. Choose something first.")
        return lines

    def _look(self, state: State, line: Line, viewer: Viewer) -> Result:
        verb = verb_named(self.game, line.verb)
        if verb is Help:
            text = help_on(View(self.game, state, viewer), *line.words[:1])
            return Result(facts=(Fact(text, Audience.TABLE),))
        if verb is Odds:
            check_verb(viewer, Odds)
            odds = odds_of(self.game, state, asked_about(line), viewer).outcomes
            return Result(facts=(Fact(wording(odds), Audience.TABLE),), keys={"odds": odds})
        draft = Draft(self.game, state, 0)
        draft.move(line, viewer, Chance())
        return Result(facts=draft.finish(viewer.seat, 0)[0].facts, keys=draft.reply)

    def _write(
        self, lines: list[Line], viewer: Viewer, key: str | None, real: bool
    ) -> tuple[Result, Refusal | None]:
        store, made, refusal = self.store, None, None
        with store.writing(self.id):
            present = self.refresh()
            if key and (receipt := store.receipt(self.id, viewer.seat, key)):
                return json.decode(receipt, type=Result), None
            try:
                made, result = self._decide(present, lines, viewer, real)
            except Refusal as said:
                if said.code == "storage":
                    raise
                result, refusal = _refused(said), said
            if made:
                store.append(self.id, made.last.seq, encode_entry(made.last))
                if made.last.seq % SNAPSHOT_EVERY == 0:
                    whole = json.encode(difference(None, made.state))
                    store.keep_snapshot(self.id, made.last.seq, whole)
            if key:
                store.keep_receipt(self.id, viewer.seat, key, json.encode(result))
        if made:
            self.log.keep(made.last)
            self.present = made
        return result, refusal

    def _decide(
        self, present: Present, lines: list[Line], viewer: Viewer, real: bool
    ) -> tuple[Present | None, Result]:
        if len(lines) == 1 and issubclass(verb_named(self.game, lines[0].verb), Rewind):
            return self._rewind(present, lines[0], viewer)
        seq, now = present.last.seq + 1, time.time()
        draft = Draft(self.game, present.state, seq)
        for line in lines:
            draft.move(line, viewer, self._chance, real=real)
        draft.answer_automatically(lambda _: self._chance)
        act, state = draft.finish(viewer.seat, now)
        result = Result(None, act.facts, act.roll, draft.reply)
        if not (act.changes or any(move.rolled for move in act.moves)):
            return None, result
        standing, follows = Standing((seq, 0), undo=seq), present.last.standing.last
        entry = Entry(seq, now, viewer.seat, "command", act.changes, standing, (act,), follows)
        return Present(state, entry), result

    def _rewind(self, present: Present, line: Line, viewer: Viewer) -> tuple[Present, Result]:
        state, last = present.state, present.last
        verb = permitted(Play(self.game, state, Chance()), line, viewer).verb
        if isinstance(verb, Amend) or (isinstance(verb, Undo) and verb.entry):
            correction = Correction(self.game, self.id, self.log, last, state)
            entry, state = correction.entry(verb, viewer, line, time.time())
        else:
            kind: Direction = "redo" if isinstance(verb, Redo) else "undo"
            entry = rewind(self.log, last, kind, viewer, line, time.time())
            state = apply(self.game, state, entry.changes)
        result = Result(facts=entry.notice)
        if isinstance(verb, Amend):
            result = replace(result, facts=entry.acts[0].facts, roll=entry.acts[0].roll)
        return Present(state, entry), result


def _refused(refusal: Refusal) -> Result:
    keys = {}
    if isinstance(refusal, Unconfirmed):
        keys["differences"] = to_builtins(refusal.differences)
    return Result(Error(refusal.code, refusal.message), keys=keys)
