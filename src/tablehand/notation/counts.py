"""Counting the ways to each total, in whole numbers.

A cap lumps the tail and never cuts it off: the cap's own count is that of every total from it up.

A die is a polynomial, with a face's weight as the coefficient of x to that face. Times (1 - x) it
has terms only where the weight changes, so sums and pools are worked out on these few *edges*.
"""

from collections.abc import Callable
from itertools import accumulate
from math import comb
from operator import sub
from typing import NamedTuple

from tablehand.notation.dice import Die, Run

Terms = dict[int, int]
"""A polynomial: each exponent's coefficient."""


class Counts(NamedTuple):
    ways: dict[int, int]
    """Only totals that can happen."""
    whole: int


def weight_of(runs: list[Run]) -> int:
    return sum([(last - first + 1) * weight for first, last, weight in runs])


def mirrored(runs: list[Run]) -> list[Run]:
    return [(-last, -first, weight) for first, last, weight in reversed(runs)]


def negated(counts: Counts) -> Counts:
    return Counts({-total: ways for total, ways in counts.ways.items()}, counts.whole)


def paired(left: Counts, operation: Callable[[int, int], int], right: Counts, cap: int) -> Counts:
    ways: dict[int, int] = {}
    for b, right_ways in right.ways.items():
        for a, left_ways in left.ways.items():
            total = operation(a, b)
            if total > cap:
                total = cap
            ways[total] = ways.get(total, 0) + left_ways * right_ways
    return Counts(ways, left.whole * right.whole)


def higher(left: Counts, right: Counts) -> Counts:
    """The higher of two totals. It is at most t if both are."""
    ways = {}
    left_so_far = right_so_far = before = 0
    for total in sorted(left.ways.keys() | right.ways.keys()):
        left_so_far += left.ways.get(total, 0)
        right_so_far += right.ways.get(total, 0)
        if (at_most := left_so_far * right_so_far) > before:
            ways[total] = at_most - before
            before = at_most
    return Counts(ways, left.whole * right.whole)


def lower(left: Counts, right: Counts) -> Counts:
    return negated(higher(negated(left), negated(right)))


def summed(die: Die, number: int, cap: int) -> Counts:
    """The sum of `number` like dice."""
    runs = die.runs()
    low = number * runs[0][0]
    if not die.explodes:
        edges = _edges(runs, runs[0][0])
        series = _power(
            above=edges,
            below={0: 1, 1: -1},
            power=number,
            first=runs[0][2] ** number,
            length=cap - low,
        )
        return _lumped(low, series, weight_of(runs) ** number)
    # An exploding die is (x + ... + x^(s-1)) / (s - x^s).
    sides = die.sides
    scale = sides ** (max(cap - low - 1, 0) // sides)
    below = _times({0: 1, 1: -1}, {0: sides, sides: -1}, sides + 2)
    series = _power(
        above={0: 1, sides - 1: -1}, below=below, power=number, first=scale, length=cap - low
    )
    return _lumped(low, series, scale * sides**number)


def highest(pools: list[tuple[list[Run], int]], low: int, cap: int) -> Counts:
    """The best die among so many of each kind. None is above t if each is at most t."""
    at_most = [1] * (cap - low)
    whole = 1
    for runs, number in pools:
        weights: list[int] = []
        for first, last, weight in runs:
            weights += [0] * (first - low - len(weights)) + [weight] * (last - first + 1)
        at_most = [a * b**number for a, b in zip(at_most, accumulate(weights), strict=False)]
        whole *= sum(weights) ** number
    return _lumped(low, list(map(sub, at_most, [0, *at_most])), whole)


def kept_highest(runs: list[Run], number: int, kept: int, cap: int) -> Counts:
    """The sum of the highest `kept` of `number` dice.

    For each face that the last kept die can show, and each number of dice above it, the total is
    `kept` times that face plus what those dice exceed it by.
    """
    low = kept * runs[0][0]
    length = cap - low
    by_dice_above = [[0] * length for _ in range(kept)]
    below = 0
    for place, (first, last, weight) in enumerate(runs):
        for face in range(first, min(last, (cap - 1) // kept) + 1):
            start = kept * face - low
            excess = _edges([(face + 1, last, weight), *runs[place + 1 :]], face)
            power = {0: 1}
            for above, ways in enumerate(_ways_by_dice_above(number, kept, weight, below)):
                if above:
                    power = _times(power, excess, length - start)
                row = by_dice_above[above]
                for exponent, coefficient in power.items():
                    row[start + exponent] += ways * coefficient
            below += weight
    series = by_dice_above.pop()
    while by_dice_above:
        # A running sum divides by (1 - x), which turns one die's edges back into its faces.
        series = [a + b for a, b in zip(accumulate(series), by_dice_above.pop(), strict=True)]
    return _lumped(low, series, weight_of(runs) ** number)


def _ways_by_dice_above(number: int, kept: int, level: int, below: int) -> list[int]:
    """The ways to choose 0, 1, ... dice to be above a face, and have the last kept one show it.

    `level` is the weight of that face, and `below` of all those under it.
    """
    dropped = number - kept
    rest = (level + below) ** dropped
    too_many_below = below ** (dropped + 1)
    choices = comb(number, kept - 1)
    ways = []
    for others in range(dropped + 1, number + 1):
        rest = rest * (level + below) - too_many_below
        ways.append(choices * rest)
        too_many_below = too_many_below * level * others // (others - dropped)
        choices = choices * (number - others) // (others + 1)
    return ways[::-1]


def _edges(runs: list[Run], origin: int) -> Terms:
    edges: Terms = {}
    for first, last, weight in runs:
        edges[first - origin] = edges.get(first - origin, 0) + weight
        edges[last + 1 - origin] = edges.get(last + 1 - origin, 0) - weight
    return {exponent: change for exponent, change in edges.items() if change}


def _times(left: Terms, right: Terms, length: int) -> Terms:
    """Their product below x^length. The exponents of `right` must rise."""
    product: Terms = {}
    for i, a in left.items():
        for j, b in right.items():
            if i + j >= length:
                break
            product[i + j] = product.get(i + j, 0) + a * b
    return product


def _power(above: Terms, below: Terms, power: int, first: int, length: int) -> list[int]:
    """The series of (above / below)^power, scaled to start with `first`.

    F = (A/B)^n satisfies AB F' = n (A'B - AB') F, which gives each term from a few before it.
    """
    fixed: Terms = {}
    sloped: Terms = {}
    for i, a in above.items():
        for j, b in below.items():
            fixed[i + j] = fixed.get(i + j, 0) + (power * (i - j) + i + j) * a * b
            sloped[i + j] = sloped.get(i + j, 0) + a * b
    recurrence = [(back, fixed[back], sloped[back]) for back in sorted(fixed) if back]
    series = [first][:length]
    for place in range(1, length):
        term = 0
        for back, constant, slope in recurrence:
            if back > place:
                break
            term += (constant - slope * place) * series[place - back]
        series.append(term // (sloped[0] * place))
    return series


def _lumped(low: int, series: list[int], whole: int) -> Counts:
    """A count for each total from `low`, and one more for all that they leave out."""
    series.append(whole - sum(series))
    return Counts({total: ways for total, ways in enumerate(series, low) if ways}, whole)
