"""What can befall a file."""

import os
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tablehand import open_campaign
from tablehand.store import Store, backups, migrations, sqlite
from tablehand.table.history.verification import problems_in
from tests.store.support import GAME, cast, played, refusal_of
from tests.support.tables import Sitting

posix_only = pytest.mark.skipif(os.name != "posix", reason="the fault is made by POSIX means")
HOUR, DAY = 3600, 86_400


@pytest.fixture
def path(tmp_path):
    return tmp_path / "table.db"


@pytest.fixture
def location(path):
    return str(path)


def execute(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        for statement in statements:
            connection.execute(statement)


def scramble_a_page(path):
    data = bytearray(path.read_bytes())
    page = data.index(b'"add",["Mara"]') // 4096 * 4096
    data[page : page + 64] = b"\xff" * 64
    path.write_bytes(data)


def cast_in(path):
    with Store(str(path)) as store:
        return cast(Sitting(store, store.campaigns()[0]))


def backups_of(path):
    return sorted(Path(f"{path}.backups").iterdir())


def age(path, seconds):
    then = time.time() - seconds
    os.utime(path, (then, then))


class TestRefusedAndUntouched:
    def refused(self, path):
        def files():
            return {file: file.read_bytes() for file in path.parent.iterdir() if file.is_file()}

        before = files()
        refusal = refusal_of(Store, str(path))
        assert refusal.code == "storage"
        # The -shm file is shared memory, and holds no data.
        assert files() | {Path(f"{path}-shm"): b""} == before | {Path(f"{path}-shm"): b""}
        return refusal.message

    @pytest.mark.parametrize("data", [b"\n", b"Dear diary,\n" * 900, b"SQLite format 3\0"])
    def test_a_file_that_is_no_database(self, path, data):
        path.write_bytes(data)
        assert "left as it is" in self.refused(path)

    @pytest.mark.parametrize(
        "setting", ["journal_mode=DELETE", "journal_mode=WAL", "user_version=1"]
    )
    def test_another_programs_database(self, path, setting):
        execute(path, f"PRAGMA {setting}", "CREATE TABLE recipes (name)")
        assert "another program's" in self.refused(path)

    def test_another_programs_database_as_a_crash_left_it(self, path, tmp_path_factory):
        live = tmp_path_factory.mktemp("live") / path.name
        with closing(sqlite3.connect(live)) as connection:
            connection.executescript("PRAGMA journal_mode=WAL; CREATE TABLE recipes (name)")
            shutil.copytree(live.parent, path.parent, dirs_exist_ok=True)
        assert "another program's" in self.refused(path)

    def test_a_newer_format(self, path):
        played(path)
        execute(path, "PRAGMA user_version=99")
        assert "format 99, from a newer tablehand" in self.refused(path)

    def test_a_file_cut_short(self, path):
        played(path, "add Mara")
        path.write_bytes(path.read_bytes()[:20_000])
        assert "damaged" in self.refused(path)

    def test_a_scrambled_page_and_the_message_names_a_backup_that_opens(self, path):
        played(path, "add Mara")
        scramble_a_page(path)
        assert cast_in(self.refused(path).rpartition("backup: ")[2]) == ["Mara"]

    def test_a_folder_or_a_place_under_a_file(self, path):
        assert refusal_of(Store, str(path.parent)).code == "storage"
        path.touch()
        assert refusal_of(Store, str(path / "table.db")).code == "storage"


def test_the_byte_that_sqlite_puts_in_a_new_file_on_a_macs_fat_disk_is_fine(path):
    path.write_bytes(b"S")
    played(path, "add Mara")
    assert cast_in(path) == ["Mara"]


def test_an_empty_file_and_an_awkward_name_are_fine(tmp_path):
    path = tmp_path / "Zoë's 100% #1?.db"
    path.touch()
    played(path, "add Mara")
    assert path.stat().st_size
    assert cast_in(path) == ["Mara"]


@posix_only
def test_a_disk_that_fills_at_any_point_loses_nothing_and_play_resumes(path, store, sit):
    import resource

    table, refusals = sit(GAME), 0
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    for number in range(20):
        wal = Path(f"{path}-wal")
        room = (wal.stat().st_size if wal.exists() else 0) + number * 1500
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
        try:
            reply = table.live.run(f"add Orc{number}", key=str(number))
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert len(cast(table)) == number + reply.ok
        if not reply.ok:
            refusals += 1
            assert (reply.error.code, "full" in reply.error.message) == ("storage", True)
        table.do(f"add Orc{number}", key=str(number))
    assert 0 < refusals < 20
    assert store.head(table.record.id) == 21
    assert list(problems_in(store)) == []


def test_a_full_disk_is_called_full(store, sit):
    table = sit(GAME)
    store.database.run("PRAGMA max_page_count=1")
    assert "is full. Make room" in table.refused("add Orc count=50").message
    assert len(table.do("add Orc count=50").characters) == 50


@contextmanager
def folder_of_an_ordinary_user():
    """Nothing is read-only to root."""
    is_root = os.geteuid() == 0
    if is_root:
        os.setresuid(65534, 65534, 0)
    try:
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder)
    finally:
        if is_root:
            os.setresuid(0, 0, 0)


