"""Hooks for what scenes, powers and Edges add to a turn or a blow.

They import combat and not the reverse, so the game supplies the object that has them.
"""

from typing import Literal, Protocol, cast

from tablehand.core.language.values import Mention, Who
from tablehand.core.model.records import Record
from tablehand.core.model.steps import Step
from tablehand.games.savage.model.character import Play

Cause = Literal["other", "melee", "ranged", "ram"]


class Impact(Record, frozen=True):
    """Damage that has reached its target's Toughness."""

    target: Who
    total: int = 0
    wounds: int = 0
    by: Mention | None = None
    cause: Cause = "other"
    tires: bool = False
    sears: bool = False
    """It is of a type that the target is weak to."""


class IfHurt(Step[Play], frozen=True):
    """It follows a blow, and counts only if that left its target worse off."""

    target: Who
    wounds: int
    shaken: bool
    """As they were before the blow."""

    def is_hurt(self, play: Play) -> bool:
        now = play.characters[self.target]
        return now.wounds > self.wounds or (now.shaken and not self.shaken)


class Sequels(Protocol):
    def turn_begins(self, play: Play, name: str) -> None: ...

    def turn_ends(self, play: Play, name: str) -> None: ...

    def vehicle_hit(self, play: Play, impact: Impact) -> None:
        """Takes the place of being Shaken and of Soaking."""

    def after(self, play: Play, impact: Impact) -> tuple[Step, ...]:
        """Asked before it lands: the steps that follow once it has."""

    def reprieve(self, play: Play, name: str) -> Step | None:
        """What takes the place of their death, if anything does."""

    def clock_moved(self, play: Play, name: str) -> None: ...


class _Game(Protocol):
    sequels: Sequels


def sequels(play: Play) -> Sequels:
    return cast(_Game, play.game).sequels
