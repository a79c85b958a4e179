"""What many fights came to, and how sure each figure is."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil, sqrt
from statistics import NormalDist

from msgspec import Struct

from tablehand.table.simulator.totals import Measure, Totals, measure

_DOUBT = 0.05
_Z = NormalDist().inv_cdf(1 - _DOUBT / 2)
_MOST_BINS = 12
FOES = "The foes"


class Estimate(Struct, frozen=True):
    """A chance or a mean, with its 95% interval."""

    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2


class Hero(Struct, frozen=True):
    name: str
    down: Estimate
    dead: Estimate


class Spending(Struct, frozen=True):
    name: str
    """One of the party, or `FOES` for all the others together."""
    resource: str
    mean: Estimate


class Difference(Struct, frozen=True):
    """How a figure changes from the first report to this one."""

    label: str
    is_chance: bool
    before: float
    after: float
    noise: float
    """The largest change that luck alone would explain."""
    more_than_noise: bool


class Report(Struct, frozen=True):
    label: str
    won: Estimate
    lost: Estimate
    stalled: Estimate
    anyone_down: Estimate
    anyone_dead: Estimate
    heroes: tuple[Hero, ...]
    rounds: Estimate
    lengths: tuple[tuple[int, float], ...]
    """Each number of rounds, from the fewest to the most, with its share of the fights."""
    spent: tuple[Spending, ...]
    differences: tuple[Difference, ...]


def report(label: str, totals: Totals, party: Sequence[str], baseline: Totals) -> Report:
    chance = partial(chance_of, totals)
    lengths = range(min(totals.lengths), max(totals.lengths) + 1)
    return Report(
        label,
        won=chance("won"),
        lost=chance("lost"),
        stalled=chance("stalled"),
        anyone_down=chance("down"),
        anyone_dead=chance("dead"),
        heroes=tuple(Hero(name, chance("down", name), chance("dead", name)) for name in party),
        rounds=_mean(totals, measure("rounds")),
        lengths=tuple((rounds, totals.lengths[rounds] / totals.fights) for rounds in lengths),
        spent=tuple(
            Spending(key[1] or FOES, key[2], _mean(totals, key)) for key in _spent(party, totals)
        ),
        differences=() if totals is baseline else _differences(baseline, totals, party),
    )


def binned(report: Report) -> list[tuple[str, float]]:
    """The fights' lengths, grouped into few enough bars to draw, labelled `3` or `4 to 6`."""
    width = ceil(len(report.lengths) / _MOST_BINS)
    bins = [report.lengths[at : at + width] for at in range(0, len(report.lengths), width)]
    return [
        (f"{one[0][0]} to {one[-1][0]}" if one[1:] else str(one[0][0]), sum(s for _, s in one))
        for one in bins
    ]


def chance_of(totals: Totals, what: str, name: str = "") -> Estimate:
    """A chance with Wilson's interval, which holds even for what never or always happened."""
    hits = totals.sums[measure(what, name)]
    fights = totals.fights
    centre = (hits + _Z**2 / 2) / (fights + _Z**2)
    margin = _Z * sqrt(hits * (fights - hits) / fights + _Z**2 / 4) / (fights + _Z**2)
    return Estimate(
        hits / fights, centre - margin if hits else 0.0, centre + margin if hits < fights else 1.0
    )


def _mean(totals: Totals, key: Measure) -> Estimate:
    fights = totals.fights
    total = totals.sums[key]
    variance = (fights * totals.squares[key] - total**2) / (fights * max(fights - 1, 1))
    mean = total / fights
    margin = _Z * sqrt(variance / fights)
    return Estimate(mean, max(mean - margin, 0.0), mean + margin)


def _spent(party: Sequence[str], *totals: Totals) -> list[Measure]:
    keys = {key for each in totals for key in each.sums if key[0] == "spent"}
    return sorted(keys, key=lambda key: ([*party, ""].index(key[1]), key[2]))


def _compared(
    before: Totals, after: Totals, party: Sequence[str]
) -> Iterator[tuple[str, bool, Measure]]:
    for result in ("won", "lost", "stalled"):
        yield result.capitalize(), True, measure(result)
    for name in ("", *party):
        yield f"{name or 'Someone'} goes down", True, measure("down", name)
        yield f"{name or 'Someone'} dies", True, measure("dead", name)
    yield "Rounds", False, measure("rounds")
    for key in _spent(party, before, after):
        yield f"{key[1] or FOES}: {key[2]} spent", False, key


def _differences(before: Totals, after: Totals, party: Sequence[str]) -> tuple[Difference, ...]:
    """A paired test of each figure that was not always zero.

    The doubt is shared between them (Bonferroni), or one in twenty would stand out by luck.
    """
    rows = [r for r in _compared(before, after, party) if before.sums[r[2]] or after.sums[r[2]]]
    z = NormalDist().inv_cdf(1 - _DOUBT / 2 / len(rows))
    fights = after.fights
    differences = []
    for label, is_chance, key in rows:
        old = before.sums[key] / fights
        new = after.sums[key] / fights
        noise = z * sqrt(after.squared_changes[key]) / fights
        differences.append(
            Difference(
                label,
                is_chance=is_chance,
                before=old,
                after=new,
                noise=noise,
                more_than_noise=abs(new - old) > noise,
            )
        )
    return tuple(differences)
