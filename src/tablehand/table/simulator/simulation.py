"""Playing one fight many times, on every core."""

import os
import secrets
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from queue import Empty
from threading import Event

from msgspec import Struct

from tablehand.core.drivers.simulation import ROUND_LIMIT
from tablehand.core.game import AnyGame
from tablehand.core.model.state import State
from tablehand.core.refusal import Refusal
from tablehand.table.simulator.batches import play_batches
from tablehand.table.simulator.reports import Report, report
from tablehand.table.simulator.setups import party_of
from tablehand.table.simulator.totals import Totals
from tablehand.table.workers import stream

FIGHTS = 2_000
MOST_FIGHTS = 10_000_000

_SECONDS_TO_NOTICE_CANCELLING = 0.05


class Simulation(Struct, frozen=True):
    fights: int
    seed: int
    round_limit: int
    """A fight that lasts this long is stopped, and counted as stalled."""
    tactics: str
    reports: tuple[Report, ...]


def simulate(
    game: AnyGame,
    states: Mapping[str, State],
    fights: int = FIGHTS,
    seed: int | None = None,
    *,
    cores: int | None = None,
    progress: Callable[[int], object] = lambda done: None,
    cancel: Event | None = None,
) -> Simulation | None:
    """Play the fight in each of `states`, and compare the later ones with the first.

    It blocks, telling `progress` how many fights are done, and gives None once `cancel` is set.
    """
    if not 1 <= fights <= MOST_FIGHTS:
        raise Refusal(
            "bad_value" if fights < 1 else "too_large",
            f"The simulator plays 1 to {MOST_FIGHTS:,} fights. Try {FIGHTS:,}.",
        )
    party = list(dict.fromkeys(name for one in states.values() for name in party_of(game, one)))
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    workers = min(cores or _cores(), fights)
    play = partial(play_batches, game.name, tuple(states.values()), party=set(party), seed=seed)
    tasks = [partial(play, numbers=range(first, fights, workers)) for first in range(workers)]
    stopped = Refusal("bad_value", "The simulation stopped before its end. Run it again.")
    totals = [Totals() for _ in states]
    with stream(tasks, if_stopped=stopped) as batches:
        while totals[0].fights < fights:
            if cancel and cancel.is_set():
                return None
            with suppress(Empty):
                batch = batches.get(timeout=_SECONDS_TO_NOTICE_CANCELLING)
                if isinstance(batch, Refusal):
                    raise batch
                for so_far, more in zip(totals, batch, strict=True):
                    so_far.merge(more)
                progress(totals[0].fights)
    reports = [report(label, t, party, totals[0]) for label, t in zip(states, totals, strict=True)]
    return Simulation(
        fights,
        seed,
        round_limit=ROUND_LIMIT,
        tactics=game.tactics.description,
        reports=tuple(reports),
    )


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
