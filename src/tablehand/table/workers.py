"""Long work done in other processes, at a low priority, so that it never holds this one's GIL.

These are plain subprocesses: `multiprocessing` would run the caller's script again in each, and
let Ctrl-C reach them while they start. Tasks and their results must be picklable.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any, TypeVar

from tablehand.core.refusal import Refusal

_T = TypeVar("_T")

_NICENESS = 10
_MOST_SECONDS = 60

QUEUE = ThreadPoolExecutor(2, "worker")
"""A server uses `call` from these threads, so that those which serve the table never wait on it."""


@contextmanager
def stream(
    tasks: Iterable[Callable[[], Iterable[_T]]], *, if_stopped: Refusal
) -> Iterator[SimpleQueue[_T | Refusal]]:
    """Run each task in its own process. Leaving the block cancels those that are still running.

    The queue receives what the tasks yield, as they yield it. It also receives any `Refusal` that
    a task raises, and `if_stopped` when a process dies.
    """
    results: SimpleQueue[_T | Refusal] = SimpleQueue()
    with ExitStack() as cleanup:
        for task in tasks:
            try:
                process = _start()
            except OSError:
                raise if_stopped from None
            listener = Thread(
                target=_listen, args=(process, task, results, if_stopped), daemon=True
            )
            listener.start()
            cleanup.callback(listener.join)
            cleanup.callback(process.kill)
        yield results


def call(function: Callable[..., _T], *arguments: Any) -> _T:
    """Call `function` in its own process, and wait up to a minute for its result."""
    stopped = Refusal("storage", "That was stopped before its end. Try again.")
    with stream([partial(_once, function, *arguments)], if_stopped=stopped) as results:
        try:
            result = results.get(timeout=_MOST_SECONDS)
        except Empty:
            result = Refusal("too_large", "That took over a minute, and was stopped. Ask less.")
    if isinstance(result, Refusal):
        raise result
    return result


def _once(function: Callable[..., _T], *arguments: Any) -> Iterator[_T]:
    yield function(*arguments)


def _start() -> subprocess.Popen[bytes]:
    command = [sys.executable, "-P", "-m", __name__]
    pipe = subprocess.PIPE
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, creationflags=flags)
    process = subprocess.Popen(command, stdin=pipe, stdout=pipe, process_group=0)
    with suppress(OSError):  # Its priority is already lower, and only root may raise it.
        os.setpriority(os.PRIO_PROCESS, process.pid, _NICENESS)
    return process


def _listen(
    process: subprocess.Popen[bytes], task: object, results: SimpleQueue[Any], if_stopped: Refusal
) -> None:
    assert process.stdin and process.stdout
    with suppress(OSError, EOFError, pickle.UnpicklingError), process:
        _send(task, process.stdin)
        while True:
            results.put(pickle.load(process.stdout))
    if process.wait():
        results.put(if_stopped)


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _work() -> None:
    task = pickle.load(sys.stdin.buffer)
    try:
        for result in task():
            _send(result, sys.stdout.buffer)
    except Refusal as refusal:
        _send(refusal, sys.stdout.buffer)


if __name__ == "__main__":
    # The pipes close when the parent has gone. Exit without flushing them, which would complain.
    with suppress(BrokenPipeError, EOFError):
        _work()
    os._exit(0)
