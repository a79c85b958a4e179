"""Dice as data: what a step asks for, and the exact weight of each way it can read."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from itertools import product
from math import prod

from msgspec import Struct

from tablehand.core.refusal import Refusal

Faces = tuple[int, ...]
Readings = tuple[Sequence[tuple[Faces, int]], int]
"""One throw that stands for each reading, with its weight; and the sum of the weights."""


class Die(Struct, frozen=True, omit_defaults=True):
    sides: int
    explodes: bool = False
    label: str = ""
    """What the dice pad calls it: `Wild Die`, or whose initiative it is."""
    zero_is_top: bool = False
    """Its top face is read as 0, and may be typed either way."""
    lowest: int = 1
    """The number on its lowest face, which is -1 on a Fate die."""

    def check(self, typed: int) -> int:
        """The face that `typed` stands for, if a real die could have shown it."""
        if typed == 0 and self.zero_is_top:
            return self.sides
        if typed < 1 or (typed > self.sides and not self.explodes):
            raise Refusal(
                "bad_dice", f"A d{self.sides} has no {typed}. Type 1 to {self.sides}, as it fell."
            )
        if self.explodes and typed % self.sides == 0:
            raise Refusal(
                "bad_dice",
                f"A d{self.sides} cannot stop on {typed}: it explodes. Roll it again and type "
                f"the sum, such as {typed + 1} if you roll a 1.",
            )
        return typed

    def same_as(self, other: "Die") -> bool:
        return self.sides == other.sides and self.explodes == other.explodes

    def weights(self, ceiling: int) -> tuple[list[tuple[int, int]], int]:
        """Each total with its weight, and their sum. One total stands for `ceiling` and above."""
        sides = self.sides
        if not self.explodes:
            return [(face, 1) for face in range(1, sides + 1)], sides
        top = max(ceiling, 1)
        top += top % sides == 0
        depth, rest = divmod(top - 1, sides)
        below = [(t, sides ** (depth - t // sides)) for t in range(1, top) if t % sides]
        return [*below, (top, sides - rest)], sides ** (depth + 1)

    def __str__(self) -> str:
        return f"{self.label} d{self.sides}".lstrip()


class Throw(Struct, frozen=True):
    """Dice thrown together. A subclass says which differences between throws matter."""

    dice: tuple[Die, ...]

    def read(self, faces: Faces) -> Hashable:
        """Equal for two throws only if everything that the odds count follows alike."""
        return faces

    def ceiling(self) -> int:
        """The total from which an exploding die reads the same however high it goes."""
        return 1

    def readings(self) -> Readings:
        """By plain enumeration. An override is a fast path, to be tested against this."""
        ceiling = self.ceiling()
        totals, sums = zip(*(die.weights(ceiling) for die in self.dice), strict=True)
        first: dict[Hashable, Faces] = {}
        weights: dict[Hashable, int] = {}
        for throw in product(*totals):
            faces, shares = zip(*throw, strict=True)
            reading = self.read(faces)
            first.setdefault(reading, faces)
            weights[reading] = weights.get(reading, 0) + prod(shares)
        return [(first[reading], weight) for reading, weight in weights.items()], prod(sums)


class CommonThrow(Throw, frozen=True):
    """One that the odds meet again and again, so its readings are kept."""

    def readings(self) -> Readings:
        return _readings(self)


_readings = lru_cache(maxsize=2048)(Throw.readings)
