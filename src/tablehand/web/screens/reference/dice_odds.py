"""The odds of dice notation, counted once, in a worker process."""

from concurrent.futures import Future, wait
from fractions import Fraction
from threading import BoundedSemaphore, Lock

from msgspec import Struct

from tablehand.core.refusal import Refusal
from tablehand.notation import Chart, chart, odds
from tablehand.notation.chances import read_countable
from tablehand.table import workers

_KEPT = 200
_MOST_QUEUED = 8
_PATIENCE_SECONDS = 2.0


class Counted(Struct, frozen=True):
    chart: Chart
    target: int | None
    reaches: Fraction | None


_counts: dict[tuple[str, int | None], Future[Counted]] = {}
_lock = Lock()
# A page waits on a thread that the table needs too, so only a few may.
_waiting = BoundedSemaphore(2)


def counted(text: str, at_least: int | None) -> Counted | None:
    """None while it is still being counted. The page asks again at its next heartbeat."""
    expression = read_countable(text)
    target = expression.target if at_least is None else at_least
    key = expression.reading, target
    with _lock:
        future = _counts.pop(key, None)
        fresh = future is None
        if future is None:
            if sum(not other.done() for other in _counts.values()) >= _MOST_QUEUED:
                return None
            future = workers.QUEUE.submit(_count, text, target)
        _counts[key] = future
        if len(_counts) > _KEPT:
            del _counts[next(iter(_counts))]
    if fresh and _waiting.acquire(blocking=False):
        wait([future], _PATIENCE_SECONDS)
        _waiting.release()
    if not future.done():
        return None
    if isinstance(refusal := future.exception(), Refusal):
        if refusal.code == "storage":  # The worker failed, which says nothing of the expression.
            _counts.pop(key, None)
        raise Refusal(refusal.code, refusal.message)
    return future.result()


def _count(text: str, target: int | None) -> Counted:
    histogram = workers.call(chart, text)
    reaches = None if target is None else workers.call(odds, text, target).at_least
    return Counted(histogram, target, reaches)
