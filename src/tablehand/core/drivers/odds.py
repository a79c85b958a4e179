"""The odds driver: runs the rules once for every reading of every throw, with exact weights."""

from collections.abc import Mapping
from fractions import Fraction
from math import lcm
from operator import mul
from typing import Any

from msgspec import msgpack

from tablehand.core.chance.dice import Faces, Throw
from tablehand.core.chance.sources import Chance
from tablehand.core.language.fields import names_in
from tablehand.core.model.steps import Answer, Forecast, Question, Step, Wait
from tablehand.core.play import AnyPlay, Moment
from tablehand.core.refusal import Refusal

STEP_LIMIT = 200_000

_Branch = tuple[Moment, int, int]
"""Where a play stands, and the chance of that as a numerator and a denominator."""
_Script = tuple[tuple[Faces, ...], int, int]
"""The throws that a step is to be given, and their chance as a numerator and a denominator."""


def default(play: AnyPlay, question: Question, options: tuple[str, ...]) -> str:
    return options[0]


def exact_odds(
    play: AnyPlay, step: Step, forecast: Forecast, *, most_steps: int = STEP_LIMIT
) -> dict[str, Fraction]:
    """The mean of each outcome of `step`, with every question that it opens left on its default."""
    return _Walk(play, forecast, most_steps).odds(step)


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
            throws = self.throws
            out_of = self.out_of * whole
            for faces, weight in readings:
                if weight:
                    self.untried.append(((*throws, faces), self.weight * weight, out_of))
            self.throws, self.weight, self.out_of = self.untried.pop()
        self.used += 1
        return self.throws[self.used - 1]

    def card(self, deck: object, name: str) -> str:
        raise Refusal("bad_value", "There are no odds for a deal. Ask about a command that rolls.")


class _Walk:
    """Goes one throw deeper at a time, merging the branches that have come to the same state."""

    def __init__(self, play: AnyPlay, forecast: Forecast, most_steps: int) -> None:
        self.play = play
        self.forecast = forecast
        self.first_characters = play.characters
        self.first_table = play.table
        self.chance = play.chance = _Scripted()
        self.names: tuple[str, ...] = ()
        self.endings: dict[tuple[Any, ...], int] = {}
        """The weight of the branches that have ended, by what it is out of and their outcomes."""
        self.steps_left = most_steps
        play.policy = default
        play.narrate = False

    def odds(self, step: Step) -> dict[str, Fraction]:
        self.play.agenda = (step,)
        frontier = [(self.play.save(), 1, 1)]
        while frontier:
            deeper: dict[bytes, _Branch] = {}
            for branch in frontier:
                self.follow(branch, deeper)
            frontier = list(deeper.values())
        wholes, *outcomes = zip(*self.endings, strict=True)
        whole = lcm(*wholes)
        shares = [weight * (whole // ending[0]) for ending, weight in self.endings.items()]
        return {
            name: Fraction(sum(map(mul, shares, values)), whole)
            for name, values in zip(self.names, outcomes, strict=True)
        }

    def follow(self, branch: _Branch, deeper: dict[bytes, _Branch]) -> None:
        """Run on through the next step that throws, once for each reading."""
        play = self.play
        chance = self.chance
        moment, weight, out_of = branch
        play.restore(moment)
        chance.start(((), weight, out_of))
        while True:
            self.advance()
            if chance.used or not self.goes_on():
                break
            moment = play.save()
        while True:
            if self.goes_on() and not self.forecast.fixed(play):
                self.merge(deeper)
            else:
                self.end(self.forecast.outcomes(play))
            if not chance.untried:
                return
            play.restore(moment)
            chance.start(chance.untried.pop())
            self.advance()

    def advance(self) -> None:
        self.steps_left -= 1
        if self.steps_left < 0:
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
            named = set(names_in(tuple(ours)))
            pending, question = min(earlier, key=lambda asked: asked[1].actor not in named)
            options = question.options(play)
            play.withdraw(pending)
            first = Answer(question, options[0], play.game.no_choice) if options else question
            play.agenda = (first, *pending.then)
        return bool(play.agenda)

    def merge(self, deeper: dict[bytes, _Branch]) -> None:
        play = self.play
        first = self.first_characters
        weight = self.chance.weight
        out_of = self.chance.out_of
        changed = [now for name, now in play.characters.items() if now is not first.get(name)]
        table = None if play.table is self.first_table else play.table
        waiting = [(pending.step, pending.then) for pending in play.pending]
        key = msgpack.encode((changed, table, waiting, play.agenda, play.marks))
        if key in deeper:
            _, twin_weight, twin_out_of = deeper[key]
            whole = lcm(out_of, twin_out_of)
            weight = weight * (whole // out_of) + twin_weight * (whole // twin_out_of)
            out_of = whole
        deeper[key] = play.save(), weight, out_of

    def end(self, outcomes: Mapping[str, Any]) -> None:
        self.names = self.names or tuple(outcomes)
        ending = self.chance.out_of, *outcomes.values()
        self.endings[ending] = self.endings.get(ending, 0) + self.chance.weight
