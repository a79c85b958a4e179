"""What the odds count. The rules mark the first trait roll to stand."""

from tablehand.core.model.steps import Forecast
from tablehand.core.rules.rolls import SuccessOdds
from tablehand.games.savage.model.character import Play


class RollOdds(SuccessOdds[Play], frozen=True):
    def outcomes(self, play: Play) -> dict[str, bool]:
        marks = play.marks
        success = bool(marks.success)
        return {
            "success": success,
            "raise": marks.raised,
            "failure": not success,
            "crit": marks.crit,
        }


class RaiseOdds(RollOdds, frozen=True):
    """For a roll that has already succeeded."""

    def shown(self) -> tuple[tuple[str, str], ...]:
        return ("raise", "raise"), ("failure", "to lose it")


class HarmOdds(Forecast[Play], frozen=True):
    target: str
    wounds: int
    shaken: bool
    """The target's Wounds, and whether they were Shaken, before the attack."""
    others: tuple[str, ...]
    several: bool = False
    """There are other targets, whose fates need not be followed."""

    @classmethod
    def on(cls, play: Play, target: str, *others: str, several: bool = False) -> Forecast:
        before = play.characters[target]
        return cls(target, before.wounds, before.shaken, others, several)

    def outcomes(self, play: Play) -> dict[str, bool]:
        target = play.characters[self.target]
        up = not target.incapacitated
        wounded = up and target.wounds > self.wounds
        shaken = up and target.shaken and not (wounded or self.shaken)
        return {
            "unharmed": up and not (wounded or shaken),
            "shaken": shaken,
            "wounded": wounded,
            "incapacitated": not up,
        }

    def fixed(self, play: Play) -> bool:
        if play.characters[self.target].incapacitated:
            return True
        return self.several and not play.concerns(self.target)

    def reads(self) -> tuple[str, ...]:
        return self.target, *self.others

    def shown(self) -> tuple[tuple[str, str], ...]:
        return ("wounded", "wounded"), ("incapacitated", "down")


class SoakOdds(HarmOdds, frozen=True):
    def shown(self) -> tuple[tuple[str, str], ...]:
        return ("unharmed", "unharmed"), ("incapacitated", "down")


class AttackOdds(HarmOdds, frozen=True):
    def outcomes(self, play: Play) -> dict[str, bool]:
        marks = play.marks
        harm = super().outcomes(play)
        return {"hit": bool(marks.success), "raise": marks.raised, "crit": marks.crit, **harm}

    def fixed(self, play: Play) -> bool:
        return play.marks.success is not None and super().fixed(play)

    def shown(self) -> tuple[tuple[str, str], ...]:
        return ("hit", "hit"), ("incapacitated", "down")


class PointsOdds(Forecast[Play], frozen=True):
    """The Power Points that someone is left with, on average."""

    name: str

    def outcomes(self, play: Play) -> dict[str, int]:
        return {"pp": play.characters[self.name].pp}

    def reads(self) -> tuple[str, ...]:
        return (self.name,)
