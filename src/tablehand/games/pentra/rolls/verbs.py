"""The `roll` verb: a check for its own sake."""

from typing import Annotated

from tablehand.core.language.fields import About
from tablehand.core.language.values import Text
from tablehand.core.model.steps import Forecast
from tablehand.core.rules.counters import CounterTitle, add_successes, counter_named
from tablehand.core.rules.rolls import SuccessOdds, WinOdds
from tablehand.games.pentra.model.character import Character
from tablehand.games.pentra.model.content import Play, traits_in
from tablehand.games.pentra.rolls.acting import Checking, TargetNumber
from tablehand.games.pentra.rolls.opposed import opponents, oppose, read_opponent
from tablehand.games.pentra.rolls.rolling import make_check, report, roll_check


def _traits(play: Play, character: Character | None) -> tuple[str, ...]:
    return traits_in(play).names


class RollCheck(Checking, frozen=True):
    """Check a skill, an attribute or a resistance."""

    verb = "roll"
    title = "Make a check"
    words = ("actor", "trait")

    trait: Annotated[str, Text(_traits)]
    tn: TargetNumber = None
    vs: Annotated[
        str | None,
        Text(opponents),
        About("Who opposes it, as NAME or NAME:TRAIT.", "Opposed by", toggle=True, ours=True),
    ] = None
    counter: CounterTitle = None

    def resolve(self, play: Play) -> None:
        trait = traits_in(play).look_up(self.trait)
        self.begin(play)
        counter = counter_named(play, self.counter)
        if self.vs is None:
            check = make_check(play, self.actor, trait, options=self, tn=self.tn)
            add_successes(play, counter, check.success)
            return
        opponent, theirs = read_opponent(play, self.actor, self.vs)
        check = roll_check(play, self.actor, trait, options=self, tn=self.tn, by_margin=True)
        report(play, check)
        oppose(play, check, opponent, theirs or trait, counter)

    def forecast(self, play: Play) -> Forecast:
        if self.vs is None:
            return super().forecast(play)
        opponent, _ = read_opponent(play, self.actor, self.vs)
        return WinOdds(SuccessOdds((self.actor,)), self.actor, opponent)
