"""One request holds up no other. Slow work is played by an event, so nothing here is timed."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import pytest

from tablehand.table import campaigns
from tablehand.table.history import budgets
from tablehand.table.history.exports import EXPORT_LIMIT
from tablehand.web.guards import limits
from tablehand.web.screens import files
from tests.web.support import eventually, refusal
from tests.web.test_patience import server

__all__ = ["server"]


@contextmanager
def stuck_in(monkeypatch, owner, name, request):
    """Send `request`, and keep it inside its first call of `owner.name` for the whole block."""
    begun, freed, real = Event(), Event(), getattr(owner, name)

    def slowly(*arguments, **options):
        if not begun.is_set():
            begun.set()
            freed.wait(60)
        return real(*arguments, **options)

    monkeypatch.setattr(owner, name, slowly)
    with ThreadPoolExecutor() as pool:
        sent = pool.submit(request)
        assert begun.wait(30)
        try:
            yield pool
            assert not sent.done()
        finally:
            freed.set()
        assert sent.result().json()["ok"]


def test_a_tap_of_too_many_dice_is_refused_whole_and_one_line_of_them_is_not(table):
    roll = ["dice", ["10000d6"], {}]
    for person in (table.player("Mara"), table.gm):
        seq = person.show().json()["seq"]
        assert person.tap(lines=[roll] * 200).json()["error"]["code"] == "too_large"
        assert person.show().json()["seq"] == seq
        assert person.tap(lines=[roll]).json()["ok"]


def test_a_players_tap_is_cut_off_whatever_made_it_slow(table, monkeypatch):
    monkeypatch.setattr(budgets, "PLAYER_SECONDS", 0)
    mara, edit = table.player("Mara"), ["set", ["Mara"], {"money": "1"}]
    assert mara.tap(lines=[edit, edit]).json()["error"]["code"] == "too_large"
    assert mara.tap(lines=[edit]).json()["ok"]
    assert table.gm.tap(lines=[edit, edit]).json()["ok"]


def test_play_goes_on_while_odds_are_counted(table, monkeypatch):
    mara = table.player("Mara")
    with stuck_in(monkeypatch, campaigns, "odds_of", lambda: mara.send("odds roll Mara Climb")):
        table.gm.do("dice d6", "show")
        mara.do("dice d6", "show")


def test_other_tables_play_while_a_slow_command_is_worked_out(table, server, lay, monkeypatch):
    other = lay(server, "add Wren")
    with stuck_in(monkeypatch, campaigns, "ActBuilder", lambda: table.gm.send("dice d6")):
        other.gm.do("set Wren money=1")


def test_reading_goes_on_while_a_write_waits_for_the_database(table, store, monkeypatch):
    mara = table.player("Mara")
    with stuck_in(monkeypatch, store, "writing", lambda: table.gm.send("set Mara money=7")):
        assert mara.do("odds roll Mara Climb", "help", "show")["characters"]["Mara"]["money"] == 0
        assert mara.get("table").is_success


def test_a_command_is_run_again_if_another_process_wrote_first(table, store, monkeypatch):
    elsewhere = campaigns.LiveCampaign(store, store.by_id(table.id))
    with stuck_in(monkeypatch, store, "writing", lambda: table.gm.send("set Mara money=7")):
        assert elsewhere.run("set Finn money=3").ok
    characters = table.gm.do("show")["characters"]
    assert (characters["Mara"]["money"], characters["Finn"]["money"]) == (7, 3)


def test_a_seats_flood_of_commands_takes_one_place_in_the_queue(table, server, monkeypatch):
    mara, finn = table.player("Mara"), table.player("Finn")
    room, arrived = server.hub.rooms[table.id], []
    run = room.run
    monkeypatch.setattr(room, "run", lambda *given: arrived.append(given) or run(*given))
    with stuck_in(monkeypatch, campaigns, "ActBuilder", lambda: mara.send("dice d6")) as pool:
        flood = [pool.submit(mara.send, "dice d6") for _ in range(3)]
        eventually(lambda: len(arrived) == 4)
        other = pool.submit(finn.send, "dice d6")
        eventually(lambda: len(arrived) == 5)
    assert other.result().json()["seq"] < min(one.result().json()["seq"] for one in flood)


def test_a_restore_that_says_it_is_too_long_is_refused_before_it_is_sent(table, server):
    cookies = "; ".join(f"{name}={value}" for name, value in table.gm.http.cookies.items())
    head = f"POST /restore HTTP/1.1\r\nHost: table\r\nCookie: {cookies}\r\n"
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(f"{head}Content-Length: {EXPORT_LIMIT + 1}\r\n\r\n".encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_a_restore_of_unknown_length_is_refused_at_the_limit(table, monkeypatch):
    monkeypatch.setattr(files, "EXPORT_LIMIT", 100)
    response = table.gm.http.post("/restore", content=iter([b"x" * 60] * 2))
    assert refusal(response) == (413, "too_large")


def test_a_seat_makes_only_so_many_heroes_even_all_at_once(table):
    mara = table.player("Mara")
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda n: mara.sit("build", f"Hero {n}"), range(14)))
    assert sum(answer.is_success for answer in answers) == limits.HEROES_PER_SEAT - 1
    assert refusal(mara.sit("build", "Wren")) == (413, "too_large")
    assert table.stranger().sit("build", "Wren").is_success


@pytest.mark.parametrize("form", ["rename", "archive", "delete"])
def test_a_stale_home_page_leaves_alone_a_campaign_that_took_the_name(store, server, lay, form):
    old = lay(server, name="Friday")
    page = old.gm.http.get("/").text.partition(f'data-form="{form}"')[2]
    campaign = page.partition('name="campaign" value="')[2].partition('"')[0]
    assert campaign
    store.delete(old.id)
    new = store.by_id(lay(server, name="Friday").id)
    values = {"campaign": [campaign], "name": ["FRIDAY"], "archived": ["yes"]}
    response = old.gm.http.post("/", json={"form": form, "values": values})
    assert refusal(response) == (404, "unknown_name")
    assert store.campaigns() == [new]
