"""One worker's share of a simulation."""

import time
from collections.abc import Collection, Iterator, Sequence
from random import Random

from tablehand.core.drivers.simulation import fight
from tablehand.core.model.state import State
from tablehand.core.refusal import Refusal
from tablehand.games import load_game
from tablehand.table.simulator.totals import Totals, measures_of

_SECONDS_A_BATCH = 0.1


def play_batches(
    game_name: str, states: Sequence[State], *, party: Collection[str], seed: int, numbers: range
) -> Iterator[list[Totals]]:
    """Play the fights with these `numbers`, and yield new totals for each state as they come.

    A fight's dice depend on its number and the seed alone, whichever worker plays it.
    """
    game = load_game(game_name)
    batch = [Totals() for _ in states]
    due = 0.0
    for number in numbers:
        try:
            fights = [fight(game, state, Random(f"{seed}/{number}")) for state in states]
        except Refusal as refusal:
            message = f"This fight cannot be simulated, since the rules refuse a move: {refusal}"
            raise Refusal(refusal.code, message) from None
        measured = [measures_of(each, party) for each in fights]
        for totals, measures in zip(batch, measured, strict=True):
            totals.count(measures, measured[0])
        if time.monotonic() >= due or number == numbers[-1]:
            yield batch
            batch = [Totals() for _ in states]
            due = time.monotonic() + _SECONDS_A_BATCH
