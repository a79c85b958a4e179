"""Timing, and one line of output for each target."""

from collections.abc import Callable
from statistics import median
from time import perf_counter


def paired(*works: Callable[[], object], rounds: int = 15) -> list[float]:
    """The median seconds of each, taken in turn so that a drifting machine treats them alike."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(rounds):
        for work, taken in zip(works, times, strict=True):
            start = perf_counter()
            work()
            taken.append(perf_counter() - start)
    return [median(taken) for taken in times]


class Report:
    def __init__(self, title: str) -> None:
        self.missed = False
        print(f"\n{title}", flush=True)

    def row(self, work: str, measured: str, target: str, met: bool) -> None:
        self.missed |= not met
        print(f"  {'ok  ' if met else 'MISS'} {work}: {measured} (target: {target})", flush=True)
