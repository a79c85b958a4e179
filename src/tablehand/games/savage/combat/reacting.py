"""A roll that something done to a character calls for."""

from typing import ClassVar

from tablehand.core.model.steps import Forecast
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.derived.traits import called
from tablehand.games.savage.rolls.odds import RollOdds
from tablehand.games.savage.rolls.rolling import RollQuestion


class Reaction(RollQuestion, frozen=True):
    """It is no action, so it uses no Support. The Incapacitated are not asked."""

    trait: ClassVar[str]

    def options(self, play: Play) -> tuple[str, ...]:
        return () if play.characters[self.actor].incapacitated else ("roll",)

    def label(self, play: Play, option: str) -> str:
        return f"Roll {called(play, self.trait)}"

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return RollOdds((self.actor,))
