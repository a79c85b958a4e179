"""Playing lines on a state, to make an act."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

from msgspec.structs import replace

from tablehand.core.chance.sources import Chance, Draw, Recorded, Sampled, Wanted
from tablehand.core.game import AnyGame
from tablehand.core.language.line import Line, line
from tablehand.core.model.facts import Working
from tablehand.core.model.state import State
from tablehand.core.model.steps import Pending, Question
from tablehand.core.model.verbs import Verb
from tablehand.core.play import AnyPlay, Play
from tablehand.core.refusal import Refusal
from tablehand.table.history.changes import difference
from tablehand.table.history.log import Act, Move
from tablehand.table.language.commands import keys_in_dice, verb_named
from tablehand.table.language.permissions import permitted
from tablehand.table.language.verbs import Help, Odds, Rewind
from tablehand.table.viewing.viewers import THE_GM, Viewer


def default_answer(play: AnyPlay, pending: Pending, question: Question) -> Line:
    return line("choose", question.actor, question.options(play)[0], id=pending.id)


class ActBuilder:
    """Plays lines on a state to build an act. It stores nothing, so it also serves for trials."""

    def __init__(self, game: AnyGame, state: State, seq: int) -> None:
        self._start = state
        self._play: AnyPlay = Play(game, state, Chance(), seq=seq, narrate=True)
        self._moves: list[Move] = []
        self._roll: int | None = None

    @property
    def play(self) -> AnyPlay:
        """As the moves so far have left it."""
        return self._play

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(self._moves)

    @property
    def reply(self) -> dict[str, Any]:
        return self._play.reply

    def move(self, typed: Line, viewer: Viewer, source: Chance, *, real: bool = False) -> None:
        """With `real`, the table rolls nothing: a refusal says which dice to type."""
        play = self._play
        if issubclass(verb_named(play.game, typed.verb), Rewind | Odds | Help):
            raise Refusal("syntax", f"{typed.verb} stands alone. Send it by itself.")
        command = permitted(play, typed, viewer)
        verb = command.verb
        may_key_in = viewer.is_gm or verb.by != "turn"
        real = real and verb.rolls and may_key_in and (viewer.is_gm or play.settings.typed_dice)
        dice = (command.dice or ()) if real else command.dice
        chance = play.chance = Recorded(source, dice, command.cards, insist=real)
        play.origin = play.seq
        first = len(play.facts)
        asked = play.pending
        try:
            play.perform(verb)
        except Wanted:
            if may_key_in:
                raise
            # The original refusal may name a hidden character.
            message = "That ends the round, and the GM begins the next. Tell them you are done."
            raise Refusal("forbidden", message) from None
        chance.finish()
        if self._outfits_a_newcomer(verb):
            del play.facts[first:]
        self._mark_real_dice(first, asked, real=self._is_real(typed, chance.draws, asked))
        rolls = [at for at in range(first, len(play.facts)) if play.facts[at].working]
        self._roll = rolls[-1] if rolls else self._roll
        self._moves.append(Move(typed, tuple(chance.draws), rolled=bool(rolls or chance.draws)))

    def _outfits_a_newcomer(self, verb: Verb) -> bool:
        """What someone brings to the table is no news, and a group's would fill the feed."""
        if not self._moves or verb.rolls or verb.deals:
            return False
        play = self._play
        name = next(iter(verb.subjects()), "")
        if name in self._start.characters or name not in play.characters:
            return False
        return any(own.verb == verb.verb for own in play.game.outfit(play, play.characters[name]))

    def _is_real(self, typed: Line, draws: list[Draw], asked: tuple[Pending, ...]) -> bool:
        """A move that throws nothing can only show again the roll of a question that it closed."""
        if throws := [draw for draw in draws if draw.dice]:
            return any(draw.real for draw in throws)
        closed = (pending for pending in asked if pending not in self._play.pending)
        return keys_in_dice(self._play.game, typed) or any(pending.real for pending in closed)

    def _mark_real_dice(self, first: int, asked: tuple[Pending, ...], *, real: bool) -> None:
        """On the move's facts, which begin at `first`, and on the questions that it opened."""

        def marked(working: Working | None) -> Working | None:
            return working and replace(working, keys=working.keys | {"real": real}, real=real)

        play = self._play
        play.facts[first:] = [
            replace(fact, working=marked(fact.working), veiled=marked(fact.veiled))
            for fact in play.facts[first:]
        ]
        if real:
            old = {pending.id for pending in asked}
            play.pending = tuple(p if p.id in old else replace(p, real=True) for p in play.pending)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If a move inside is refused, the act can go on as though it had not been tried."""
        before = self._play.snapshot()
        try:
            yield
        except Refusal:
            self._play = before
            raise

    def answer_for(self, answer: Line, source: Chance) -> None:
        """An answer that the table gives for someone. Its roll does not displace the reply's."""
        roll = self._roll
        self.move(answer, THE_GM, source)
        self._moves[-1] = replace(self._moves[-1], automatic=True)
        self._roll = self._roll if roll is None else roll

    def answer_automatically(self, source: Chance) -> None:
        while asked := next((q for q in self._play.questions() if self.is_automatic(q[1])), None):
            self.answer_for(default_answer(self._play, *asked), source)

    def is_automatic(self, question: Question) -> bool:
        play = self._play
        character = play.characters.get(question.actor)
        if character is None:
            return False
        if character.npc and play.settings.auto_npcs and question.automatic(play):
            return True
        return bool(character.auto) and len(question.options(play)) == 1

    def finish(self, author: str, time: float) -> tuple[Act, State]:
        play = self._play
        state = play.state()
        moves = tuple(self._moves)
        facts = tuple(play.facts)
        changes = difference(self._start, state)
        act = Act(
            id=play.seq,
            time=time,
            author=author,
            night=play.table.night,
            moves=moves,
            facts=facts,
            roll=self._roll,
            changes=changes,
        )
        return act, state


def state_after(game: AnyGame, state: State, lines: Iterable[Line]) -> State:
    """The state as it would be after the GM's `lines`. Their dice are the same every time."""
    builder = ActBuilder(game, state, 0)
    chance = Sampled(Random(0))
    for each in lines:
        builder.move(each, THE_GM, chance)
    return builder.finish(THE_GM.seat, 0)[1]
