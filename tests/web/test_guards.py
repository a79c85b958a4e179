"""Other sites, guessed codes, the log, the security headers, and the limits."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count, islice

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tablehand.store import Store
from tablehand.store.seats import Seats, new_seat
from tablehand.web.guards import limits
from tests.web.support import HTML, address, eventually, farewell, heard, refusal, routes_of


def visit_everything(table, person, store, **headers):
    for method, pattern in routes_of(store):
        path = address(table, pattern)
        if method == "SOCKET":
            try:
                with person.socket(path, **headers) as opened:
                    yield pattern, 101, opened.response.headers
            except InvalidStatus as refused:
                yield pattern, refused.response.status_code, refused.response.headers
        else:
            response = person.http.request(method, path, headers=headers, content="{}")
            yield pattern, response.status_code, response.headers


@pytest.mark.parametrize(
    "origin", ["http://other.test", "http://127.0.0.1:1", "http://127.0.0.1", "null", "http://["]
)
def test_no_route_answers_another_origin_even_with_the_gms_cookie(table, store, origin):
    for pattern, status, _ in visit_everything(table, table.gm, store, origin=origin):
        assert status == 403, pattern


def test_the_tables_own_origin_is_accepted_directly_and_through_a_proxy(table):
    assert table.gm.http.get(table.api, headers={"origin": table.server.url}).json()["ok"]
    proxied = {"host": "club.test:443", "origin": "https://club.test", "x-forwarded-proto": "https"}
    assert table.gm.http.get(table.api, headers=proxied).json()["ok"]
    signed_in = table.stranger().http.get(f"/gm/{table.server.token}", headers=proxied)
    assert {"secure", "httponly", "samesite=lax"} <= set(
        signed_in.headers["set-cookie"].lower().split("; ")
    )
    page = table.gm.http.get(f"{table.base}/players", headers=proxied | {"host": "club.test"})
    assert f"https://club.test/join/{table.code}" in page.text


def test_every_response_carries_a_strict_policy(table, store):
    sent = [headers for _, _, headers in visit_everything(table, table.gm, store)]
    sent += [headers for _, _, headers in visit_everything(table, table.stranger(), store)]
    sent += [headers for _, _, headers in visit_everything(table, table.gm, store, origin="null")]
    sent.append(table.gm.http.get("/nothing/here", headers=HTML).headers)
    for headers in sent:
        policy = headers["content-security-policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy and "*" not in policy
        assert headers["x-content-type-options"] == "nosniff"


def test_the_verbose_log_holds_no_token_and_no_code(table, store):
    mara = table.player("Mara")
    secrets = [table.server.token, mara.token, table.display.token, table.code]
    for person in (table.gm, mara, table.stranger()):
        list(visit_everything(table, person, store))
        list(visit_everything(table, person, store, origin="null"))
    for secret in secrets:
        for path in (f"/{secret}", f"/?code={secret}", f"/gm/{secret}/x", f"/join/{secret}/y"):
            table.stranger().http.get(path)
            table.stranger().http.put(path)
        with pytest.raises(InvalidStatus), mara.socket(f"/{secret}"):
            pass
    with mara.listening() as live:
        heard(live)
    log = table.server.log.read_text()
    assert "GET /gm/{token} 302" in log and "SOCKET /join/{code}/live 101" in log
    assert not [secret for secret in secrets if secret in log]


def test_guessing_codes_soon_stops_working_even_for_the_right_one(table):
    guesser = table.stranger()

    def guess(number):
        if number % 2:
            return guesser.http.get(f"/join/GUESS{number}").status_code
        body = {"code": f"GUESS{number}", "character": "Mara"}
        return guesser.http.post(f"{table.api}/join", json=body).status_code

    with ThreadPoolExecutor(30) as pool:
        statuses = list(pool.map(guess, range(90)))
    assert set(statuses) == {403, 429}
    assert statuses.count(429) > 60
    assert eventually(lambda: guess(1) == 429 and guesser.sit("take", "Mara").status_code == 429)
    assert table.stranger().sit("take", "Finn").json()["ok"]


def test_one_seat_in_a_hurry_is_slowed_and_no_other(table):
    mara, finn = table.player("Mara"), table.player("Finn")
    with mara.listening() as live:
        with pytest.raises(ConnectionClosed):
            for _ in count():
                live.send("ping")
        assert farewell(live) == ("too_large", 1013)
    slowed = eventually(
        lambda: next((r for r in (mara.show() for _ in range(200)) if r.is_error), None)
    )
    assert refusal(slowed) == (429, "too_large")
    assert slowed.headers["retry-after"]
    assert finn.show().is_success and table.gm.show().is_success
    assert eventually(lambda: mara.show().is_success)


def test_a_body_past_the_limit_is_refused_before_it_is_sent(table):
    for path, most in (
        (f"{table.api}/commands", limits.API_BODY),
        (f"/join/{table.code}", limits.API_BODY),
        (f"{table.base}/tap", limits.PAGE_BODY),
    ):
        with socket.create_connection(("127.0.0.1", table.server.port), timeout=30) as raw:
            head = f"POST {path} HTTP/1.1\r\nHost: t\r\nAuthorization: Bearer {table.gm.token}\r\n"
            raw.sendall(f"{head}Content-Length: {most + 1}\r\n\r\n".encode())
            assert raw.recv(99).startswith(b"HTTP/1.1 413"), path


def test_a_body_of_no_stated_length_is_cut_off_at_the_limit(table):
    chunks = (b" " * 1000 for _ in range(limits.API_BODY // 1000 + 1))
    assert refusal(table.gm.http.post(f"{table.api}/commands", content=chunks))[0] == 413


def test_a_players_tap_holds_only_so_many_lines(table):
    lines = [["set", ["Mara"], {"money": "1"}]] * (limits.LINES_PER_TAP + 1)
    assert refusal(table.player("Mara").tap(lines=lines)) == (413, "too_large")
    assert table.gm.tap(lines=lines).json()["ok"]


def test_a_socket_message_past_the_limit_closes_the_socket(table):
    with table.gm.socket(f"{table.api}/live") as live, pytest.raises(ConnectionClosed) as closed:
        live.send(json.dumps({"token": "x" * limits.SOCKET_MESSAGE}))
        heard(live)
    assert closed.value.rcvd.code == 1009


def test_no_one_can_crowd_others_out_with_sockets(table):
    mara = table.player("Mara")
    with ExitStack() as held:
        crowd = [mara] * limits.SOCKETS_PER_SEAT + [table.display] * limits.SOCKETS_WITHOUT_A_SEAT
        for person in crowd:
            assert heard(held.enter_context(person.listening()))["ok"]
        for person in (mara, table.display):
            assert farewell(held.enter_context(person.listening())) == ("too_large", 1013)
        for person in (table.gm, table.player("Finn")):
            assert heard(held.enter_context(person.listening()))["ok"]
    with mara.listening() as live:
        assert heard(live)["ok"]


def test_a_full_table_says_so(table):
    with Store(table.server.database) as store, store.writing(table.id):
        for _ in range(limits.SEATS_PER_CAMPAIGN):
            Seats(store, table.id).keep(new_seat("")[0])
    assert refusal(table.stranger().sit("take", "Mara")) == (413, "too_large")


def test_a_socket_that_never_reads_delays_no_one(table):
    table.gm.do("add Crowd count=30", f"set Crowd gm_notes={'x' * 3900}")
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", table.server.port))
    never_reading = {"sock": narrow, "max_queue": 1, "compression": None, "close_timeout": 0}
    with table.gm.listening(**never_reading) as stuck, table.display.listening() as live:
        first = heard(live)["seq"]
        # About 15 MB in all, which is more than the system's buffers hold.
        for money in islice(count(1), 120):
            assert table.gm.do(f"set Mara money={money}")["seq"] == heard(live)["seq"]
        assert [heard(stuck)["seq"] for _ in range(121)] == list(range(first, first + 121))
