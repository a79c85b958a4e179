"""Past acts as a script to be played again: each roll with its own dice, each answer with its
own question.

The log keeps lines, and a line does not say which question it answered. So the acts are first
played once more as they were, to find out.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from random import Random

from msgspec import Struct

from tablehand.core.chance.sources import Chance, Draw, Repeated, Sampled
from tablehand.core.game import AnyGame
from tablehand.core.language.line import Line
from tablehand.core.model.state import State
from tablehand.core.model.steps import Pending, Question
from tablehand.core.refusal import Refusal
from tablehand.core.rules.answers import Choose, Settle
from tablehand.table.history.acts import ActBuilder, default_answer
from tablehand.table.history.log import Act, Move
from tablehand.table.language.permissions import permitted
from tablehand.table.viewing.viewers import THE_GM


class QuestionKey(Struct, frozen=True):
    """What makes a question the same one in two tellings of the past, where ids may differ."""

    origin: int
    kind: type[Question]
    actor: str
    about: Hashable


class Cue(Struct, frozen=True):
    """One move to make again."""

    line: Line
    draws: tuple[Draw, ...]
    answers: QuestionKey | None = None
    automatic: bool = False
    on_default: bool = False
    """The table took the question's default, which may now be another option."""


class ScriptedAct(Struct, frozen=True):
    """One act's share of the script."""

    act: Act
    cues: tuple[Cue, ...]
    left_open: Counter[QuestionKey]


def key_of(pending: Pending, question: Question) -> QuestionKey:
    origin = pending.origin or pending.serial[0]
    return QuestionKey(origin, type(question), question.actor, question.about())


def spare_dice(act: Act, purpose: object) -> Chance:
    """For dice that were never rolled. Seeded, so that what the GM confirms is what was shown."""
    return Sampled(Random(f"{act.time} {act.id} {purpose}"))


def script_of(game: AnyGame, state: State, acts: Sequence[Act]) -> list[ScriptedAct]:
    """`state` is the one that the first act began from."""
    script = []
    for act in acts:
        builder = ActBuilder(game, state, act.id)
        cues = tuple(cue for move in act.moves for cue in _cues(builder, act, move))
        left_open = Counter(key_of(*asked) for asked in builder.play.questions())
        script.append(ScriptedAct(act, cues, left_open))
        state = builder.play.state()
    return script


def _cues(builder: ActBuilder, act: Act, move: Move) -> Iterator[Cue]:
    """A move that today's rules refuse gives none."""
    line = move.line.without("dice", "cards")
    source = Repeated(move.draws, spare_dice(act, line))
    with suppress(Refusal), builder.all_or_nothing():
        play = builder.play
        verb = permitted(play, line, THE_GM).verb
        if isinstance(verb, Settle):
            while asked := verb.still_open(play):
                answer = default_answer(play, *asked[0])
                builder.answer_for(answer, source)
                draws = builder.moves[-1].draws
                yield Cue(answer, draws, key_of(*asked[0]), automatic=True, on_default=True)
            return
        key = None
        on_default = False
        if isinstance(verb, Choose):
            pending, question = verb.question(play)
            key = key_of(pending, question)
            on_default = move.automatic and verb.option == question.options(play)[0]
        builder.move(line, THE_GM, source)
        yield Cue(line, builder.moves[-1].draws, key, move.automatic, on_default)
