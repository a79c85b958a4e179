"""What the odds count. The rules mark the first roll made, and the first to stand."""

from typing import cast

from tablehand.core.model.steps import Forecast
from tablehand.games.five_by_five.model.character import Play


class RollOdds(Forecast, frozen=True):
    actor: str

    def outcomes(self, play: Play) -> dict[str, bool]:
        success = bool(play.marks["stood"])
        return {"success": success, "failure": not success}

    def fixed(self, play: Play) -> bool:
        return "stood" in play.marks

    def reads(self) -> tuple[str, ...]:
        return (self.actor,)

    def shown(self) -> tuple[tuple[str, str], ...]:
        return (("success", ""),)


class TaskOdds(RollOdds, frozen=True):
    def outcomes(self, play: Play) -> dict[str, bool]:
        success, doubles, affordable = cast(tuple[bool, bool, bool], play.marks["first"])
        return {
            "success": success,
            "failure": not success,
            "doubles": doubles,
            "success_with_karma": success or affordable,
        }

    def fixed(self, play: Play) -> bool:
        return "first" in play.marks


class HarmOdds(Forecast, frozen=True):
    attacker: str
    target: str
    wounds: int
    """The target's, before."""

    def outcomes(self, play: Play) -> dict[str, bool]:
        target = play.characters[self.target]
        gained = target.wounds - self.wounds
        return {
            "wound": gained >= 1,
            "two_wounds": gained >= 2,
            "shaken": target.shaken,
            "down": target.down,
        }

    def fixed(self, play: Play) -> bool:
        return not play.concerns(self.target)

    def reads(self) -> tuple[str, ...]:
        return self.attacker, self.target

    def shown(self) -> tuple[tuple[str, str], ...]:
        return ("wound", "wound"), ("down", "down")


class AttackOdds(HarmOdds, frozen=True):
    def outcomes(self, play: Play) -> dict[str, bool]:
        return {"hit": f"hit {self.target}" in play.marks} | super().outcomes(play)

    def shown(self) -> tuple[tuple[str, str], ...]:
        return ("hit", "hit"), ("down", "down")