@posix_only
def test_a_read_only_file_can_be_read_and_play_resumes_once_it_is_writable(path):
    played(path, "add Mara")
    data = path.read_bytes()
    with folder_of_an_ordinary_user() as folder:
        copy = folder / path.name
        copy.write_bytes(data)
        copy.chmod(0o444)
        with Store(str(copy)) as store:
            table = Sitting(store, store.campaigns()[0])
            assert "read-only" in table.refused("add Bo").message
            assert list(table.do("show").characters) == ["Mara"]
            assert "read-only" in table.refused("add Bo").message
            table.do("show")
            copy.chmod(0o644)
            table.do("add Bo")
            assert cast(table) == ["Mara", "Bo"]


@posix_only
def test_nothing_is_acknowledged_into_a_file_that_has_been_moved_away(path, sit):
    table = sit(GAME, "add Mara")
    elsewhere = path.rename(path.with_name("elsewhere.db"))
    assert "moved" in table.refused("add Bo").message
    elsewhere.rename(path)
    assert cast(table.play("add Bo")) == ["Mara", "Bo"]


class TestBackups:
    def test_one_is_taken_after_a_sitting_but_not_after_a_look(self, path):
        with open_campaign("Night", db=path, game=GAME) as campaign:
            campaign.run("show")
        assert not Path(f"{path}.backups").exists()
        with open_campaign("Night", db=path) as campaign:
            campaign.run("add Mara")
        [backup] = backups_of(path)
        assert cast_in(backup) == ["Mara"]

    def test_one_is_due_after_half_an_hour_if_anything_has_changed(self, path, store, sit):
        table = sit(GAME, "add Mara")
        first = store.back_up_if_due()
        table.do("add Bo")
        assert store.back_up_if_due() is None
        age(first, HOUR)
        for file in path.parent.glob("table.db*"):
            age(file, 2 * HOUR)
        assert store.back_up_if_due() is None
        table.do("add Ash")
        assert cast_in(store.back_up_if_due()) == ["Mara", "Bo", "Ash"]

    def test_the_latest_four_and_the_last_of_seven_days_of_play_are_kept(self, path, store):
        folder = Path(f"{path}.backups")
        (folder / "unfinished-x").mkdir(parents=True)
        noon = time.time() - time.mktime((2020, 6, 1, 12, 0, 0, 0, 0, -1))
        ages = {f"{w}-{h}.db": noon + w * 7 * DAY + h * HOUR for w in range(9) for h in range(5)}
        for name, seconds in (ages | {"format-1-old.db": noon, "unfinished-x": DAY}).items():
            (folder / name).touch()
            age(folder / name, seconds)
        taken = store.back_up_if_due()
        assert {file.name for file in backups_of(path)} == {
            *(taken.name, "0-0.db", "0-1.db", "0-2.db"),
            *("1-0.db", "2-0.db", "3-0.db", "4-0.db", "5-0.db", "format-1-old.db"),
        }

    def test_damage_in_a_large_file_displaces_no_backup_and_stops_writes(self, path, monkeypatch):
        played(path, "add Mara")
        scramble_a_page(path)
        monkeypatch.setattr(sqlite, "_CHECKED_ON_OPENING", 0)
        monkeypatch.setattr(backups, "INTERVAL", 0)
        [good] = backups_of(path)
        with Store(str(path)) as store:
            assert "damaged" in refusal_of(store.back_up_if_due).message
            assert "damaged" in refusal_of(store.gm_token).message
        assert backups_of(path) == [good]

    def test_failing_to_make_one_is_said_and_stops_no_play(self, path, store, sit):
        Path(f"{path}.backups").touch()
        table = sit(GAME)
        assert "No backup could be made" in refusal_of(store.back_up_if_due).message
        assert cast(table.play("add Mara")) == ["Mara"]

    def test_a_migration_takes_one_first(self, path, monkeypatch):
        played(path, "add Mara")
        with monkeypatch.context() as patch:
            newer = (*migrations.MIGRATIONS, ("DELETE FROM campaigns",))
            patch.setattr(migrations, "MIGRATIONS", newer)
            Store(str(path)).close()
        assert backups_of(path)[-1].name.startswith(f"format-{len(migrations.MIGRATIONS)}-")
        assert cast_in(backups_of(path)[-1]) == ["Mara"]

    def test_no_migration_runs_without_one(self, path, monkeypatch):
        Path(f"{path}.backups").touch()
        played(path, "add Mara")
        before = path.read_bytes()
        newer = (*migrations.MIGRATIONS, ("DELETE FROM campaigns",))
        monkeypatch.setattr(migrations, "MIGRATIONS", newer)
        assert "No backup could be made" in refusal_of(Store, str(path)).message
        assert path.read_bytes() == before
