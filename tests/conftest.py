import os

import pytest
from hypothesis import HealthCheck, settings

from tablehand.store import Store, sqlite
from tests.support import ROOT
from tests.support.tables import Sitting

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("quick")


MARKERS = {"games": "rules", "browser": "browser"}
"""The marker of every test in a folder."""


def pytest_itemcollected(item):
    folder = item.path.relative_to(ROOT / "tests").parts[0]
    if folder in MARKERS:
        item.add_marker(MARKERS[folder])


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI everything is installed, so a skipped test is one that failed to run."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report


@pytest.fixture(autouse=True)
def flushing(monkeypatch):
    """Only the store's own tests need this process to wait for the disk at each commit."""
    monkeypatch.setattr(sqlite, "_SETTINGS", (*sqlite._SETTINGS, "synchronous=OFF"))


@pytest.fixture
def store(tmp_path):
    with Store(str(tmp_path / "table.db")) as opened:
        yield opened


@pytest.fixture
def sit(store):
    """Make a campaign, play some lines as its GM, and give it back: `sit("savage", "add Mara")`."""
    return lambda game, *lines, packs=(), seed=1: Sitting.new(store, game, packs, seed).play(*lines)
