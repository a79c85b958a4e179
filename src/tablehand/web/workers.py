"""Long work done in another process, so that it never holds this one's GIL.

These are plain subprocesses, for the reasons given in `table.fight_workers`.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from tablehand.core.refusal import Refusal

_T = TypeVar("_T")

_MOST_SECONDS = 60

QUEUE = ThreadPoolExecutor(2, "worker")
"""Call `apart` from these threads. Those that serve the table are never kept waiting on it."""


def apart(function: Callable[..., _T], *arguments: Any) -> _T:
    """Blocks until `function` has returned, or raised a `Refusal`, in a process of its own."""
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=pickle.dumps((function, arguments)),
            capture_output=True,
            timeout=_MOST_SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise Refusal("too_large", "That took over a minute, and was stopped. Ask less.") from None
    except (OSError, subprocess.CalledProcessError):
        raise Refusal("storage", "That was stopped before its end. Try again.") from None
    answer: _T | Refusal = pickle.loads(done.stdout)
    if isinstance(answer, Refusal):
        raise answer
    return answer


def _work() -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(10)
    function, arguments = pickle.load(sys.stdin.buffer)
    try:
        answer = function(*arguments)
    except Refusal as refusal:
        answer = refusal
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    _work()
