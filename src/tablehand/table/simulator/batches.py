"""Sharing fights between worker processes, a small batch at a time."""

import os
import sys
from collections.abc import Collection, Generator, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from queue import Empty
from random import Random
from threading import Event
from typing import Any

from msgspec import Struct

from tablehand.core.drivers.simulation import fight, tactics_for
from tablehand.core.game import AnyGame
from tablehand.core.model.state import State
from tablehand.core.model.tactics import Tactics
from tablehand.core.refusal import Refusal
from tablehand.games import load_game
from tablehand.table.simulator.totals import Totals, measures_of
from tablehand.table.workers import stream

_FIGHTS_A_BATCH = 20
_SECONDS_TO_NOTICE_CANCELLING = 0.05


class Cancelled(Exception):
    """The GM stopped the simulation."""


class Job(Struct, frozen=True):
    """The fights with these numbers, each played from every one of the states."""

    states: tuple[State, ...]
    numbers: range


class Batch(Struct, frozen=True):
    number: int
    job: int
    totals: list[Totals]
    """One for each of the job's states."""


class Runner(Struct, frozen=True, kw_only=True):
    """Plays fights in worker processes, with what stays the same for a whole simulation."""

    game: AnyGame
    party: Sequence[str]
    seed: int
    cores: int | None = None
    cancel: Event | None = None

    def play(self, jobs: Sequence[Job]) -> Generator[Batch, None, None]:
        """Each batch as it is finished. Closing the iterator stops the workers."""
        left = sum(len(job.numbers[::_FIGHTS_A_BATCH]) for job in jobs)
        workers = min(self.cores or _cores(), left)
        share = partial(play_share, self.game.name, jobs, set(self.party), self.seed)
        tasks = [partial(share, first=first, step=workers) for first in range(workers)]
        stopped = Refusal("bad_value", "The simulation stopped before its end. Run it again.")
        with stream(tasks, if_stopped=stopped) as results:
            while left:
                if self.cancel and self.cancel.is_set():
                    raise Cancelled
                with suppress(Empty):
                    batch = results.get(timeout=_SECONDS_TO_NOTICE_CANCELLING)
                    if isinstance(batch, Refusal):
                        raise batch
                    left -= 1
                    yield batch


def in_order(batches: Iterator[Batch]) -> Iterator[Batch]:
    """Whatever is decided from these is the same on any number of cores."""
    early: dict[int, Batch] = {}
    due = 0
    for batch in batches:
        early[batch.number] = batch
        while due in early:
            yield early.pop(due)
            due += 1


def play_share(
    game_name: str, jobs: Sequence[Job], party: Collection[str], seed: int, *, first: int, step: int
) -> Iterator[Batch]:
    """One worker's batches. A fight's dice depend on its number and the seed alone."""
    game = load_game(game_name)
    everyones = (
        (index, job.numbers[start : start + _FIGHTS_A_BATCH])
        for index, job in enumerate(jobs)
        for start in range(0, len(job.numbers), _FIGHTS_A_BATCH)
    )
    tactics = [[tactics_for(game, state) for state in job.states] for job in jobs]
    for number, (index, numbers) in islice(enumerate(everyones), first, None, step):
        yield Batch(number, index, _totals(tactics[index], party, seed, numbers))


def _totals(
    tactics: Sequence[Tactics[Any]], party: Collection[str], seed: int, numbers: range
) -> list[Totals]:
    totals = [Totals() for _ in tactics]
    for number in numbers:
        try:
            fights = [fight(each, Random(f"{seed}/{number}")) for each in tactics]
        except Refusal as refusal:
            message = f"This fight cannot be simulated, since the rules refuse a move: {refusal}"
            raise Refusal(refusal.code, message) from None
        measured = [measures_of(each, party) for each in fights]
        for so_far, measures in zip(totals, measured, strict=True):
            so_far.count(measures, measured[0])
    return totals


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
