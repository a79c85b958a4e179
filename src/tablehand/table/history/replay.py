"""Playing a script again on a past that has been corrected."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.chance.dice import Die
from tablehand.core.chance.sources import Repeated
from tablehand.core.game import AnyGame
from tablehand.core.language.line import Line
from tablehand.core.model.facts import Fact
from tablehand.core.model.state import State
from tablehand.core.model.steps import Pending, Question
from tablehand.core.play import HeldUp
from tablehand.core.refusal import Refusal
from tablehand.table.history.acts import ActBuilder, default_answer
from tablehand.table.history.log import Act
from tablehand.table.history.scripts import Cue, QuestionKey, ScriptedAct, key_of, spare_dice
from tablehand.table.viewing.viewers import THE_GM, Viewer


class Settled(Struct, frozen=True):
    """A question that a correction opened in the past, and how it was answered there."""

    actor: str
    prompt: str
    options: dict[str, str]
    """Each with its label."""
    chosen: str
    dice: tuple[Die, ...]
    facts: tuple[Fact, ...]


class Amendment(Struct, frozen=True):
    """The line that takes the place of one cue, and who gave it."""

    cue: Cue
    line: Line
    viewer: Viewer


class Replay:
    """Plays a script's parts in order. `answers` are the GM's, for the questions that it opens."""

    def __init__(
        self, game: AnyGame, state: State, script: Sequence[ScriptedAct], answers: Sequence[str]
    ) -> None:
        self.state = state
        self.settled: list[Settled] = []
        self._game = game
        self._answers = list(answers)
        self._to_come = Counter(cue.answers for part in script for cue in part.cues)
        self._unused: list[Cue] = []
        """Automatic answers whose question was not open in its turn, and may yet be."""

    def play(self, part: ScriptedAct, *, amendment: Amendment | None = None, settle: bool) -> Act:
        """With `settle`, no question stays open that the rest of the script does not expect."""
        act = part.act
        builder = ActBuilder(self._game, self.state, act.id)
        for cue in part.cues:
            self._to_come[cue.answers] -= 1
            if amendment and cue is amendment.cue:
                builder.move(amendment.line, amendment.viewer, Repeated(cue.draws))
            else:
                self._repeat(builder, act, cue)
        while True:
            asked = builder.play.questions()
            if automatic := [q for q in asked if self._is_automatic(builder, *q)]:
                self._answer_by_default(builder, act, *automatic[0])
            elif settle and (unexpected := self._unexpected(asked, part.left_open)):
                self._settle(builder, act, *unexpected)
            else:
                break
        new, self.state = builder.finish(act.author, act.time)
        return replace(new, amended=act.amended or amendment is not None)

    def _repeat(self, builder: ActBuilder, act: Act, cue: Cue) -> None:
        """A cue that is no longer legal is dropped, and it alone."""
        line = self._line_now(builder, cue)
        if line is None:
            self._unused += [cue] if cue.automatic else []
            return
        source = Repeated(cue.draws, spare_dice(act, cue.line))
        try:
            with builder.all_or_nothing():
                if cue.automatic:
                    builder.answer_for(line, source)
                else:
                    builder.move(line, THE_GM, source)
        except HeldUp as held:
            # A question that used to close by itself may now stand in the way. One that the
            # script goes on to answer keeps that answer and its dice.
            unanswered = [q for q in builder.play.questions() if not self._to_come[key_of(*q)]]
            waiting = [q for q in builder.play.questions() if q[0].id == held.pending.id]
            if asked := [q for q in waiting or unanswered if q in unanswered]:
                self._settle(builder, act, *asked[0])
                self._repeat(builder, act, cue)
        except Refusal:
            return

    def _line_now(self, builder: ActBuilder, cue: Cue) -> Line | None:
        """An answer is addressed to its own question, under whatever id that now has."""
        if cue.answers is None:
            return cue.line
        for pending, question in builder.play.questions():
            if key_of(pending, question) == cue.answers:
                if cue.on_default:
                    return default_answer(builder.play, pending, question)
                return cue.line.having({"id": pending.id})
        return None

    def _is_automatic(self, builder: ActBuilder, pending: Pending, question: Question) -> bool:
        return builder.is_automatic(question) and not self._to_come[key_of(pending, question)]

    def _unexpected(
        self, asked: list[tuple[Pending, Question]], left_open: Counter[QuestionKey]
    ) -> tuple[Pending, Question] | None:
        seen: Counter[QuestionKey] = Counter()
        for pending, question in asked:
            key = key_of(pending, question)
            seen[key] += 1
            if seen[key] > max(left_open[key], self._to_come[key]):
                return pending, question
        return None

    def _answer_by_default(
        self, builder: ActBuilder, act: Act, pending: Pending, question: Question
    ) -> None:
        answer = default_answer(builder.play, pending, question)
        builder.answer_for(answer, self._dice_for(act, pending, question))

    def _dice_for(self, act: Act, pending: Pending, question: Question) -> Repeated:
        key = key_of(pending, question)
        spare = spare_dice(act, (question.actor, pending.id))
        for cue in self._unused:
            if cue.answers == key:
                self._unused.remove(cue)
                return Repeated(cue.draws, spare)
        return Repeated((), spare)

    def _settle(self, builder: ActBuilder, act: Act, pending: Pending, question: Question) -> None:
        play = builder.play
        prompt = question.prompt(play)
        options = {option: question.label(play, option) for option in question.options(play)}
        option, _, faces = (self._answers.pop(0) if self._answers else "").partition(":")
        chosen = option or next(iter(options))
        answer = Line("choose", (question.actor, chosen), {"id": pending.id})
        if faces:
            answer = answer.having({"dice": faces.replace("/", ",")})
        first = len(play.facts)
        try:
            builder.answer_for(answer, self._dice_for(act, pending, question))
        except Refusal as refusal:
            raise refusal.at(f"Answer {len(self.settled) + 1}, for {question.actor}") from None
        dice = tuple(die for draw in builder.moves[-1].draws for die in draw.dice)
        facts = tuple(play.facts[first:])
        self.settled.append(Settled(question.actor, prompt, options, chosen, dice, facts))
