"""What holds on both back ends."""

import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from bench.bench_kills import kill_writers
from tablehand.store import Store, migrations
from tablehand.store.pictures import PictureStore
from tablehand.store.prep import PrepStore
from tablehand.store.seats import Seats, is_seated, new_seat
from tablehand.table import campaigns
from tablehand.table.history.verification import problems_in
from tests.store.support import GAME, cast, played, refusal_of
from tests.support.tables import Sitting, player


def test_a_campaign_is_found_by_name_in_any_case_by_id_and_by_join_code(store):
    record = store.create("Ærø's 100% ?", GAME, [b"{}"])
    assert store.find("ærø’s  100% ?") == store.by_id(record.id) == record
    assert store.by_join_code(record.join_code) == record
    store.change_join_code(record.id)
    assert store.by_join_code(record.join_code) is None


def test_text_that_no_database_can_hold_finds_nothing_or_is_refused(store):
    assert store.by_join_code("A\0B") is None
    assert refusal_of(store.find, "\udcff").code == "syntax"
    assert store.campaigns() == []


def test_a_name_in_use_is_refused_on_creating_and_on_renaming(store):
    store.create("Tuesday", GAME, [b"{}"])
    other = store.create("Friday", GAME, [b"{}"])
    assert refusal_of(store.create, "TUESDAY", GAME, [b"{}"]).code == "bad_value"
    assert refusal_of(store.rename, other.id, "tuesday").code == "bad_value"
    store.rename(other.id, "FRIDAY")
    assert {record.name for record in store.campaigns()} == {"Tuesday", "FRIDAY"}


def test_deleting_takes_all_of_a_campaign_and_tells_those_still_at_its_table(store, sit):
    gone, kept = sit(GAME), sit(GAME, "add Bo")
    gone.do("add Mara", key="tap")
    store.delete(gone.record.id)
    assert "deleted" in gone.refused("add Ash").message
    assert store.database.run("SELECT DISTINCT campaign FROM entries") == [(kept.record.id,)]
    assert store.database.run("SELECT * FROM receipts") == []


def test_heads_gives_each_last_entry_and_zero_for_what_is_gone(store, sit):
    one, other = sit(GAME, "add Mara", "add Bo").record.id, sit(GAME).record.id
    assert store.heads([one, other, "gone"]) == {one: 3, other: 1, "gone": 0}
    assert store.heads([]) == {}


def test_the_gm_token_is_the_same_for_every_server(store, location):
    with Store(location) as other:
        assert store.gm_token() == other.gm_token()


def test_seats_go_with_their_campaign_and_prep_stays(store, sit):
    campaign, (seat, token) = sit(GAME).record.id, new_seat("192.0.2.1")
    for _ in range(2):
        Seats(store, campaign).keep(seat)
        PrepStore(store, GAME, campaign).keep("Orc", b"{}")
    assert Seats(store, campaign).all() == [seat]
    store.delete(campaign)
    assert not is_seated(store, token)
    assert PrepStore(store, GAME, campaign).all() == ["{}"]


def test_a_transaction_is_all_or_nothing_with_those_inside_it(store):
    with pytest.raises(ZeroDivisionError), store.database.transaction():
        store.create("Tuesday", GAME, [b"{}"])
        _ = 1 / 0
    assert store.campaigns() == []


def test_what_is_not_yet_committed_is_unseen_and_holds_up_no_reader(store, sit):
    campaign = sit(GAME).record.id
    with ThreadPoolExecutor() as pool, store.writing(campaign):
        store.append(campaign, 2, b"{}")
        assert pool.submit(store.heads, [campaign]).result(3) == {campaign: 1}


@pytest.mark.parametrize("line", ["roll Mara Luck", "undo", "amend mod=+1", "roll Nobody Luck"])
def test_a_retry_gets_the_first_answer_and_does_nothing_even_after_a_restart(sit, line):
    table = sit(GAME, "add Mara", "roll Mara Luck")
    first = table.live.run(line, key="tap").as_dict()
    assert first["ok"] == ("Nobody" not in line)
    head = table.store.head(table.record.id)
    assert table.reopened().live.run(line, key="tap").as_dict() == first
    assert table.store.head(table.record.id) == head


def test_two_seats_may_use_the_same_key(sit):
    table = sit(GAME, "add Mara")
    table.do("roll Mara Luck", player("Mara"), key="1")
    table.do("add Bo", key="1")
    assert cast(table) == ["Mara", "Bo"]


