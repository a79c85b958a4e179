import pytest

from scripts.install_test_programs import chromium
from tests.support.browser import Evening, launched
from tests.support.server import Server


# Playwright keeps an event loop running, which must not outlast these tests.
@pytest.fixture(scope="module")
def browser():
    if not chromium():
        pytest.skip("Chromium is not installed")
    with launched() as running:
        yield running


@pytest.fixture
def evening(browser, tmp_path):
    log = tmp_path / "server.log"
    server = Server(tmp_path / "table.db", log, seeded=True)
    try:
        table = Evening(browser, server)
        yield table
        table.close()
    finally:
        server.kill()
    assert not table.faults
    assert "Traceback" not in log.read_text(), log.read_text()
