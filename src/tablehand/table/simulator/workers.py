"""Fights played in other processes, at a low priority.

These are plain subprocesses: `multiprocessing` would run the caller's script again in each, and
let Ctrl-C reach them while they start.
"""

import gc
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from random import Random
from threading import Thread
from typing import IO

from msgspec import Struct

from tablehand.core.drivers.simulation import fight
from tablehand.core.model.state import State
from tablehand.core.refusal import Refusal
from tablehand.games import load_game
from tablehand.table.simulator.totals import Totals, measures_of

_NICENESS = 10
_SECONDS_A_BATCH = 0.1

Batch = list[Totals]
"""One for each state of a job."""


class Job(Struct, frozen=True):
    game: str
    states: tuple[State, ...]
    party: frozenset[str]
    seed: int
    numbers: range
    """The fights to play. A fight's dice depend on its number and the seed alone."""


@contextmanager
def working(jobs: Sequence[Job]) -> Iterator["SimpleQueue[Batch | Refusal]"]:
    """A process for each job, until the block is left. Gives the queue of what they send."""
    inbox: SimpleQueue[Batch | Refusal] = SimpleQueue()
    started = []
    try:
        for job in jobs:
            process = _start()
            listener = Thread(target=_listen, args=(process, job, inbox), daemon=True)
            listener.start()
            started.append((process, listener))
        yield inbox
    finally:
        for process, _ in started:
            process.kill()
        for _, listener in started:
            listener.join()


def _start() -> "subprocess.Popen[bytes]":
    command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, creationflags=flags)
    process = subprocess.Popen(command, stdin=pipe, stdout=pipe, process_group=0)
    with suppress(OSError):  # It is already lower, and only root may raise it.
        os.setpriority(os.PRIO_PROCESS, process.pid, _NICENESS)
    return process


def _listen(
    process: "subprocess.Popen[bytes]", job: Job, inbox: "SimpleQueue[Batch | Refusal]"
) -> None:
    assert process.stdin and process.stdout
    with suppress(OSError, EOFError, pickle.UnpicklingError), process:
        _send(job, process.stdin)
        while True:
            inbox.put(pickle.load(process.stdout))
    if process.wait():
        inbox.put(Refusal("bad_value", "The simulation stopped before its end. Run it again."))


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _play(job: Job) -> Iterator[Batch | Refusal]:
    game = load_game(job.game)
    # A fight makes many short-lived objects and almost no cycles.
    gc.freeze()
    gc.set_threshold(100_000)
    batch, due = [Totals() for _ in job.states], 0.0
    for number in job.numbers:
        try:
            fights = [fight(game, state, Random(f"{job.seed}/{number}")) for state in job.states]
        except Refusal as refusal:
            message = f"This fight cannot be simulated, since the rules refuse a move: {refusal}"
            yield Refusal(refusal.code, message)
            return
        measured = [measures_of(each, job.party) for each in fights]
        for totals, measures in zip(batch, measured, strict=True):
            totals.count(measures, measured[0])
        if time.monotonic() >= due or number == job.numbers[-1]:
            yield batch
            batch, due = [Totals() for _ in job.states], time.monotonic() + _SECONDS_A_BATCH


if __name__ == "__main__":
    # The pipes close when whoever asked has gone, and then there is nothing to flush or to say.
    with suppress(OSError, EOFError):
        for _message in _play(pickle.load(sys.stdin.buffer)):
            _send(_message, sys.stdout.buffer)
    os._exit(0)
