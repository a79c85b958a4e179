"""What can befall a database server, and the line to it."""

import select
import socket
import sys
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psycopg
import pytest

from tablehand.store import Store
from tablehand.table.history.verification import problems_in
from tests.store.support import GAME, cast, refusal_of
from tests.support.tables import Sitting


@pytest.fixture
def location(postgres_url):
    return postgres_url


class Cable:
    """Carries connections to the server, and can be cut just before or just after a COMMIT."""

    def __init__(self, port):
        self.cut = None
        self.stays_cut = False
        self.is_down = False
        self._server = ("127.0.0.1", port)
        self.listener = socket.create_server(("127.0.0.1", 0))
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self.listener.accept()
                threading.Thread(target=self._carry, args=[client], daemon=True).start()

    def _carry(self, client):
        with suppress(OSError), client, socket.create_connection(self._server) as server:
            while not self.is_down:
                source = select.select([client, server], [], [])[0][0]
                if not (data := source.recv(65_536)):
                    return
                if self.cut and source is client and b"COMMIT" in data:
                    if self.cut == "after":
                        server.sendall(data)
                    self.cut, self.is_down = None, self.stays_cut
                    return
                (server if source is client else client).sendall(data)


class TestACommitWhoseAnswerIsLost:
    @pytest.fixture
    def cable(self, postgres):
        cable = Cable(postgres.port)
        with cable.listener:
            yield cable
            with suppress(OSError):
                cable.listener.shutdown(socket.SHUT_RDWR)

    @pytest.fixture
    def location(self, cable, postgres, postgres_url):
        port = cable.listener.getsockname()[1]
        return postgres_url.replace(f":{postgres.port}/", f":{port}/") + "?sslmode=disable"

    def test_is_acknowledged_if_it_was_stored(self, cable, sit):
        table = sit(GAME)
        cable.cut = "after"
        assert cast(table.play("add Mara")) == ["Mara"]
        assert cable.cut is None

    def test_is_refused_if_it_was_not(self, cable, sit):
        table = sit(GAME)
        cable.cut = "before"
        assert "did not save" in table.refused("add Mara").message
        assert cast(table.play("add Bo")) == ["Bo"]

    @pytest.mark.parametrize("when", ["before", "after"])
    def test_is_said_to_be_in_doubt_until_a_retry_settles_it(self, cable, store, sit, when):
        table = sit(GAME, "add Mara")
        cable.cut, cable.stays_cut = when, True
        assert "may or may not" in table.refused("roll Mara Luck", key="tap").message
        cable.is_down = False
        table.do("roll Mara Luck", key="tap")
        assert store.head(table.record.id) == 3

    def test_of_a_retry_still_gives_the_first_answer(self, cable, sit):
        table = sit(GAME, "add Mara")
        first = table.do("roll Mara Luck", key="tap")
        cable.cut = "before"
        assert table.do("roll Mara Luck", key="tap").as_dict() == first.as_dict()


def test_one_campaign_does_not_wait_for_another(store, sit):
    held, free = sit(GAME), sit(GAME)
    with ThreadPoolExecutor() as pool, store.writing(held.record.id):
        assert pool.submit(free.do, "add Mara").result(3).ok


def test_a_restart_between_commands_goes_unnoticed(postgres, store, sit):
    table = sit(GAME, "add Mara")
    postgres.restart()
    assert cast(table.play("add Bo")) == ["Mara", "Bo"]


def test_while_the_server_is_down_the_table_says_so_and_then_recovers(postgres, sit):
    table = sit(GAME, "add Mara")
    postgres.stop()
    for _ in range(2):
        error = table.refused("add Bo", key="tap")
        assert (error.code, "cannot be reached" in error.message) == ("storage", True)
    postgres.start()
    table.do("add Bo", key="tap")
    assert cast(table) == ["Mara", "Bo"]


def test_two_servers_retrying_through_a_crash_agree_on_one_log(postgres, location, store, sit):
    first, under_way, restarted = sit(GAME, "add Mara"), threading.Event(), threading.Event()

    def keep_rolling(table, name):
        done = 0
        while not restarted.is_set() or done % 10:
            while not table.live.run("roll Mara Luck", key=f"{name}{done}").ok:
                restarted.wait(0.05)
            done += 1
            under_way.set()
        return done

    with Store(location) as other, ThreadPoolExecutor() as pool:
        second = Sitting(other, first.record)
        counts = pool.map(keep_rolling, (first, second), "ab")
        try:
            under_way.wait(10)
            postgres.restart()
        finally:
            restarted.set()
        assert sum(counts) + 2 == store.head(first.record.id)
        assert first.live.refresh().state == second.live.refresh().state
    assert list(problems_in(store)) == []


def test_a_read_only_database_is_read_and_play_resumes_once_it_is_writable(postgres, location, sit):
    table, name = sit(GAME, "add Mara"), location.rpartition("/")[2]
    postgres.administer(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    with Store(location) as store:
        table = Sitting(store, table.record)
        assert "read-only" in table.refused("add Bo").message
        postgres.administer(f"ALTER DATABASE {name} RESET default_transaction_read_only")
        assert cast(table.play("add Bo")) == ["Mara", "Bo"]


def test_another_programs_tables_are_left_alone(location):
    with psycopg.connect(location, autocommit=True) as connection:
        connection.execute("CREATE TABLE campaigns (budget INTEGER)")
        assert "another program's" in refusal_of(Store, location).message
        tables = connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        assert tables.fetchall() == [("campaigns",)]


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://table:{secret}@{place}/postgres",
        "postgres://{place}/postgres?user=table&password={secret}",
        "postgresql://table:{secret}%zz@{place}/postgres",
        "postgresql://table:x@{secret}@{place}/postgres",
        "postgresql://table:{secret}/x@{place}/postgres",
        "postgresql://table:{secret}@{place}/postgres?colour=red",
        "postgresql://table:{secret}@[{place}/postgres",
        "postgresql:/table:{secret}@{place}/postgres",
        "postgresql+psycopg://table:{secret}@{place}/postgres",
        "user=table password={secret}",
    ],
)
def test_a_password_is_never_repeated(postgres, url):
    secret = "swordfish"
    refusal = refusal_of(Store, url.format(secret=secret, place=f"127.0.0.1:{postgres.port}"))
    assert refusal.code == "storage"
    assert secret not in "".join(traceback.format_exception(refusal))


def test_the_location_shown_has_no_password(postgres, store):
    assert store.location.startswith(f"postgresql://127.0.0.1:{postgres.port}/club_")


def test_without_the_extra_the_message_says_how_to_install_it(location, monkeypatch):
    monkeypatch.delitem(sys.modules, "tablehand.store.postgres", raising=False)
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert 'pip install ".[postgres]"' in refusal_of(Store, location).message
