import pytest

from tablehand.store import Store, database
from tests.support.postgres import postgres, postgres_url  # noqa: F401


@pytest.fixture(autouse=True)
def flushing():
    """Here every commit waits for the disk, as it does in play."""


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    """Every test that uses it, or `store` or `sit`, runs on both back ends."""
    if request.param == "postgres":
        return request.getfixturevalue("postgres_url")
    return str(tmp_path / "table.db")


@pytest.fixture
def store(location):
    with Store(location) as opened:
        yield opened


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.2)
