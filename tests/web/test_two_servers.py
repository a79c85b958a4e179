"""Two servers on one PostgreSQL."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count, pairwise
from threading import Event
from time import sleep

import httpx
import pytest
from websockets.exceptions import WebSocketException

from tablehand.store import Store
from tablehand.store.seats import Seats
from tablehand.table.campaigns import LiveCampaign
from tests.web.support import eventually, farewell, heard, page_with, refusal, serving


@pytest.fixture
def servers(postgres_url, tmp_path):
    with serving(postgres_url, tmp_path) as one, serving(postgres_url, tmp_path) as other:
        yield one, other


def test_either_serves_any_table_and_phones_on_one_hear_the_other(servers, lay):
    one, other = servers
    table = lay(one, "add Mara", "add Finn")
    mara = table.player("Mara", other)
    assert one.token == other.token
    with mara.listening() as live, mara.watching() as phone:
        assert heard(live)["ok"] and heard(phone)["html"]
        replies = [table.gm.do(f"set Finn money={money}") for money in range(701, 706)]
        assert [heard(live)["text"] for _ in replies] == [reply["text"] for reply in replies]
        page_with(phone, lambda html: "705" in html)

        first = mara.send("dice 20d100", "tap").json()
        assert table.stranger(one).bear(mara.token).send("dice 20d100", "tap").json() == first
        body = {"code": table.code, "character": "Mara"}
        assert refusal(table.stranger(one).http.post(f"{table.api}/join", json=body))[0] == 403

        with Store(one.database) as store:
            [seat] = Seats(store, table.id).all()
        assert seat.host == ""
        table.gm.form("seat", seat=seat.id, answer="free")
        assert farewell(live) == farewell(phone) == ("forbidden", 1008)


def write(person, name, acknowledged, stop, give_up):
    """Send each command until it is acknowledged, as a careful bot would."""
    for number in count():
        key, reply = f"{name}{number}", {"ok": False}
        if stop.is_set() or give_up.is_set():
            return
        while not reply["ok"] and not give_up.is_set():
            with suppress(httpx.TransportError):
                reply = person.send(f"set Mara gear={key}", key).json()
            sleep(0.01)
        acknowledged.append(key)


def follow(person, states, stop):
    """Keep every state heard, over a socket that is opened again whenever it drops.

    Gives the last seq heard before each time that it was told that the database is away.
    """
    cut_after = set()
    while not stop.is_set():
        with suppress(OSError, WebSocketException), person.listening() as live:
            while not stop.is_set():
                with suppress(TimeoutError):
                    message = json.loads(live.recv(timeout=0.1))
                    if message["ok"]:
                        states.append((message["seq"], message["characters"]["Mara"]["gear"]))
                    elif states and message["error"]["code"] == "storage":
                        cut_after.add(states[-1][0])
        sleep(0.05)
    return cut_after


def test_a_race_through_a_kill_and_a_restart_ends_in_one_log_that_all_agree_on(
    servers, postgres, lay
):
    table = lay(servers[0], "add Mara gear=start")
    people = [table.gm_at(server) for server in servers * 2]
    written, followed = [[] for _ in people], [[] for _ in people]
    stop, done = Event(), Event()

    def everyone_gets_further():
        counts = [len(keys) for keys in written]
        eventually(lambda: all(len(keys) > n + 5 for keys, n in zip(written, counts, strict=True)))

    with ThreadPoolExecutor(2 * len(people)) as pool:
        try:
            writers = [
                pool.submit(write, *each, stop, done)
                for each in zip(people, "abcd", written, strict=True)
            ]
            followers = [
                pool.submit(follow, *each, done) for each in zip(people, followed, strict=True)
            ]
            everyone_gets_further()
            servers[1].kill()
            postgres.restart()
            servers[1].start()
            everyone_gets_further()
            postgres.restart()
            everyone_gets_further()
            stop.set()
            for writer in writers:
                writer.result(timeout=60)
            head = table.gm.show().json()["seq"]
            eventually(lambda: all(states and states[-1][0] == head for states in followed))
        finally:
            done.set()
    cut_after, *_ = [follower.result() for follower in followers]

    with Store(servers[0].database) as store:
        assert (store.first_gap(table.id), store.head(table.id)) == (None, head)
        story = LiveCampaign(store, store.by_id(table.id)).story()
        log = {act.id: act.moves[0].line.option("gear") for _, act in story if act.moves}
    acknowledged = [key for keys in written for key in keys]
    assert sorted(log.values()) == sorted(["start", *acknowledged])
    for states in followed:
        assert all(gear == [log[seq]] for seq, gear in states)
    on_the_survivor = [seq for seq, _ in followed[0]]
    # A socket that cannot read what it has missed closes, and the next begins at the present.
    assert {seq for seq, then in pairwise(on_the_survivor) if then != seq + 1} <= cut_after
    assert people[0].show().json() == people[1].show().json()
