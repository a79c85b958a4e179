"""People at a served table, each with the token and cookies that their device would hold."""

import json
import re
from contextlib import contextmanager
from html import unescape
from itertools import chain, count, filterfalse
from time import monotonic, sleep
from urllib.parse import quote
from uuid import uuid4
from weakref import WeakKeyDictionary

import pytest
from websockets.exceptions import ConnectionClosed

from tablehand.games import load_game
from tablehand.store import Store
from tablehand.store.seats import Seats
from tablehand.table.language.lines import is_blank
from tablehand.web.app import create_app
from tablehand.web.rooms.hub import Hub
from tests.support.server import Server

HTML = {"accept": "text/html"}
_NUMBERS = count(1)
_PIECES = WeakKeyDictionary()


@contextmanager
def serving(database, folder, *arguments, **options):
    server = Server(database, folder / f"server-{next(_NUMBERS)}.log", *arguments, **options)
    try:
        yield server
    finally:
        server.kill()
    log = server.log.read_text()
    assert "Traceback" not in log, log[log.find("Traceback") :][:4000]


def eventually(condition, seconds=30):
    deadline = monotonic() + seconds
    while not (outcome := condition()):
        assert monotonic() < deadline, "it never came to pass"
        sleep(0.05)
    return outcome


def refusal(response):
    """The status and code of a response that must have the error shape."""
    body = response.json()
    assert body["ok"] is False, body
    assert set(body["error"]) == {"code", "message"}
    assert body["error"]["message"]
    return response.status_code, body["error"]["code"]


def heard(socket):
    """The next message. One that patches a page is given the whole page too, as `html`."""
    message = json.loads(socket.recv(timeout=30))
    if "patch" in message:
        last = _PIECES.get(socket, [])
        parts = (last[slice(*one)] if isinstance(one, list) else [one] for one in message["patch"])
        _PIECES[socket] = list(chain(*parts))
        message["html"] = ' id="'.join(_PIECES[socket])
    return message


def page_with(socket, wanted):
    """The next page that a socket is sent of which `wanted` holds."""
    return eventually(lambda: (html := heard(socket).get("html")) and wanted(html) and html)


def farewell(socket):
    """The error code and the close code with which the server ends a socket."""
    error = eventually(lambda: heard(socket).get("error"))
    with pytest.raises(ConnectionClosed) as closed:
        heard(socket)
    return error["code"], closed.value.rcvd.code


class Person:
    def __init__(self, table, server=None):
        self.table = table
        self.server = server or table.server
        self.http = self.server.client()
        # The server trusts a proxy on loopback, so each person can have an address of their own.
        number = next(_NUMBERS)
        self.http.headers["x-forwarded-for"] = f"10.0.{number // 256}.{number % 256}"
        self.token = ""
        table.people.append(self)

    def bear(self, token):
        self.token = token
        self.http.headers["authorization"] = f"Bearer {token}"
        return self

    def follow(self, token):
        """Open a GM link."""
        self.http.get(f"/gm/{token}")
        return self.bear(token)

    def sit(self, form, name=""):
        """As on the join page."""
        body = {"form": form, "values": {"name": [name]}}
        response = self.http.post(f"/join/{self.table.code}", json=body)
        for token in response.cookies.values():
            self.bear(token)
        return response

    def send(self, line, key=None):
        return self.http.post(f"{self.table.api}/commands", json={"line": line, "key": key})

    def do(self, *lines):
        for line in lines:
            reply = self.send(line).json()
            assert reply["ok"], f"{line}: {reply['error']}"
        return reply

    def show(self):
        return self.http.get(self.table.api)

    def get(self, path, **query):
        return self.http.get(f"{self.table.base}/{path}", params=query, headers=HTML)

    def tap(self, **tap):
        return self.http.post(f"{self.table.base}/tap", json={"key": uuid4().hex, **tap})

    def tap_on(self, label, path, **query):
        """What the button with that label would send."""
        sent = re.search(f'data-send="([^"]+)"[^>]*>{label}', self.get(path, **query).text)[1]
        return json.loads(unescape(sent))

    def form(self, form, /, **values):
        return self.tap(form=form, values={key: [text] for key, text in values.items()})

    def socket(self, path, **options):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        headers = {"cookie": cookies, "x-forwarded-for": self.http.headers["x-forwarded-for"]}
        return self.server.socket(path, additional_headers=headers, **options)

    @contextmanager
    def listening(self, **options):
        with self.socket(f"{self.table.api}/live", **options) as socket:
            socket.send(json.dumps({"token": self.token}))
            yield socket

    @contextmanager
    def watching(self, screen="table", **options):
        with self.socket(f"{self.table.base}/{screen}/live", **options) as socket:
            socket.send(json.dumps({"version": 1}))
            yield socket


class Table:
    """A new campaign, with its GM."""

    def __init__(self, server, game="five-by-five", name=None):
        self.server, self.people = server, []
        self.name = name or f"Table {next(_NUMBERS)}"
        self.api = f"/api/campaigns/{quote(self.name, safe='')}"
        self.gm = self.gm_at(server)
        made = self.gm.http.post("/api/campaigns", json={"name": self.name, "game": game})
        self.code = made.raise_for_status().json()["join_code"]
        self.display = Person(self)
        self.base = self.display.sit("display").json()["go"].rpartition("/")[0]
        self.id = self.base.rpartition("/")[2]

    def gm_at(self, server):
        return Person(self, server).follow(server.token)

    def at_home(self, form, **values):
        """Send one of Home's forms about this campaign. Gives the page that it leads to."""
        fields = {key: [text] for key, text in {"campaign": self.id, **values}.items()}
        answer = self.gm.http.post("/", json={"form": form, "values": fields})
        return self.gm.http.get(answer.raise_for_status().json()["go"]).text

    def own_gm(self):
        """Someone with a new GM link that is this campaign's own."""
        section = self.at_home("new-own-link").partition(f'"GM link for {self.name}"')[2]
        return Person(self).follow(re.search(r'/gm/([^"]+)', section)[1])

    def seats(self):
        with Store(self.server.database) as store:
            return Seats(store, self.id).all()

    def stranger(self, server=None):
        return Person(self, server)

    def player(self, hero, server=None):
        player = Person(self, server)
        player.sit("take", hero).raise_for_status()
        return player

    def close(self):
        for person in self.people:
            person.http.close()


def sample_lines(game_name):
    """The lines that make a game's sample campaign."""
    game = load_game(game_name)
    texts = (game.folder / "sample.txt").read_text(encoding="utf-8").splitlines()
    return [*(f"pack {pack}" for pack in game.sample_packs), *filterfalse(is_blank, texts)]


def routes_of(store):
    """Each (method, path) that the application answers."""
    found = set()
    for route in create_app(Hub(store, 0, "127.0.0.1")).routes:
        methods = route.methods - {"OPTIONS"} if route.scope_type == "http" else {"SOCKET"}
        found |= {(method, route.path_format) for method in methods}
    return sorted(found)


def address(table, pattern):
    """A route's path at this table."""
    name = quote(table.name) if pattern.startswith("/api") else "table"
    if pattern.startswith("/static") or "/dialog/" in pattern:
        name = "site.css" if pattern.startswith("/static") else "menu"
    known = {"campaign": table.id, "code": table.code, "token": table.server.token, "name": name}
    return re.sub(r"\{(\w+)\}", lambda match: known.get(match[1], "any"), pattern)
