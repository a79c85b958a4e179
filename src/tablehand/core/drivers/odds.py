"""The odds driver: runs the rules once for every reading of every throw, with exact weights."""

from collections.abc import Mapping
from fractions import Fraction
from math import lcm
from typing import Any

from msgspec import msgpack

from tablehand.core.chance.dice import Faces, Throw
from tablehand.core.chance.sources import Chance
from tablehand.core.model.state import Marks
from tablehand.core.model.steps import Answer, Forecast, Question, Step, Wait
from tablehand.core.play import AnyPlay
from tablehand.core.refusal import Refusal

STEP_LIMIT = 200_000

_Moment = tuple[dict[str, Any], Any, Any, Any, tuple[Step, ...], Marks]
_Script = tuple[tuple[Faces, ...], int, int]
"""The throws that a step is to be given, and their chance as a numerator and a denominator."""


def default(play: AnyPlay, question: Question, options: tuple[str, ...]) -> str:
    return options[0]


def exact_odds(play: AnyPlay, step: Step, forecast: Forecast) -> dict[str, Fraction]:
    """The mean of each outcome of `step`, with every question that it opens left on its default."""
    return _Walk(play, forecast).odds(step)


class _Scripted(Chance):
    """Gives a step the throws of a script. Past its end, takes one reading and notes the others."""

    branches = True

    def __init__(self) -> None:
        self.untried: list[_Script] = []
        self.start(((), 1, 1))

    def start(self, script: _Script) -> None:
        self.throws, self.weight, self.out_of = script
        self.used = 0

    def roll(self, throw: Throw) -> Faces:
        if self.used == len(self.throws):
            readings, whole = throw.readings()
            throws, weight, out_of = self.throws, self.weight, self.out_of * whole
            self.untried += [((*throws, f), weight * w, out_of) for f, w in readings if w]
            self.throws, self.weight, self.out_of = self.untried.pop()
        self.used += 1
        return self.throws[self.used - 1]

    def card(self, deck: object, name: str) -> str:
        raise Refusal("bad_value", "There are no odds for a deal. Ask about a command that rolls.")


class _Walk:
    """Goes one throw deeper at a time, merging the branches that have come to the same state."""

    def __init__(self, play: AnyPlay, forecast: Forecast) -> None:
        self.play = play
        self.forecast = forecast
        self.start = play.characters
        self.chance = play.chance = _Scripted()
        self.ended: dict[tuple[Any, ...], dict[int, int]] = {}
        self.names: tuple[str, ...] = ()
        self.steps = 0
        play.policy, play.narrate = default, False

    def odds(self, step: Step) -> dict[str, Fraction]:
        self.play.agenda = (step,)
        frontier = [(self.save(), 1, 1)]
        while frontier:
            deeper: dict[bytes, tuple[_Moment, int, int]] = {}
            for moment, weight, out_of in frontier:
                self.branch(moment, weight, out_of, deeper)
            frontier = list(deeper.values())
        whole = lcm(*(out_of for shares in self.ended.values() for out_of in shares))
        sums: list[Any] = [0] * len(self.names)
        for values, shares in self.ended.items():
            weight = sum(share * (whole // out_of) for out_of, share in shares.items())
            for place, value in enumerate(values):
                if value:
                    sums[place] += weight * value
        return {name: Fraction(total, whole) for name, total in zip(self.names, sums, strict=True)}

    def branch(
        self,
        moment: _Moment,
        weight: int,
        out_of: int,
        deeper: dict[bytes, tuple[_Moment, int, int]],
    ) -> None:
        """Run on from `moment` through the next step that throws, once for each reading."""
        play, chance = self.play, self.chance
        self.restore(moment)
        chance.start(((), weight, out_of))
        while True:
            self.advance()
            if chance.used or not self.goes_on():
                break
            moment = self.save()
        while True:
            if self.goes_on() and not self.forecast.fixed(play):
                self.merge(deeper)
            else:
                self.end(self.forecast.outcomes(play))
            if not chance.untried:
                return
            self.restore(moment)
            chance.start(chance.untried.pop())
            self.advance()

    def advance(self) -> None:
        self.steps += 1
        if self.steps > STEP_LIMIT:
            raise Refusal("too_large", "That has too many outcomes to count. Try fewer targets.")
        self.play.advance()

    def goes_on(self) -> bool:
        """Whether there is more to do, taking up a question of this action's if need be."""
        play = self.play
        if play.agenda or not play.pending:
            return bool(play.agenda)
        ours = [pending for pending in play.pending if pending.serial[0] == play.seq]
        for pending in ours:
            if not (isinstance(pending.step, Wait) and pending.step.waits(play)):
                play.withdraw(pending)
                play.agenda = (pending.step, *pending.then)
                return True
        if ours and (earlier := play.questions()):
            # This action waits on someone else's question, which is left on its default too.
            pending, question = earlier[0]
            options = question.options(play)
            play.withdraw(pending)
            first = Answer(question, options[0], play.game.no_choice) if options else question
            play.agenda = (first, *pending.then)
        return bool(play.agenda)

    def merge(self, deeper: dict[bytes, tuple[_Moment, int, int]]) -> None:
        play, start = self.play, self.start
        weight, out_of = self.chance.weight, self.chance.out_of
        changed = [now for name, now in play.characters.items() if now is not start.get(name)]
        waiting = [(pending.step, pending.then) for pending in play.pending]
        key = msgpack.encode((changed, play.table, waiting, play.agenda, play.marks))
        if twin := deeper.get(key):
            whole = lcm(out_of, twin[2])
            weight, out_of = weight * (whole // out_of) + twin[1] * (whole // twin[2]), whole
        deeper[key] = (self.save(), weight, out_of)

    def end(self, outcomes: Mapping[str, Any]) -> None:
        self.names = self.names or tuple(outcomes)
        shares = self.ended.setdefault(tuple(outcomes.values()), {})
        shares[self.chance.out_of] = shares.get(self.chance.out_of, 0) + self.chance.weight

    def save(self) -> _Moment:
        play = self.play
        return dict(play.characters), play.memo, play.table, play.pending, play.agenda, play.marks

    def restore(self, moment: _Moment) -> None:
        play = self.play
        characters, memo, play.table, play.pending, play.agenda, play.marks = moment
        play.store_all(characters)
        play.memo = memo
