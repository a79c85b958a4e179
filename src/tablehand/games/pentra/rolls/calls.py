"""A check that the GM calls for."""

from msgspec.structs import replace

from tablehand.core.model.steps import Forecast
from tablehand.core.rules.calls import CalledRoll, CallForRoll, post_result
from tablehand.games.pentra.model.character import Character
from tablehand.games.pentra.model.content import Play
from tablehand.games.pentra.rolls.acting import CHECK_OPTIONS, Choice
from tablehand.games.pentra.rolls.odds import CheckOdds
from tablehand.games.pentra.rolls.rolling import make_check


class Called(CalledRoll[Play], frozen=True):
    @classmethod
    def unable(cls, character: Character) -> str:
        return "" if character.up else character.state

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        options = replace(choice, mod=self.mod + choice.mod)
        check = make_check(play, name=self.actor, trait=self.trait, options=options, tn=choice.tn)
        post_result(play, self.call, check, total=check.total, success=check.success, final=True)

    def takes(self, option: str) -> tuple[str, ...]:
        return CHECK_OPTIONS

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return CheckOdds((self.actor,))


class CallCheck(CallForRoll[Play], frozen=True):
    """Ask those named, or else every hero, to make a check with their own dice and Edge."""

    question = Called
