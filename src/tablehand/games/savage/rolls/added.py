"""Dice that are added to a trait roll's total, as Conviction's is."""

from bisect import bisect_right
from collections.abc import Hashable, Iterable
from math import lcm

from msgspec.structs import replace

from tablehand.core.chance.dice import Faces, Readings, Throw
from tablehand.games.savage.rolls.readings import Summed, kept, many_ones
from tablehand.games.savage.rolls.results import TraitThrow


class _EachSum(Summed, frozen=True):
    top: int

    def cuts(self) -> Iterable[int]:
        return range(1, self.top + 1)


class AddedThrow(Throw, frozen=True):
    """The dice of `own`, and then those that are added."""

    own: TraitThrow

    def read(self, faces: Faces) -> Hashable:
        return self._read(faces, self.own.cuts())

    def _read(self, faces: Faces, cuts: list[list[int]]) -> Hashable:
        own = faces[: len(self.own.dice)]
        added = sum(faces[len(own) :])
        totals = (face + added for face in kept(own, wild=self.own.wild))
        return many_ones(own, wild=self.own.wild), *map(bisect_right, cuts, totals)

    def ceiling(self) -> int:
        return self.own.ceiling()

    def readings(self) -> Readings:
        """Each sum of the added dice makes it a plain throw with a larger bonus."""
        own = self.own
        cuts = own.cuts()
        sums, out_of = _EachSum(self.dice[len(own.dice) :], self.ceiling()).readings()
        parts = [
            (added, share, *replace(own, extra=own.extra + sum(added)).readings())
            for added, share in sums
            if share
        ]
        whole = lcm(*(part[-1] for part in parts))
        found: dict[Hashable, tuple[Faces, int]] = {}
        for added, share, readings, its_whole in parts:
            for faces, weight in readings:
                reading = self._read(faces + added, cuts)
                first, so_far = found.get(reading, (faces + added, 0))
                found[reading] = first, so_far + share * weight * (whole // its_whole)
        return list(found.values()), whole * out_of
