"""The tests share a browser and a server. Each finds no campaigns, and no one signed in."""

import pytest

from scripts.install_test_programs import chromium
from tablehand.store import Store
from tests.support.browser import Evening, launched
from tests.support.server import Server
from tests.support.tables import empty


# Playwright keeps an event loop running, which must not outlast this folder's tests.
@pytest.fixture(scope="package")
def browser():
    if not chromium():
        pytest.skip("Chromium is not installed")
    with launched() as running:
        yield running


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    server = Server(folder / "table.db", folder / "server.log", seeded=True, flushing=False)
    yield server
    server.kill()


@pytest.fixture
def server(shared_server):
    """As good as new, even after a test that killed it."""
    if shared_server.process.poll() is not None:
        shared_server.start()
    with Store(shared_server.database) as store:
        empty(store)
    shared_server.log.write_text("")
    yield shared_server
    log = shared_server.log.read_text()
    assert "Traceback" not in log, log


@pytest.fixture(scope="package")
def spare_devices(browser):
    return []


@pytest.fixture
def evening(browser, server, spare_devices):
    table = Evening(browser, server, spare_devices)
    yield table
    table.close()
    assert not table.faults
