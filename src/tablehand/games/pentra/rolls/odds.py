"""What the odds of a check count."""

from tablehand.core.model.steps import Forecast
from tablehand.games.pentra.model.content import Play


class CheckOdds(Forecast, frozen=True):
    actor: str

    def outcomes(self, play: Play) -> dict[str, bool]:
        success, edge = bool(play.marks["success"]), bool(play.marks["edge"])
        return {"success": success, "failure": not success, "edge": edge}

    def fixed(self, play: Play) -> bool:
        return "success" in play.marks

    def reads(self) -> tuple[str, ...]:
        return (self.actor,)

    def shown(self) -> tuple[tuple[str, str], ...]:
        return (("success", ""),)
