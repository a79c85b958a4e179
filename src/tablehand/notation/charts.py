"""An expression's odds as a histogram."""

from bisect import bisect_left, bisect_right
from itertools import accumulate
from math import ceil, gcd
from typing import NamedTuple

from tablehand.notation.chances import read_countable
from tablehand.notation.counts import Counts
from tablehand.notation.means import plan_summary
from tablehand.notation.plans import Planner

BARS = 40
_THIN_TAIL = 2_000
"""A tail with less than one chance in this many is a single bar."""


class Bar(NamedTuple):
    label: str
    """A total, a range of totals, or a tail: `7`, `10 to 14`, `25 or more`."""
    chance: float
    at_least: float
    """The chance of this bar or any after it."""


class Chart(NamedTuple):
    reading: str
    min: int
    max: int | None
    mean: float
    bars: tuple[Bar, ...]


def chart(expr: str) -> Chart:
    """At most `BARS` bars, which between them hold every total."""
    expression = read_countable(expr)
    planner = Planner()
    root = expression.root
    summarise = plan_summary(planner, root)
    low, high, endless = root.span
    # Three times as far as the dice go without exploding shows the first two explosions.
    cap = low + 3 * (high - low + 1) if endless else None
    plan = planner.plan(root, cap)
    planner.store(plan.size, plan.bits)
    span, mean = summarise()
    bars = _bars(plan.run(), cap)
    return Chart(
        expression.reading,
        min=span.low,
        max=None if span.endless else span.high,
        mean=float(mean),
        bars=bars,
    )


def _bars(counts: Counts, cap: int | None) -> tuple[Bar, ...]:
    ways, whole = counts
    totals = sorted(ways)
    before = [0, *accumulate(ways[total] for total in totals)]
    open_ended = cap is not None
    starts = list(range(len(totals) if cap is None else bisect_left(totals, cap) + 1))
    first = 0
    if len(starts) > BARS:
        thin = whole // _THIN_TAIL
        first = bisect_right(before, thin) - 1
        end = min(bisect_left(before, whole - thin), len(starts) - open_ended)
        # Each bar spans as many possible totals as the next, or the chart would be ragged.
        stride = gcd(*(total - totals[first] for total in totals[first:end])) or 1
        width = stride * ceil(((totals[end - 1] - totals[first]) // stride + 1) / (BARS - 2))
        edges = range(totals[first], totals[end - 1] + 1, max(width, 1))
        starts = sorted({0, end, *(bisect_left(totals, edge) for edge in edges)} - {len(totals)})
        open_ended = open_ended or end < len(totals) - 1
    bars = []
    for start, stop in zip(starts, [*starts[1:], len(totals)], strict=True):
        least = totals[start]
        most = totals[stop - 1]
        if open_ended and stop == len(totals):
            label = f"{least} or more"
        elif least == most:
            label = str(least)
        else:
            label = f"{most} or less" if stop == first else f"{least} to {most}"
        chance = (before[stop] - before[start]) / whole
        bars.append(Bar(label, chance, (whole - before[start]) / whole))
    return tuple(bars)
