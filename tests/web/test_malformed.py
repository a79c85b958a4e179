"""Whatever is sent, the answer is a refusal: never a fault, and never a traceback in the log."""

import json
import socket
from contextlib import suppress
from urllib.parse import quote

import pytest
from websockets.exceptions import ConnectionClosed

from tablehand.web.screens import site
from tests.web.support import address, farewell, heard, refusal, routes_of

TEXTS = [
    "",
    " ",
    "\0",
    "a\0b",
    "\ud800",
    "\udfff",
    "\u202e",
    "٣",
    "²",
    "-1",
    "9" * 4400,
    "%",
    "[",
    "'",
]
BODIES = [
    *(
        b"",
        b"{",
        b"null",
        b"[]",
        b'"text"',
        b"\xff\xfe",
        b"\0",
        b'{"line": "\xff", "token": "\xff", "ui": {"a": "\xff"}}',
    ),
    *(b"[" * 30_000, b'{"a":' * 10_000, b'{"a":' + b"[" * 20_000 + b"]" * 20_000 + b"}"),
    *(b'{"version": ' + b"9" * 5000 + b"}", b'{"version": 1e999}', b'{"line": NaN}'),
]
FIELDS = (
    *("who", "name", "key", "value", "line", "entry", "from", "at", "verb", "seat", "answer"),
    *("trait", "fights", "expression", "campaign", "game", "address", "w.0", "o.mod", "o.Mara.mod"),
)


@pytest.fixture
def table(either_server, lay):
    table = lay(either_server, "add Mara", "add Orc npc=yes", "start")
    yield table
    log = either_server.log.read_text()
    assert "Traceback" not in log, log[log.find("Traceback") :][:4000]


def post(person, path, body):
    return person.http.post(path, content=json.dumps(body))


def escaped(text):
    return quote(text, safe="", errors="surrogatepass")


def test_a_body_that_is_not_the_json_asked_for(table, store):
    for method, pattern in routes_of(store):
        takes_a_body = method == "POST" and not pattern.endswith("/simulate")
        for body in BODIES if takes_a_body else ():
            response = table.gm.http.post(address(table, pattern), content=body)
            assert refusal(response)[0] in (400, 404, 413), (pattern, body[:20])


@pytest.mark.parametrize("text", TEXTS, ids=lambda text: ascii(text[:4]))
def test_odd_text_in_any_field_path_or_query(table, store, text):
    gm, mara = table.gm, table.player("Mara")
    values = {field: [text] for field in FIELDS}
    query = "&".join(f"{field}={escaped(text[:1000])}" for field in FIELDS)
    responses = [
        post(gm, "/api/campaigns", {"name": "Odd", "game": text}),
        post(gm, "/api/campaigns", {"name": text, "game": "pentra"}),
        post(gm, "/api/campaigns", {"name": "Odd", "game": "pentra", "packs": [text]}),
        post(table.stranger(), f"{table.api}/join", {"code": text, "character": "Mara"}),
        post(table.stranger(), f"{table.api}/join", {"code": table.code, "character": text}),
        post(gm, f"{table.api}/commands", {"line": "dice d6", "key": text}),
    ]
    for line in (text, f"add {text}", f"dice d6 dice={text}", f"set Mara money={text}"):
        responses.append(post(gm, f"{table.api}/commands", {"line": line}))
    for form in ("take", "build", text):
        body = {"form": form, "values": values}
        responses.append(post(table.stranger(), f"/join/{table.code}", body))
    for form in ("sample", "new", "rename", "archive", "delete", text):
        responses.append(post(gm, "/", {"form": form, "values": values}))
    taps = [{"lines": [[text, [text], {text: text}]]}, {"lines": [["add", [text], {}]]}]
    taps += [{"lines": [["dice", ["d6"], {}]], "cards": [text], "dice": [10**30]}]
    taps += [{"form": form, "values": values} for form in (*site.FORMS, text) if form != "new-code"]
    for number, tap in enumerate(taps):
        responses.append(post(gm, f"{table.base}/tap", {"key": f"{number}", **tap}))
    parts = [*site.SCREENS, *(f"dialog/{name}" for name in site.DIALOGS)]
    responses += [
        one.http.get(f"{table.base}/{part}?{query}") for part in parts for one in (gm, mara)
    ]
    for method, pattern in routes_of(store):
        odd = "/".join(escaped(text) if "{" in part else part for part in pattern.split("/"))
        if method != "SOCKET":
            responses.append(gm.http.request(method, f"{address(table, pattern)}?{query}"))
            responses.append(gm.http.request(method, "/" + odd.lstrip("/"), content="{}"))
    assert not [
        (r.request.url.path, r.request.content[:80]) for r in responses if r.is_server_error
    ]


