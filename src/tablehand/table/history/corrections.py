"""Amending or taking back a recent act. Later acts are played again with their own dice."""

from contextlib import suppress
from itertools import islice
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.chance.sources import Chance, Repeated, Sampled
from tablehand.core.game import AnyGame
from tablehand.core.language.line import Line
from tablehand.core.language.values import Items, Name
from tablehand.core.model.state import State
from tablehand.core.model.verbs import word_fields
from tablehand.core.names import counted, fold
from tablehand.core.refusal import Refusal
from tablehand.table.history.acts import ActBuilder
from tablehand.table.history.changes import apply, difference, inverse
from tablehand.table.history.log import Act, Entry, Log, Move, Place, Standing
from tablehand.table.history.undo import headline, notice
from tablehand.table.language.commands import verb_named
from tablehand.table.language.verbs import Amend, Undo
from tablehand.table.viewing.viewers import THE_GM, Viewer

REACH = 200
"""How many acts back a correction can go."""


class Difference(Struct, frozen=True):
    """A later command that a correction would change. `after` is empty if it no longer applies."""

    entry: int
    before: str
    after: str


class Unconfirmed(Refusal):
    def __init__(self, differences: list[Difference]) -> None:
        super().__init__(
            "against_rules",
            f"{counted(len(differences), 'later command')} would come out differently. "
            "To go ahead, add confirm=yes.",
        )
        self.differences = differences


def amendable(act: Act) -> Move | None:
    """The move that `amend` runs again."""
    return next((m for m in reversed(act.moves) if m.rolled and not m.automatic), None)


class Correction:
    def __init__(self, game: AnyGame, campaign: str, log: Log, last: Entry, state: State) -> None:
        self._game = game
        self._campaign = campaign
        self._log = log
        self._last = last
        self._state = state

    def entry(
        self, verb: Amend | Undo, viewer: Viewer, line: Line, time: float
    ) -> tuple[Entry, State]:
        follows, (target, *later) = self._since(verb.entry)
        if not viewer.is_gm:
            self._check_player(verb, viewer, target, later)
        undone = inverse(change for act in (target, *later) for change in act.changes)
        state = apply(self._game, self._state, undone)
        acts = []
        differences = []
        if isinstance(verb, Amend):
            options = line.without("entry", "confirm").options
            amended, state = self._amend(target, options, viewer, state)
            acts.append(amended)
        for old in later:
            try:
                new, state = self._replay(old, state)
            except Refusal:
                differences.append(Difference(old.id, _told(old), ""))
                continue
            acts.append(new)
            if _told(new) != _told(old):
                differences.append(Difference(old.id, _told(old), _told(new)))
        if differences and not verb.confirm:
            raise Unconfirmed(differences)
        seq = self._last.seq + 1
        standing = Standing((seq, len(acts) - 1) if acts else follows, undo=seq)
        told = notice("Corrected" if isinstance(verb, Amend) else "Taken back", headline(target))
        changes = difference(self._state, state)
        return Entry(
            seq,
            time,
            author=viewer.seat,
            kind="amend",
            changes=changes,
            standing=standing,
            acts=tuple(acts),
            follows=follows,
            line=line,
            notice=(told,),
        ), state

    def _since(self, wanted: int | None) -> tuple[Place, list[Act]]:
        """The place before the act to correct, and the acts from it on."""
        acts: list[Act] = []
        for place, act in islice(self._log.story(self._last.standing.last), REACH + 1):
            if acts and wanted in (None, acts[-1].id):
                return place, acts[::-1]
            acts.append(act)
        if wanted is None:
            raise Refusal("bad_value", "There is no roll to amend yet. Make one first.")
        raise Refusal(
            "bad_value", f"Entry {wanted} is not among the last {REACH}. Set things right with set."
        )

    def _check_player(
        self, verb: Amend | Undo, viewer: Viewer, target: Act, later: list[Act]
    ) -> None:
        if later or {target.author, self._last.author} != {viewer.seat} or isinstance(verb, Undo):
            raise Refusal("forbidden", "You can correct only your own last command. Ask the GM.")
        keys = set(map(fold, verb.fields))
        by_table = any(not draw.real for move in target.moves for draw in move.draws)
        if by_table and keys & {"dice", "cards"}:
            raise Refusal("forbidden", "The table rolled those dice, so they stand. Ask the GM.")

    def _amend(
        self, act: Act, options: dict[str, str], viewer: Viewer, state: State
    ) -> tuple[Act, State]:
        rolled = amendable(act)
        if rolled is None:
            raise Refusal("bad_value", "That command rolled nothing to amend. Use undo instead.")
        if not options:
            raise Refusal("syntax", "Say what to change, such as: amend mod=+2.")
        builder = ActBuilder(self._game, state, act.id)
        for move in act.moves:
            if move is rolled:
                builder.move(self._revised(move.line, options), viewer, Repeated(move.draws))
            elif not move.automatic:
                self._repeat(builder, act, move)
        new, state = self._finish(builder, act)
        return replace(new, amended=True), state

    def _revised(self, line: Line, options: dict[str, str]) -> Line:
        """A key that names one of the verb's words replaces that word: `amend target=Orc`.

        `without=cover,light` drops options.
        """
        verb = verb_named(self._game, line.verb)
        words = list(line.words)
        given = Line(line.verb, options=options)
        dropped = Items().read(fold(given.option("without") or ""), "without")
        given = given.without("without")
        line = line.without(*dropped)
        for place, field in enumerate(word_fields(verb)):
            keys = (field.key, field.key.removesuffix("s"))
            text = next((text for key in keys if (text := given.option(key))), None)
            if text is not None and place <= len(words):
                many = isinstance(field.kind, Name) and verb.words[place].startswith("*")
                words[place : None if many else place + 1] = text.split(",") if many else [text]
                given = given.without(*keys)
        return replace(line.without("dice", "cards"), words=tuple(words)).having(given.options)

    def _replay(self, act: Act, state: State) -> tuple[Act, State]:
        # A correction can change a question's id, so fall back on its actor's oldest question.
        with suppress(Refusal):
            return self._replay_moves(act, state)
        moves = tuple(replace(move, line=move.line.without("id")) for move in act.moves)
        return self._replay_moves(replace(act, moves=moves), state)

    def _replay_moves(self, act: Act, state: State) -> tuple[Act, State]:
        builder = ActBuilder(self._game, state, act.id)
        for move in act.moves:
            if not move.automatic:
                self._repeat(builder, act, move)
        return self._finish(builder, act)

    def _repeat(self, builder: ActBuilder, act: Act, move: Move) -> None:
        line = move.line.without("dice", "cards") if move.draws else move.line
        builder.move(line, THE_GM, Repeated(move.draws, self._spare(act, line)))

    def _finish(self, builder: ActBuilder, act: Act) -> tuple[Act, State]:
        unused = [move for move in act.moves if move.automatic]

        def source_for(answer: Line) -> Chance:
            old = next((move for move in unused if move.line.words == answer.words), None)
            if old:
                unused.remove(old)
            return Repeated(old.draws if old else (), self._spare(act, answer))

        builder.answer_automatically(source_for)
        new, state = builder.finish(act.author, act.time)
        return replace(new, amended=act.amended), state

    def _spare(self, act: Act, line: Line) -> Chance:
        """Rolls any dice that the original did not. It is seeded, so previews are exact."""
        return Sampled(Random(f"{self._campaign} {act.id} {line.words} {line.option('id')}"))


def _told(act: Act) -> str:
    return " ".join(fact.text for fact in act.facts) or str(act.moves[0].line)
