"""The least, greatest and mean total, with as little counting as each form allows."""

from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise
from math import prod
from typing import NamedTuple

from tablehand.core.refusal import Refusal
from tablehand.notation.counts import mirrored, weight_of
from tablehand.notation.dice import Run
from tablehand.notation.expressions import Chain, Group, Negation, Node, Pick, Pool, Span, combined
from tablehand.notation.plans import Planner, die_bits

_LARGEST_MEAN = 10**300
_SURE_BITS = 34
"""Ten digits: one more than is promised."""
_PRECISIONS = (44, 110, 330, 1_120)
"""Bits after the point. The last is finer than any float."""


class Summary(NamedTuple):
    span: Span
    mean: Fraction


def plan_summary(planner: Planner, root: Node) -> Callable[[], Summary]:
    """Kept or divided exploding dice are followed until the rest cannot show in the mean."""
    leverage = _magnitude(root).bit_length()

    def planned(precision: int) -> Callable[[], Summary]:
        planner.rarity = precision + leverage
        return _plan(planner, root)

    first = planned(_PRECISIONS[0])

    def run() -> Summary:
        summary = first()
        for precision, finer in pairwise(_PRECISIONS):
            if not planner.lumped_rare or abs(summary.mean) * 2 ** (precision - _SURE_BITS) >= 1:
                break
            summary = planned(finer)()
        if abs(summary.mean) > _LARGEST_MEAN:
            raise Refusal("too_large", "That mean is too large to write. Use smaller numbers.")
        return summary

    return run


def _magnitude(node: Node) -> int:
    """A generous bound on how far a rare run of explosions moves the total."""
    if isinstance(node, Group | Negation):
        return _magnitude(node.inner)
    if isinstance(node, Pick):
        return sum(map(_magnitude, node.options))
    if isinstance(node, Chain):
        sizes = [_magnitude(link.operand) for link in node.links if link.operator != "/"]
        is_sum = node.links[0].operator in "+-"
        return (sum if is_sum else prod)([_magnitude(node.first), *sizes])
    return max(-node.span.low, node.span.high, 1) * (100 if node.span.endless else 1)


def _plan(planner: Planner, node: Node) -> Callable[[], Summary]:
    if isinstance(node, Group):
        return _plan(planner, node.inner)
    if isinstance(node, Negation):
        zero = Summary(Span(0, 0), Fraction())
        return _plan_chain(lambda: zero, [("-", _plan(planner, node.inner))])
    if isinstance(node, Chain) and all(link.operator != "/" for link in node.links):
        rest = [(link.operator, _plan(planner, link.operand)) for link in node.links]
        return _plan_chain(_plan(planner, node.first), rest)
    if isinstance(node, Pool) and node.kept:
        return _plan_pool(planner, node)
    plan = planner.plan(node, None)

    def run() -> Summary:
        ways, whole = plan.run()
        mean = Fraction(sum([total * count for total, count in ways.items()]), whole)
        return Summary(node.span if node.span.endless else Span(min(ways), max(ways)), mean)

    planner.spend(2, plan.bits, plan.bits * 20)
    return run


def _plan_chain(
    first: Callable[[], Summary], rest: list[tuple[str, Callable[[], Summary]]]
) -> Callable[[], Summary]:
    """Terms are independent, so their means add, subtract and multiply as they do."""

    def run() -> Summary:
        span, mean = first()
        for operator, planned in rest:
            other = planned()
            span = combined(span, operator, other.span)
            if operator == "*":
                mean *= other.mean
            else:
                mean += other.mean if operator == "+" else -other.mean
        return Summary(span, mean)

    return run


def _plan_pool(planner: Planner, pool: Pool) -> Callable[[], Summary]:
    die = pool.die
    number = pool.number
    kept = pool.kept
    if kept == number:
        sides = die.sides
        each = Fraction(sides * (sides + 1), 2 * (sides - 1)) if die.explodes else _mean(die.runs())
        return lambda: Summary(pool.span, number * each)
    top = planner.reach(pool, one_die=True) if die.explodes else pool.span.high // kept
    faces = top - pool.span.low // kept + 1
    bits = die_bits(die, top)
    fewer = min(kept, number - kept)
    planner.spend(faces * 2 * (fewer + 1), bits * fewer, bits)
    planner.spend(faces * 2 + 40, bits * number / 2, bits * number / 2)

    def run() -> Summary:
        sign, runs = (-1, mirrored(die.runs_to(top))) if pool.lowest else (1, die.runs_to(top))
        if kept == fewer:
            return Summary(pool.span, sign * _mean_of_highest(runs, number, kept))
        dropped = -_mean_of_highest(mirrored(runs), number, fewer)
        return Summary(pool.span, sign * (number * _mean(runs) - dropped))

    return run


def _mean(runs: list[Run]) -> Fraction:
    doubled = sum((first + last) * (last - first + 1) * weight for first, last, weight in runs)
    return Fraction(doubled, 2 * weight_of(runs))


def _mean_of_highest(runs: list[Run], number: int, kept: int) -> Fraction:
    """Start with every kept die at the top, and take off one for each face that it fails."""
    whole = weight_of(runs)
    short = at_most = 0
    for place, (first, last, weight) in enumerate(runs):
        gap = runs[place + 1][0] - last if place + 1 < len(runs) else 0
        for face in range(first, last + 1):
            at_most += weight
            # When only `above` dice pass this face, the other kept dice do not.
            ways = 1
            failing = 0
            for above in range(kept):
                failing = failing * at_most + (kept - above) * ways
                ways = ways * (whole - at_most) * (number - above) // (above + 1)
            short += failing * at_most ** (number - kept + 1) * (gap if face == last else 1)
    return kept * runs[-1][1] - Fraction(short, whole**number)
