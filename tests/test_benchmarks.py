"""The benchmarks are too slow to run here, but a rename should not break them unseen."""

from importlib import import_module

import pytest

from tests.support import ROOT


@pytest.mark.parametrize("name", sorted(path.stem for path in ROOT.glob("bench/bench_*.py")))
def test_each_benchmark_loads(name):
    assert callable(import_module(f"bench.{name}").main)
