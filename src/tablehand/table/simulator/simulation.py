"""Playing one fight many times, on every core."""

import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from threading import Event

from msgspec import Struct

from tablehand.core.drivers.simulation import ROUND_LIMIT
from tablehand.core.game import AnyGame
from tablehand.core.model.state import State
from tablehand.core.refusal import Refusal
from tablehand.table.simulator.batches import Job, Runner, in_order
from tablehand.table.simulator.lineup import Lineup, lineup_of
from tablehand.table.simulator.reports import Report, chance_of, report
from tablehand.table.simulator.setups import party_of
from tablehand.table.simulator.totals import Totals

FIGHTS = 2_000
MOST_FIGHTS = 10_000_000

SHARP = 0.01
"""An estimate is sharp once its interval reaches no further than this, either way."""
FIGHTS_TO_BE_SHARP = 10_000
"""Enough even for an even chance, which takes the most."""

_SECONDS_BETWEEN_ESTIMATES = 0.05


class Simulation(Struct, frozen=True):
    fights: int
    seed: int
    round_limit: int
    """A fight that lasts this long is stopped, and counted as stalled."""
    tactics: str
    reports: tuple[Report, ...]
    lineup: Lineup


def simulate(
    game: AnyGame,
    states: Mapping[str, State],
    fights: int | None = FIGHTS,
    seed: int | None = None,
    *,
    cores: int | None = None,
    progress: Callable[[Simulation], object] = lambda so_far: None,
    cancel: Event | None = None,
) -> Simulation:
    """Play the fight in each of `states`, and compare the later ones with the first.

    With no number of `fights`, it stops once the main chances are sharp. It blocks, giving
    `progress` the estimate so far, and raises `Cancelled` once `cancel` is set.
    """
    most = FIGHTS_TO_BE_SHARP if fights is None else checked(fights)
    runner = runner_for(game, list(states.values()), seed, cores=cores, cancel=cancel)
    lineup = lineup_of(game, next(iter(states.values())))
    totals = {label: Totals() for label in states}
    due = 0.0
    with closing(runner.play([Job(tuple(states.values()), range(most))])) as batches:
        for batch in in_order(batches) if fights is None else batches:
            for so_far, more in zip(totals.values(), batch.totals, strict=True):
                so_far.merge(more)
            if fights is None and all(map(_is_sharp, totals.values())):
                break
            if time.monotonic() >= due:
                progress(summary(runner, totals, lineup))
                due = time.monotonic() + _SECONDS_BETWEEN_ESTIMATES
    return summary(runner, totals, lineup)


def checked(fights: int) -> int:
    if not 1 <= fights <= MOST_FIGHTS:
        raise Refusal(
            "bad_value" if fights < 1 else "too_large",
            f"The simulator plays 1 to {MOST_FIGHTS:,} fights. Try {FIGHTS}.",
        )
    return fights


def runner_for(
    game: AnyGame,
    states: Sequence[State],
    seed: int | None,
    *,
    cores: int | None = None,
    cancel: Event | None = None,
) -> Runner:
    party = list(dict.fromkeys(name for state in states for name in party_of(game, state)))
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    return Runner(game=game, party=party, seed=seed, cores=cores, cancel=cancel)


def summary(runner: Runner, totals: Mapping[str, Totals], lineup: Lineup) -> Simulation:
    baseline = next(iter(totals.values()))
    return Simulation(
        baseline.fights,
        runner.seed,
        round_limit=ROUND_LIMIT,
        tactics=runner.game.tactics.description,
        reports=tuple(
            report(label, each, runner.party, baseline) for label, each in totals.items()
        ),
        lineup=lineup,
    )


def _is_sharp(totals: Totals) -> bool:
    chances = (chance_of(totals, what) for what in ("won", "down", "dead"))
    return all(chance.margin <= SHARP for chance in chances)
