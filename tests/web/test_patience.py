"""The limits that are too long or too large to wait for, made small in a server in this process."""

import socket
from contextlib import ExitStack
from threading import Event, Thread

import pytest
import uvicorn
from websockets.exceptions import InvalidStatus

from tablehand.web.app import create_app
from tablehand.web.guards import limits
from tablehand.web.guards.middleware import Guarded
from tablehand.web.rooms.hub import Hub
from tablehand.web.screens import site
from tablehand.web.screens.site import SEATED, Screen
from tablehand.web.server import configured, listen
from tests.support.server import Server
from tests.web.support import eventually, farewell, heard


class InProcess(Server):
    def __init__(self, hub):
        self.hub, self.port, self.token = hub, hub.address.port, hub.gm_token
        self.url = hub.address.url


@pytest.fixture
def server(store):
    with listen("127.0.0.1", 0) as listener:
        hub = Hub(store, listener.getsockname()[1], "127.0.0.1")
        running = uvicorn.Server(configured(Guarded(create_app(hub))))
        thread = Thread(target=running.run, args=[[listener]])
        thread.start()
        yield InProcess(hub)
        running.should_exit = True
        thread.join()


@pytest.mark.parametrize("limit", ["SOCKETS", "SOCKETS_PER_ADDRESS"])
def test_sockets_are_counted_before_they_say_who_they_are(table, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 3)
    stranger, path = table.stranger(), f"{table.api}/live"
    with ExitStack() as held:
        for _ in range(3):
            held.enter_context(stranger.socket(path))
        with pytest.raises(InvalidStatus, match="429"), stranger.socket(path):
            pass
        if limit == "SOCKETS_PER_ADDRESS":
            assert heard(held.enter_context(table.gm.listening()))["ok"]


def test_a_socket_that_sends_no_token_is_closed(table, monkeypatch):
    monkeypatch.setattr(limits, "FIRST_MESSAGE_SECONDS", 0.1)
    with table.stranger().socket(f"{table.api}/live") as silent:
        assert farewell(silent) == ("syntax", 1008)


def test_a_socket_that_never_reads_is_dropped(table, server, monkeypatch):
    monkeypatch.setattr(limits, "STUCK_SECONDS", 0.1)
    table.gm.do("add Crowd count=200", f"set Crowd gm_notes={'x' * 3900}")
    room, narrow = server.hub.rooms[table.id], socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", server.port))
    with table.gm.listening(sock=narrow, max_queue=1, compression=None, close_timeout=0):
        eventually(lambda: room.listeners)
        eventually(lambda: table.gm.do("dice d6") and not room.listeners)


def test_a_page_that_is_slow_to_draw_holds_up_no_other(table, monkeypatch):
    begun, freed = Event(), Event()

    def slowly(page):
        begun.set()
        return f"Freed: {freed.wait(30)}"

    monkeypatch.setitem(site.SCREENS, "slow", Screen(SEATED, slowly))
    with table.player("Finn").watching("slow") as slow:
        assert begun.wait(30)
        with table.player("Mara").watching() as phone:
            assert "Mara" in heard(phone)["html"]
        freed.set()
        assert heard(slow)["html"] == "Freed: True"
