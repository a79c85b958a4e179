import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from tablehand.store import Store, sqlite
from tests.support import ROOT
from tests.support.tables import UNFLUSHED, Sitting, empty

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


def pytest_collection_finish():
    """What is loaded by now lives to the end, so the garbage collector need not look at it."""
    gc.freeze()
    gc.set_threshold(20_000)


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
    monkeypatch.setattr(sqlite, "_SETTINGS", UNFLUSHED)


@pytest.fixture
def store(tmp_path):
    """A new database. It is closed without the backup that `Store.close` would take."""
    opened = Store(str(tmp_path / "table.db"))
    yield opened
    opened.database.close()


@pytest.fixture(scope="session")
def lasting_store(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sqlite, "_SETTINGS", UNFLUSHED)
        opened = Store(str(tmp_path_factory.mktemp("lasting") / "table.db"))
    with opened:
        yield opened


@pytest.fixture
def shared_store(lasting_store):
    """An empty database, for tests that take less time than making a new one would."""
    empty(lasting_store)
    return lasting_store


@pytest.fixture
def sit(store):
    """Make a campaign, play some lines as its GM, and give it back: `sit("savage", "add Mara")`."""
    return lambda game, *lines, packs=(), seed=1: Sitting.new(store, game, packs, seed).play(*lines)
