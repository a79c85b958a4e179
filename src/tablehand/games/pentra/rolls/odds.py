"""What the odds of a check, and of a usage check, count."""

from collections.abc import Mapping
from fractions import Fraction

from tablehand.core.model.steps import Forecast
from tablehand.core.rules.rolls import SuccessOdds
from tablehand.games.pentra.model.content import Play
from tablehand.games.pentra.model.dice import LADDER, SIDES, Size


class CheckOdds(SuccessOdds[Play], frozen=True):
    def outcomes(self, play: Play) -> Mapping[str, bool | int | Fraction]:
        return {**super().outcomes(play), "edge": play.marks.earned_edge}


def expected_uses(size: Size, count: int) -> Fraction:
    """The mean number of checks until Empty, the last included."""
    sizes = LADDER[1 : LADDER.index(size) + 1]
    return sum((Fraction(SIDES[s], min(count, SIDES[s])) for s in sizes), Fraction())


class UsageOdds(Forecast[Play], frozen=True):
    actor: str
    uses: Fraction | None = None

    def outcomes(self, play: Play) -> dict[str, bool | Fraction]:
        held = play.marks.die_after == play.marks.die_before
        empty = play.marks.die_after == "empty"
        life = {} if self.uses is None else {"expected_uses": self.uses}
        return {"hold": held, "drop": not held, "empty": empty, **life}

    def fixed(self, play: Play) -> bool:
        return play.marks.die_after is not None

    def reads(self) -> tuple[str, ...]:
        return (self.actor,)

    def shown(self) -> tuple[tuple[str, str], ...]:
        return (("hold", "holds"),)


class DeathOdds(UsageOdds, frozen=True):
    def outcomes(self, play: Play) -> dict[str, bool | Fraction]:
        usual = super().outcomes(play)
        dead = play.characters[self.actor].dead
        return usual | {"scar": bool(usual["drop"]) and not dead, "dead": dead}

    def shown(self) -> tuple[tuple[str, str], ...]:
        return ("scar", "scar"), ("dead", "death")


class GrowthOdds(UsageOdds, frozen=True):
    def outcomes(self, play: Play) -> dict[str, bool | Fraction]:
        stayed = play.marks.die_after == play.marks.die_before
        return {"grow": not stayed, "stay": stayed}

    def shown(self) -> tuple[tuple[str, str], ...]:
        return (("grow", "grows"),)
