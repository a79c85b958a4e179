"""Trait Ranks, Target Numbers and the 5x5 roll."""

from bisect import bisect_left
from collections.abc import Hashable

from tablehand.core.chance.dice import CommonThrow, Die, Faces
from tablehand.core.names import fold

RANKS = (
    *("Unskilled", "Novice", "Apprentice", "Journeyman", "Adept", "Expert", "Master"),
    *("Grand Master", "Elite", "World Class", "Legendary"),
)
TARGET_NUMBERS = (0, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20)
UNSKILLED = 0
NOVICE = 1
EXPERT = 5
LEGENDARY = 10
TWO_D5 = (Die(6, zero_is_top=True),) * 2

_SPELLINGS = {
    spelling: rank
    for rank, name in enumerate(RANKS)
    for spelling in (fold(name[:2]), fold(name).replace(" ", ""))
}


def rank_named(text: str) -> int | None:
    return _SPELLINGS.get(fold(text).replace(" ", ""))


def as_read(faces: Faces) -> Faces:
    """A 6 is read as 0 (D5 Roll)."""
    return faces[0] % 6, faces[1] % 6


def rank_needed(dice: Faces) -> int | None:
    """The lowest rank at which these dice succeed. Doubles fail at any (Doubles)."""
    first, second = dice
    return None if first == second else bisect_left(TARGET_NUMBERS, first * second)


class FiveByFiveThrow(CommonThrow, frozen=True):
    """Reads as Doubles, a success, a failure that the Karma held could turn, or a worse one."""

    rank: int
    karma: int
    opposed: bool
    """The total then matters too, as the higher of two successes wins."""

    def read(self, faces: Faces) -> Hashable:
        first, second = dice = as_read(faces)
        needed = rank_needed(dice)
        band = None if needed is None else bisect_left((self.rank, self.rank + self.karma), needed)
        return band, first * second if self.opposed else None
