import os
import time
from functools import partial
from itertools import count

import pytest

from tablehand.core.refusal import Refusal
from tablehand.table import workers

STOPPED = Refusal("storage", "Stopped.")


def test_a_call_runs_in_another_process():
    assert workers.call(os.getpid) != os.getpid()


def test_a_worker_that_dies_is_a_refusal():
    with pytest.raises(Refusal, match="stopped before its end"):
        workers.call(os._exit, 1)


def test_a_call_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(workers, "_MOST_SECONDS", 0.1)
    with pytest.raises(Refusal, match="Ask less"):
        workers.call(time.sleep, 600)


def test_results_stream_in_until_the_block_is_left():
    with workers.stream([partial(count, 7)], if_stopped=STOPPED) as results:
        assert [results.get(timeout=60) for _ in range(3)] == [7, 8, 9]
    *_, last = (results.get() for _ in range(results.qsize()))
    assert last is STOPPED
