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
        return {"success": bool(play.marks.success), "failure": not play.marks.success}

    def fixed(self, play: _P) -> bool:
        return play.marks.success is not None

    def reads(self) -> tuple[str, ...]:
        return self.names

    def shown(self) -> tuple[tuple[str, str], ...]:
        return (("success", ""),)


class Unlabelled(Forecast[_P], frozen=True):
    """Odds that would mislead on a button, as they leave out what decides the matter."""

    odds: Forecast[_P]

    def outcomes(self, play: _P) -> Mapping[str, bool | int | Fraction]:
        return self.odds.outcomes(play)

    def fixed(self, play: _P) -> bool:
        return self.odds.fixed(play)

    def reads(self) -> tuple[str, ...]:
        return self.odds.reads()

    def veiled(self) -> Forecast[_P]:
        return Unlabelled(self.odds.veiled())


class WinOdds(Forecast[_P], frozen=True):
    """The odds of one side's roll, and the chance that it wins against the other's."""

    own: Forecast[_P]
    actor: str
    opponent: str

    def outcomes(self, play: _P) -> Mapping[str, bool | int | Fraction]:
        return {"win": play.marks.winner == self.actor, **self.own.outcomes(play)}

    def fixed(self, play: _P) -> bool:
        return play.marks.winner is not None

    def reads(self) -> tuple[str, ...]:
        return *self.own.reads(), self.opponent

    def shown(self) -> tuple[tuple[str, str], ...]:
        return (("win", "to win"),)

    def veiled(self) -> Forecast[_P]:
        return Unlabelled(self.own)


def with_win(own: Forecast[_P], actor: str, opponent: str | None) -> Forecast[_P]:
    return WinOdds(own, actor, opponent) if opponent else own


class Stakes(Record, Generic[_P, _Roll], frozen=True):
    """What a roll is for. Each game's `Purpose` adds its own hooks."""

    def land(self, play: _P, roll: _Roll) -> None:
        """What follows once the result stands."""

    def others(self) -> tuple[str, ...]:
        """Who else it concerns."""
        return ()

    def opposed_by(self) -> str | None:
        """Whose roll it is held against."""
        return None

    def helps(self, name: str) -> bool:
        """Whether they are to gain from it. Its offer closes on the default when they roll."""
        return False

    def harmless(self, roll: _Roll) -> bool:
        """Whether its offer closes on the default when the roller does something else."""
        return True

    def forecast(self, play: _P, actor: str) -> Forecast:
        return with_win(SuccessOdds((actor,)), actor, self.opposed_by())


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

    def helps(self, name: str) -> bool:
        return self.open_roll().stakes().helps(name)

    def forecast(self, play: _P, option: str, choice: Any) -> Forecast:
        return self.open_roll().stakes().forecast(play, self.actor)
