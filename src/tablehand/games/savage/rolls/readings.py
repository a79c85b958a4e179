"""The exact weight of each way that trait dice and damage dice can read."""

from bisect import bisect_right
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise, product, repeat
from math import ceil, log, prod
from operator import add, floordiv, mul, sub

from tablehand.core.chance.dice import Die, Faces, Readings, Throw
from tablehand.core.refusal import Refusal

_DEEPEST = 1200
_THROWS_KEPT = 32
_Cuts = tuple[tuple[int, ...], ...]
_MOST_THROWS = 4**6
_RAREST = 2_000_000
"""A trait die and a Wild Die together go past one chance in this many once in a million throws."""


def many_ones(faces: Faces, *, wild: bool) -> bool:
    """More than half the dice show 1, the Wild Die among them."""
    return 1 in faces and 2 * faces.count(1) > len(faces) and (faces[-1] == 1 or not wild)


def kept(faces: Faces, *, wild: bool) -> Faces:
    """The Wild Die replaces the lowest trait die (the first, if tied) when it is higher."""
    if not wild:
        return faces
    own = faces[:-1]
    lowest = min(own)
    if faces[-1] <= lowest:
        return own
    place = own.index(lowest)
    return (*own[:place], faces[-1], *own[place + 1 :])


def out_of_reach(die: Die) -> int:
    """A total so rare that the odds of an opposed roll count all higher ones as the same."""
    return ceil(log(_RAREST, die.sides)) * die.sides + 1


def _within_reach(ceiling: int) -> int:
    if ceiling > _DEEPEST:
        raise Refusal("too_large", "That target is too far off to count. Try a smaller number.")
    return ceiling


class _Tails:
    """For an exploding die, the weight of reaching each total up to `ceiling`."""

    def __init__(self, sides: int, ceiling: int) -> None:
        self.sides = sides
        self.depth = (ceiling - 1) // sides
        self.whole: int = sides ** (self.depth + 1)

    def reach(self, total: int) -> int:
        aces, rest = divmod(total - 1, self.sides)
        weight: int = (self.sides - rest) * self.sides ** (self.depth - aces)
        return weight

    def bands(self, starts: Iterable[int]) -> list[tuple[int, int]]:
        """Each start, with the weight of the totals from it to the next. The last is endless."""
        reaches = [(start, self.reach(start)) for start in sorted(starts)]
        bands = [(start, own - above) for (start, own), (_, above) in pairwise(reaches)]
        return [band for band in bands if band[1]] + reaches[-1:]


class TraitDice(Throw, frozen=True):
    wild: bool

    def cuts(self) -> list[list[int]]:
        """For each trait die, in order, the totals on the die at which the result changes."""
        raise NotImplementedError

    def read(self, faces: Faces) -> Hashable:
        bands = map(bisect_right, self.cuts(), kept(faces, wild=self.wild))
        return many_ones(faces, wild=self.wild), *bands

    def ceiling(self) -> int:
        return max(2, *(cut for cuts in self.cuts() for cut in cuts))

    def readings(self) -> Readings:
        return trait_readings(self.dice, tuple(map(tuple, self.cuts())), wild=self.wild)


@lru_cache(maxsize=_THROWS_KEPT)
def trait_readings(dice: tuple[Die, ...], cuts: _Cuts, *, wild: bool) -> Readings:
    """Cached, since many of the traits on a page share a die."""
    ceiling = _within_reach(max(2, *(own[-1] for own in cuts)))
    own = _Tails(dice[0].sides, ceiling)
    wild_die = _Tails(dice[-1].sides, ceiling) if wild else None
    whole = own.whole ** len(cuts) * (wild_die.whole if wild_die else 1)
    if cuts[1:] and not wild:
        return _apart(cuts, [_Tails(die.sides, ceiling) for die in dice])
    if cuts[1:]:
        return _several(cuts, ceiling, own, wild_die), whole
    return _single(cuts[0], own, wild_die), whole


def _single(cuts: Sequence[int], own: _Tails, wild: _Tails | None) -> list[tuple[Faces, int]]:
    def below(total: int) -> int:
        weight = own.whole - own.reach(total)
        return weight * (wild.whole - wild.reach(total)) if wild else weight

    starts = sorted({2, *(cut for cut in cuts if cut > 2)})
    edges = [0, *map(below, starts), own.whole * (wild.whole if wild else 1)]
    return [
        ((start, 1) if wild else (start,), above - under)
        for start, (under, above) in zip((1, *starts), pairwise(edges), strict=True)
        if above > under
    ]


