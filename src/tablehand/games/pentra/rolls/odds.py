"""What the odds of a check count."""

from collections.abc import Mapping
from fractions import Fraction

from tablehand.core.rules.rolls import SuccessOdds
from tablehand.games.pentra.model.content import Play


class CheckOdds(SuccessOdds[Play], frozen=True):
    def outcomes(self, play: Play) -> Mapping[str, bool | int | Fraction]:
        return {**super().outcomes(play), "edge": play.marks.earned_edge}
