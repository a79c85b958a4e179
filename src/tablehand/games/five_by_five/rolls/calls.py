"""A Task Roll that the GM calls for. It costs no action and no Magic Points."""

from tablehand.core.model.facts import modifiers_of
from tablehand.core.model.steps import Forecast
from tablehand.core.rules.calls import CalledRoll, CallForRoll, post_result
from tablehand.games.five_by_five.model.character import Character, Choice, Play
from tablehand.games.five_by_five.rolls.acting import task_trait, trait_for, use_help
from tablehand.games.five_by_five.rolls.odds import TaskOdds
from tablehand.games.five_by_five.rolls.rolling import Purpose, TaskRoll, roll_trait


class CalledTask(Purpose, frozen=True):
    call: int

    def made(self, play: Play, roll: TaskRoll) -> None:
        post_result(play, self.call, roll, total=roll.total, success=roll.success, final=False)

    def land(self, play: Play, roll: TaskRoll) -> None:
        post_result(play, self.call, roll, total=roll.total, success=roll.success, final=True)


class Called(CalledRoll[Play], frozen=True):
    @classmethod
    def unable(cls, character: Character) -> str:
        return "down" if character.down else ""

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        helped = use_help(play, self.actor)
        character = play.characters[self.actor]
        trait, use = trait_for(character, self.trait)
        roll_trait(
            play,
            character=character,
            trait=trait,
            purpose=CalledTask(self.call),
            shifts=modifiers_of((self.mod + (choice.mod or 0), "circumstances")) + helped,
            called=self.trait,
            resisting=use == "resist",
        )

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return TaskOdds((self.actor,))


class CallTask(CallForRoll[Play], frozen=True):
    """Ask those named, or else every hero, to roll a task with their own dice and Karma."""

    question = Called

    def check_trait(self, play: Play, character: Character) -> None:
        task_trait(play, character, self.trait)
