"""export, restore, verify and campaigns, as they are typed."""

import json

from tablehand.store import Store
from tests.store.support import played
from tests.support.commands import tablehand


def listing(location):
    with Store(str(location)) as store:
        return {record.name: record.archived for record in store.campaigns()}


def test_a_campaign_moves_from_a_laptop_to_a_club(tmp_path, postgres_url):
    laptop, file = tmp_path / "table.db", tmp_path / "night.jsonl"
    played(laptop, "add Zoë")
    file.write_bytes(tablehand("export", "campaign 1", "--db", laptop).stdout)
    assert tablehand("restore", file, "--db", postgres_url).returncode == 0
    again = tablehand("restore", file, "--db", postgres_url)
    assert (again.returncode, b"--as NAME" in again.stderr) == (2, True)
    tablehand("restore", "-", "--as", "Copy", "--db", postgres_url, stdin=file.read_bytes())
    shown = tablehand("play", "Copy", "--db", postgres_url, "--json", stdin=b"show\n")
    assert list(json.loads(shown.stdout)["characters"]) == ["Zoë"]


def test_a_refused_command_leaves_no_new_database(tmp_path):
    wrong = tmp_path / "notes.txt"
    wrong.write_text("Buy crisps")
    for command in (["verify"], ["export", "Night"], ["restore", wrong], ["restore", tmp_path]):
        done = tablehand(*command, "--db", tmp_path / "typo.db")
        assert (done.returncode, done.stdout) == (2, b"")
    assert list(tmp_path.iterdir()) == [wrong]


def test_verify_exits_1_and_names_what_is_wrong(tmp_path):
    path = tmp_path / "table.db"
    played(path, "add Mara", "add Bo")
    assert b"sound: 1 campaign checked" in tablehand("verify", "--db", path).stdout
    with Store(str(path)) as store:
        store.database.run("DELETE FROM entries WHERE seq = 2")
    done = tablehand("verify", "--db", path, "--json")
    assert done.returncode == 1
    assert json.loads(done.stdout)["problems"] == ['In "Campaign 1", entry 2 is missing.']


def test_a_campaign_is_renamed_archived_and_deleted_only_once_confirmed(tmp_path):
    path = tmp_path / "table.db"
    played(path)
    tablehand("campaigns", "rename", "Campaign 1", "Night", "--db", path)
    tablehand("campaigns", "archive", "night", "--db", path)
    assert b"Night  (Five by Five, archived)" in tablehand("campaigns", "--db", path).stdout
    tablehand("campaigns", "unarchive", "night", "--db", path)
    assert tablehand("campaigns", "delete", "Night", "--db", path, stdin=b"y\n").returncode == 2
    assert listing(path) == {"Night": False}
    tablehand("campaigns", "delete", "Night", "--db", path, stdin=b"night\n")
    assert listing(path) == {}