def test_a_bad_message_on_a_socket(table):
    for body in (*BODIES, b'{"token": "\\ud800", "ui": 1}', b'{"token": 1, "version": 1e99}'):
        for path in (f"{table.api}/live", f"{table.base}/table/live", f"/join/{table.code}/live"):
            with table.gm.socket(path) as live:
                live.send(body[:15_000])
                assert farewell(live) == ("syntax", 1008), body[:20]
    with table.gm.socket(f"{table.api}/live") as live, pytest.raises(ConnectionClosed):
        live.send(b"\xff", text=True)
        heard(live)


def test_bytes_that_no_browser_would_send(table):
    upgrade = (
        b"Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        b"Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
    )
    cookie = f"Cookie: {'; '.join(map('='.join, table.gm.http.cookies.items()))}\r\n".encode()
    requests = [
        b"\xff\xfe\r\n\r\n",
        b"GET / HTTP/1.0\r\n\r\n",
        b"OPTIONS * HTTP/1.1\r\nHost: t\r\n\r\n",
    ]
    for odd in (b"\xff", b"[", b"t:99999999", b"%ff%00", b'"\\', b"[:::]", b"t:99999", b""):
        for path in (b"/", table.api.encode(), f"{table.base}/table".encode(), b"/" + odd, odd):
            for header in (b"Origin", b"Cookie", b"Authorization", b"Accept", b"X-Forwarded-For"):
                requests.append(
                    b"GET %s HTTP/1.1\r\nHost: t\r\n%s: %s\r\n\r\n" % (path, header, odd)
                )
            requests.append(b"GET %s HTTP/1.1\r\nHost: %s\r\n%s\r\n" % (path, odd, cookie))
            requests.append(b"GET %s?%s HTTP/1.1\r\nHost: t\r\n%s\r\n" % (path, odd, cookie))
            requests.append(
                b"GET %s/live HTTP/1.1\r\nHost: t\r\n%sX: %s\r\n\r\n" % (path, upgrade, odd)
            )
        seat = b"Cookie: tablehand-seat-%s=%s\r\nAuthorization: Bearer %s\r\n" % (odd, odd, odd)
        for path in (b"/", table.api.encode()):
            requests.append(b"GET %s HTTP/1.1\r\nHost: t\r\n%s\r\n" % (path, seat))
    for request in requests:
        with socket.create_connection(("127.0.0.1", table.server.port), timeout=30) as raw:
            raw.sendall(request)
            with suppress(ConnectionResetError):
                assert not raw.recv(99).startswith(b"HTTP/1.1 5"), request


def test_a_request_that_is_cut_short_changes_nothing(table):
    before = table.gm.show().json()
    head = f"POST {table.api}/commands HTTP/1.1\r\nHost: t\r\nContent-Length: 99\r\n"
    with socket.create_connection(("127.0.0.1", table.server.port)) as raw:
        raw.sendall(
            f'{head}Authorization: Bearer {table.gm.token}\r\n\r\n{{"line":"end"}}'.encode()
        )
    assert table.gm.do("show", "show") == before
