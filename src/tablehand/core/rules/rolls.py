"""Roll, offer, land: a roll is made, its roller may pay to change it, and then it takes effect."""

from collections.abc import Hashable, Mapping
from fractions import Fraction
from typing import Any, Generic, TypeVar

from tablehand.core.model.facts import Roll
from tablehand.core.model.records import Record
from tablehand.core.model.state import Marks
from tablehand.core.model.steps import Forecast, Question
from tablehand.core.play import AnyPlay

_P = TypeVar("_P", bound=AnyPlay, contravariant=True)
_Roll = TypeVar("_Roll")


class SuccessOdds(Forecast[_P], frozen=True):
    """The chance that the first roll to stand is a success."""

    names: tuple[str, ...]
    """Everyone whose numbers it depends on."""

    def outcomes(self, play: _P) -> Mapping[str, bool | int | Fraction]:
        return {"success": play.marks.success, "failure": not play.marks.success}

    def fixed(self, play: _P) -> bool:
        return play.marks.success is not None

    def reads(self) -> tuple[str, ...]:
        return self.names

    def shown(self) -> tuple[tuple[str, str], ...]:
        return (("success", ""),)


class Stakes(Record, Generic[_P, _Roll], frozen=True):
    """What a roll is for. Each game's `Purpose` adds its own hooks."""

    def land(self, play: _P, roll: _Roll) -> None:
        """What follows once the result stands."""

    def others(self) -> tuple[str, ...]:
        """Who else it concerns."""
        return ()

    def helps(self) -> str | None:
        """Who is to gain from it. Its offer closes on the default when they roll."""
        return None

    def harmless(self, roll: _Roll) -> bool:
        """Whether its offer closes on the default when the roller does something else."""
        return True

    def forecast(self, play: _P, actor: str) -> Forecast:
        return SuccessOdds((actor,))


class OpenRoll(Roll[_P], frozen=True):
    """A roll whose effects wait until it can no longer be changed."""

    def stakes(self) -> Stakes[_P, Any]:
        raise NotImplementedError

    def marked(self, marks: Any) -> Marks:
        """`marks`, with this roll's result."""
        raise NotImplementedError

    def land(self, play: _P) -> None:
        self.stakes().land(play, self)
        if play.marks.success is None:
            play.marks = self.marked(play.marks)


class SecondChance(Question[_P], frozen=True):
    """An offer to change a roll. With nothing to offer, the roll lands."""

    def open_roll(self) -> OpenRoll[_P]:
        raise NotImplementedError

    def about(self) -> Hashable:
        stakes = self.open_roll().stakes()
        return type(stakes), stakes.others()

    def lapse(self, play: _P) -> None:
        self.open_roll().land(play)

    def yields(self, play: _P) -> bool:
        roll = self.open_roll()
        return roll.stakes().harmless(roll)

    def helps(self) -> str | None:
        return self.open_roll().stakes().helps()

    def forecast(self, play: _P, option: str, choice: Any) -> Forecast:
        return self.open_roll().stakes().forecast(play, self.actor)
