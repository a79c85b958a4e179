"""What the odds count. The rules mark the first roll made, and the first to stand."""

from tablehand.core.model.steps import Forecast
from tablehand.core.rules.rolls import SuccessOdds
from tablehand.games.five_by_five.model.character import Play


class TaskOdds(SuccessOdds[Play], frozen=True):
    def outcomes(self, play: Play) -> dict[str, bool]:
        first = play.marks.first
        assert first
        return {
            "success": first.success,
            "failure": not first.success,
            "doubles": first.doubles,
            "success_with_karma": first.success or first.karma_would_do,
        }

    def fixed(self, play: Play) -> bool:
        return play.marks.first is not None


class HarmOdds(Forecast[Play], frozen=True):
    attacker: str
    target: str
    wounds: int
    """The target's wounds before the attack."""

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
        return {"hit": self.target in play.marks.hit} | super().outcomes(play)

    def shown(self) -> tuple[tuple[str, str], ...]:
        return ("hit", "hit"), ("down", "down")


class ReactionOdds(HarmOdds, frozen=True):
    """Of a roll that the target makes against a blow."""

    def veiled(self) -> Forecast[Play]:
        """The harm depends on an NPC's numbers, but the target's own roll does not."""
        return SuccessOdds((self.target,))


class ResistOdds(ReactionOdds, frozen=True):
    def shown(self) -> tuple[tuple[str, str], ...]:
        return (("shaken", "Shaken"),)