def test_threads_of_two_servers_racing_on_a_campaign_write_one_gapless_log(store, location, sit):
    table = sit(GAME)
    with Store(location) as other, ThreadPoolExecutor(8) as pool:
        servers = [table, table.reopened(), Sitting(other, table.record)]
        taps = [(server, number) for number in range(30) for server in servers]
        list(pool.map(lambda tap: tap[0].do(f"add Orc{tap[1]}", key=str(tap[1])), taps))
        assert all(server.live.refresh().state == table.reopened().state for server in servers)
    assert len(cast(table)) == 30
    assert store.head(table.record.id) == 31
    assert list(problems_in(store)) == []


def test_killed_writers_lose_and_double_nothing(location):
    outcome = kill_writers(location, kills=12)
    assert outcome.acknowledged > 0
    assert (outcome.lost, outcome.doubled, outcome.problems) == ([], [], [])


def test_processes_that_create_one_database_and_campaign_at_once_all_play(location):
    script = (
        "import sys, tablehand.games.five_by_five; from tablehand import open_campaign\n"
        "print(flush=True); input()\n"
        f"with open_campaign('Night', db=sys.argv[1], game='{GAME}') as campaign:\n"
        "    assert campaign.run('add ' + sys.argv[2]).ok"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    rivals = [
        subprocess.Popen([sys.executable, "-c", script, location, n], **pipes) for n in "ABCD"
    ]
    for rival in rivals:
        rival.stdout.readline()
    for rival in rivals:
        rival.stdin.write(b"\n")
    for rival in rivals:
        rival.communicate()
    assert [rival.returncode for rival in rivals] == [0] * 4
    with Store(location) as store:
        assert sorted(cast(Sitting(store, store.named("Night")))) == list("ABCD")


def test_a_locked_campaign_refuses_commands_until_it_is_free(impatient, location, sit):
    table = sit(GAME, "add Mara")
    with Store(location) as other, other.writing(table.record.id):
        error = table.refused("add Bo", key="tap")
        assert (error.code, "locked" in error.message) == ("storage", True)
        assert table.store.location not in table.refused("roll Mara Luck", player("Mara")).message
        table.do("show")
    table.do("add Bo", key="tap")
    assert cast(table) == ["Mara", "Bo"]


def test_a_closed_store_refuses(store, sit):
    table = sit(GAME)
    store.close()
    assert table.refused("add Mara").code == "storage"


def test_a_table_follows_a_database_that_has_gone_back_to_a_backup(store, sit):
    table = sit(GAME, "add Mara", "add Bo", "add Ash")
    store.database.run("DELETE FROM entries WHERE seq > 2")
    assert list(table.do("add Cy").characters) == ["Mara", "Cy"]


def test_a_picture_is_kept_once_and_belongs_to_its_campaign(store):
    ours, theirs = (store.create(name, GAME, [b"{}"]).id for name in ("Ours", "Theirs"))
    pictures = PictureStore(store, ours)
    every_byte = bytes(range(256))
    picture = pictures.keep(every_byte)
    assert pictures.keep(every_byte) == picture
    assert pictures.ids() == [picture]
    assert pictures.get(picture) == every_byte
    assert PictureStore(store, theirs).get(picture) is None
    store.delete(ours)
    assert pictures.ids() == []


class TestMigration:
    def newer(self, monkeypatch, *statements):
        monkeypatch.setattr(migrations, "MIGRATIONS", (*migrations.MIGRATIONS, statements))

    def test_it_runs_once_and_keeps_the_games(self, location, monkeypatch):
        played(location, "add Mara")
        self.newer(monkeypatch, "ALTER TABLE campaigns ADD COLUMN motto TEXT DEFAULT 'Onward'")
        for _ in range(2):
            with Store(location) as store:
                assert store.database.run("SELECT motto FROM campaigns") == [("Onward",)]
                assert cast(Sitting(store, store.campaigns()[0])) == ["Mara"]

    def test_format_1_is_copied_first_and_then_holds_pictures(self, location, monkeypatch):
        with monkeypatch.context() as patch:
            patch.setattr(migrations, "MIGRATIONS", migrations.MIGRATIONS[:1])
            played(location, "add Mara")
        with Store(location) as store:
            [record] = store.campaigns()
            assert cast(Sitting(store, record)) == ["Mara"]
            pictures = PictureStore(store, record.id)
            assert pictures.get(pictures.keep(b"\0\xff")) == b"\0\xff"
            if location.startswith("postgresql:"):
                copied = store.database.run("SELECT body FROM format_1_entries ORDER BY seq")
            else:
                [backup] = Path(f"{location}.backups").glob("format-1-*.db")
                with closing(sqlite3.connect(backup)) as connection:
                    assert connection.execute("PRAGMA user_version").fetchall() == [(1,)]
                    copied = connection.execute("SELECT body FROM entries ORDER BY seq").fetchall()
            assert [body for (body,) in copied] == store.entries(record.id, 1, 2)

    def test_one_that_fails_half_way_changes_nothing(self, location, monkeypatch):
        played(location, "add Mara")
        with monkeypatch.context() as patch:
            self.newer(patch, "DELETE FROM entries", "DELETE FROM nowhere")
            assert refusal_of(Store, location).code == "storage"
        with Store(location) as store:
            assert cast(Sitting(store, store.campaigns()[0])) == ["Mara"]

    def test_a_newer_format_is_refused(self, location, monkeypatch):
        with monkeypatch.context() as patch:
            self.newer(patch, "CREATE TABLE maps (name TEXT)")
            played(location)
        assert "newer tablehand" in refusal_of(Store, location).message


class TestSnapshots:
    @pytest.fixture
    def table(self, sit, monkeypatch):
        monkeypatch.setattr(campaigns, "SNAPSHOT_EVERY", 3)
        return sit(GAME, "add Mara", "add Bo", "add Ash")

    def test_opening_reads_only_what_came_after(self, store, table):
        store.database.run("UPDATE entries SET body = 'unread' WHERE seq < 4")
        assert table.reopened().state == table.state

    def test_one_that_has_been_altered_is_ignored(self, store, table):
        store.database.run("UPDATE snapshots SET body = replace(body, 'Mara', 'Nara')")
        assert table.reopened().state == table.state

    @pytest.mark.parametrize("body", [b"[", b"{}", b'[["table","",null,{"round":"x"}]]'])
    def test_one_that_cannot_be_read_is_ignored(self, store, table, body):
        store.keep_snapshot(table.record.id, 3, body)
        assert table.reopened().state == table.state
        assert list(problems_in(store)) == []

    def test_one_that_differs_from_the_log_is_found_by_verify(self, store, table):
        seq, body = store.snapshot(table.record.id)
        store.keep_snapshot(table.record.id, seq, body.replace("Mara", "Nara").encode())
        [problem] = problems_in(store)
        assert "snapshot at entry 3 differs" in problem

    def test_one_ahead_of_the_log_is_ignored_and_shows_what_was_lost(self, store, table):
        store.database.run("DELETE FROM entries WHERE seq > 2")
        assert cast(table) == ["Mara"]
        assert list(problems_in(store)) == ['In "Campaign 1", entries 3 to 3 are missing.']


class TestADamagedLog:
    @pytest.fixture
    def table(self, sit):
        return sit(GAME, "add Mara money=5", "set Mara money=7", "set Mara money=9")

    def alter(self, store, seq, old, new):
        sql = "UPDATE entries SET body = replace(body, ?, ?) WHERE seq = ?"
        store.database.run(sql, old, new, seq)

    def test_a_gap_is_refused_and_named(self, store, table):
        store.database.run("DELETE FROM entries WHERE seq = 3")
        assert refusal_of(table.reopened).code == "storage"
        assert list(problems_in(store)) == ['In "Campaign 1", entry 3 is missing.']

    def test_an_unreadable_entry_is_refused_and_named(self, store, table):
        self.alter(store, 3, "{", "(")
        assert refusal_of(table.reopened).code == "storage"
        assert "entry 3 cannot be read" in next(problems_in(store))

    @pytest.mark.parametrize(
        ("seq", "old", "new", "problem"),
        [
            (3, '{"money":7}', '{"money":8}', "entry 4 does not follow from those before it"),
            (3, '"seq":3', '"seq":2', "entry 3 is out of place"),
            (3, '"follows":[2,0]', '"follows":[3,0]', "entry 3 is out of place"),
            (4, '{"money":9}', '{"money":"lots"}', "as of entry 4 cannot be read"),
        ],
    )
    def test_verify_names_the_entry(self, store, table, seq, old, new, problem):
        self.alter(store, seq, old, new)
        [found] = problems_in(store)
        assert problem in found

    def test_a_log_from_before_a_field_was_added_is_not_damaged(self, store, table):
        table.do("set Mara away=yes")
        self.alter(store, 2, '"away":false,', "")
        assert list(problems_in(store)) == []