def _apart(cuts: _Cuts, dice: list[_Tails]) -> Readings:
    """With no Wild Die, no die bears on another but through the count of 1s."""
    found: dict[Hashable, tuple[Faces, int]] = {}
    bands = [
        tails.bands({1, 2, *(cut for cut in own if cut > 2)})
        for own, tails in zip(cuts, dice, strict=True)
    ]
    if prod(map(len, bands)) > _MOST_THROWS:
        raise Refusal("too_large", "That has too many dice to count. Try fewer.")
    for throw in product(*bands):
        faces, shares = zip(*throw, strict=True)
        reading = many_ones(faces, wild=False), *map(bisect_right, cuts, faces)
        first, so_far = found.get(reading, (faces, 0))
        found[reading] = first, so_far + prod(shares)
    return list(found.values()), prod(tails.whole for tails in dice)


def _several(
    cuts: _Cuts, ceiling: int, own: _Tails, wild: _Tails | None
) -> list[tuple[Faces, int]]:
    """Each die in turn is the first lowest, at each total; the rest matter only by their bands."""
    found: dict[Hashable, tuple[Faces, int]] = {}

    def bands(tails: _Tails, floor: int, starts: Iterable[int]) -> list[tuple[int, int]]:
        return tails.bands({floor, *(start for start in (2, *starts) if floor < start <= ceiling)})

    for lowest, weight in own.bands(range(1, ceiling + 1)):
        for place in range(len(cuts) if lowest < ceiling else 1):
            dice = [bands(own, lowest + (at < place), its) for at, its in enumerate(cuts)]
            dice[place] = [(lowest, weight)]
            dice += [bands(wild, 1, (lowest + 1, *cuts[place]))] if wild else []
            for throw in product(*dice):
                faces, shares = zip(*throw, strict=True)
                reading = (
                    many_ones(faces, wild=bool(wild)),
                    *map(bisect_right, cuts, kept(faces, wild=bool(wild))),
                )
                first, so_far = found.get(reading, (faces, 0))
                found[reading] = first, so_far + prod(shares)
    return list(found.values())


class Confirming(Throw, frozen=True):
    def read(self, faces: Faces) -> Hashable:
        return faces[0] == 1


CONFIRMING = Confirming((Die(6, label="Critical check"),))


class Summed(Throw, frozen=True):
    """Dice that are added up."""

    def cuts(self) -> Iterable[int]:
        """In order, the sums at which the result changes."""
        raise NotImplementedError

    def read(self, faces: Faces) -> Hashable:
        return bisect_right(list(self.cuts()), sum(faces))

    def ceiling(self) -> int:
        return max(1, *self.cuts())

    def readings(self) -> Readings:
        return _summed_readings(self.dice, self.cuts())


def _summed_readings(dice: tuple[Die, ...], cuts: Iterable[int]) -> Readings:
    least = len(dice)
    starts = [least] + [cut for cut in cuts if cut > least]
    ceiling = _within_reach(starts[-1])
    sums, whole = weigh_sums(dice, ceiling)
    weights = [sum(sums[start:end]) for start, end in pairwise(starts)] + [whole - sum(sums)]
    ones = (1,) * (least - 1)
    throws = [(start - least + 1, *ones) for start in starts]
    return list(zip(throws, weights, strict=True)), whole


@lru_cache(maxsize=4)
def weigh_sums(dice: tuple[Die, ...], ceiling: int) -> tuple[list[int], int]:
    """The weight of each sum below `ceiling`, and what it is out of.

    Cached, since the damage of a raise is that of a hit with one more die.
    """
    if not dice:
        return [1] + [0] * (ceiling - 1), 1
    sums, whole = weigh_sums(dice[:-1], ceiling)
    die = dice[-1]
    scale = die.sides ** (ceiling // die.sides + 1)
    return _with_die(list(map(mul, sums, repeat(scale))), die), whole * scale


def _with_die(sums: list[int], die: Die) -> list[int]:
    """The weight of each sum with one more die. Its top face ends it, or starts it over."""
    sides = die.sides
    below = [0, *accumulate(sums[:-1])]
    by_other_faces = list(map(sub, below, [0] * (sides - 1) + below))
    by_top_face = [0] * sides
    added: list[int] = []
    for start in range(0, len(sums), sides):
        ways = map(add, by_other_faces[start : start + sides], by_top_face)
        added += map(floordiv, ways, repeat(sides))
        by_top_face = (added if die.explodes else sums)[start : start + sides]
    return added
