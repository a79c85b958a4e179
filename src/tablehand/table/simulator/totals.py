"""Totals of simulated fights. They are sums of whole numbers, so their order does not matter."""

from collections import Counter
from collections.abc import Collection

from tablehand.core.drivers.simulation import Fight

Measure = tuple[str, str, str]
"""What is measured, the party member's name if any, and the resource if any."""


def measure(what: str, name: str = "", resource: str = "") -> Measure:
    return what, name, resource


def measures_of(fight: Fight, party: Collection[str]) -> Counter[Measure]:
    found = Counter({measure(fight.result): 1, measure("rounds"): fight.rounds})
    for what, names in (("down", fight.down), ("dead", fight.dead)):
        if names:
            found.update(measure(what, name) for name in ("", *names))
    for (name, resource), amount in fight.spent.items():
        found[measure("spent", name if name in party else "", resource)] += amount
    return found


class Totals:
    """Sums over the fights under one set of rules. Its size does not grow with their number."""

    def __init__(self) -> None:
        self.fights = 0
        self.sums: Counter[Measure] = Counter()
        self.squares: Counter[Measure] = Counter()
        self.squared_changes: Counter[Measure] = Counter()
        """Squared differences from the fight with the same seed under the first set of rules."""
        self.lengths: Counter[int] = Counter()

    def count(self, measures: Counter[Measure], baseline: Counter[Measure]) -> None:
        self.fights += 1
        self.lengths[measures[measure("rounds")]] += 1
        for key, value in measures.items():
            self.sums[key] += value
            self.squares[key] += value * value
        if baseline is not measures:
            for key in measures.keys() | baseline.keys():
                self.squared_changes[key] += (measures[key] - baseline[key]) ** 2

    def merge(self, other: "Totals") -> None:
        self.fights += other.fights
        self.sums.update(other.sums)
        self.squares.update(other.squares)
        self.squared_changes.update(other.squared_changes)
        self.lengths.update(other.lengths)
