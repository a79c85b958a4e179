"""A trait roll that the GM calls for. It is a `roll` in all but who starts it."""

from tablehand.core.model.steps import Forecast
from tablehand.core.rules.calls import CalledRoll, CallForRoll, post_result
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.derived.traits import skills_of
from tablehand.games.savage.rolls.acting import effort
from tablehand.games.savage.rolls.odds import RollOdds
from tablehand.games.savage.rolls.results import TraitRoll
from tablehand.games.savage.rolls.rolling import roll_trait
from tablehand.games.savage.rolls.toggles import toggled
from tablehand.games.savage.rolls.verbs import Task


class CalledTask(Task, frozen=True, kw_only=True):
    call: int

    def judged(self, play: Play, roll: TraitRoll) -> None:
        super().judged(play, roll)
        post_result(play, self.call, roll, total=roll.total, success=roll.success, final=False)

    def land(self, play: Play, roll: TraitRoll) -> None:
        post_result(play, self.call, roll, total=roll.total, success=roll.success, final=True)


class Called(CalledRoll[Play], frozen=True):
    def takes(self, option: str) -> tuple[str, ...]:
        return *super().takes(option), "using", "ignore"

    @classmethod
    def unable(cls, character: Character) -> str:
        if character.vehicle:
            return "a vehicle"
        if character.dead:
            return "dead"
        return "Incapacitated" if character.incapacitated else ""

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        play.take_help(self.actor)
        character = play.characters[self.actor]
        # The skill list may have changed since the call.
        trait = skills_of(play).find(self.trait) or self.trait
        modifiers = effort(play, character, trait, self.mod + choice.mod, actions=1)
        occasion = toggled(play, self.actor, choice.using, choice.ignore)
        roll_trait(play, character, trait, CalledTask(call=self.call), modifiers, occasion=occasion)

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return RollOdds((self.actor,))


class CallTrait(CallForRoll[Play], frozen=True):
    """Ask those named, or else every hero, to roll a trait with their own dice and Bennies."""

    question = Called
