import pytest

from tests.support.postgres import postgres, postgres_url, shared_server
from tests.web.support import Table, serving

__all__ = ["postgres", "postgres_url"]


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    with serving(folder / "table.db", folder, "--verbose", flushing=False) as running:
        yield running


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def either_server(request, tmp_path_factory):
    if request.param == "sqlite":
        yield request.getfixturevalue("server")
        return
    database = shared_server() or pytest.skip("PostgreSQL is not installed")
    database.start()
    with serving(database.new_database(), tmp_path_factory.mktemp("served")) as running:
        yield running


@pytest.fixture
def lay():
    """Make a campaign on a server, and play some lines as its GM."""
    tables = []

    def lay(server, *lines, **options):
        tables.append(Table(server, **options))
        tables[-1].gm.do("show", *lines)
        return tables[-1]

    yield lay
    for table in tables:
        table.close()


@pytest.fixture
def table(server, lay):
    return lay(server, "add Mara", "add Finn", "add Orc npc=yes", "add Lurker npc=yes hidden=yes")
