"""The `roll` verb: a check for its own sake."""

from typing import Annotated

from tablehand.core.language.values import Text
from tablehand.core.model.steps import Forecast
from tablehand.core.rules.counters import CounterTitle, add_successes, counter_named
from tablehand.games.pentra.model.character import Character
from tablehand.games.pentra.model.content import Play, traits_in
from tablehand.games.pentra.rolls.acting import Checking, TargetNumber
from tablehand.games.pentra.rolls.odds import CheckOdds
from tablehand.games.pentra.rolls.rolling import make_check


def _traits(play: Play, character: Character | None) -> tuple[str, ...]:
    return traits_in(play).names


class RollCheck(Checking, frozen=True):
    """Check a skill, an attribute or a resistance."""

    verb = "roll"
    title = "Make a check"
    words = ("actor", "trait")

    trait: Annotated[str, Text(_traits)]
    tn: TargetNumber = None
    counter: CounterTitle = None

    def resolve(self, play: Play) -> None:
        trait = traits_in(play).look_up(self.trait)
        self.begin(play)
        counter = counter_named(play, self.counter)
        check = make_check(play, name=self.actor, trait=trait, options=self, tn=self.tn)
        add_successes(play, counter, check.success)

    def forecast(self, play: Play) -> Forecast:
        return CheckOdds((self.actor,))
