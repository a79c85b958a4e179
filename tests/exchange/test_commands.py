"""The commands that read and write files."""

import json
import re

import pytest

from tablehand import open_campaign
from tablehand.cli.app import run
from tests.exchange.support import ATTRIBUTES, SAMPLES
from tests.support import ROOT


@pytest.fixture
def tablehand(tmp_path, monkeypatch, capsys):
    """Run a command beside a database that holds two empty campaigns. Gives status and output."""
    monkeypatch.chdir(tmp_path)
    for name in ("Friday", "Sunday"):
        open_campaign(name, db="table.db", game="savage").close()

    def command(*words, campaign="Friday"):
        status = run([*map(str, words), "--campaign", campaign, "--db", "table.db"])
        return status, "".join(capsys.readouterr())

    return command


def characters(campaign):
    with open_campaign(campaign, db="table.db") as opened:
        return opened.run("show").characters


def test_the_manuals_example_prints_what_it_shows(tablehand, tmp_path):
    page = (ROOT / "docs" / "importing.md").read_text("utf-8")
    block, printed = re.search(r"```text\n(.*?)```.*?\$ .*?\n(.*?)```", page, re.S).groups()
    (tmp_path / "warden.txt").write_text(block, "utf-8")
    assert tablehand("import", "warden.txt") == (0, printed)


def test_a_dry_run_gives_the_same_reply_and_changes_nothing(tablehand):
    dry = tablehand("import", SAMPLES / "web-markdown.md", "--json", "--dry-run")
    assert characters("Friday") == {}
    assert tablehand("import", SAMPLES / "web-markdown.md", "--json") == dry
    assert json.loads(dry[1])["imported"] == list(characters("Friday")) != []


@pytest.mark.parametrize(
    ("file", "campaign", "words"),
    [
        ("roster.csv", "Frday", 'There is no campaign "Frday". Did you mean "Friday"?'),
        ("absent.txt", "Friday", "cannot be read"),
        ("refused-cut-short.txt", "Friday", "Mossback has no Vigor"),
    ],
)
def test_a_refusal_exits_2_and_imports_nothing(tablehand, file, campaign, words):
    status, output = tablehand("import", SAMPLES / file, "--json", campaign=campaign)
    assert status == 2
    assert words in json.loads(output)["error"]["message"]
    assert characters("Friday") == {}


@pytest.mark.parametrize("command", [("roster",), ("character", "ysolde quarrender")])
def test_what_one_campaign_writes_another_imports(tablehand, command):
    tablehand("import", SAMPLES / "pdf-wrapped.txt")
    assert tablehand(*command, "--out", "moved")[0] == 0
    assert tablehand("import", "moved", campaign="Sunday")[0] == 0
    assert characters("Sunday") == characters("Friday") != {}


def test_sheet_writes_a_pdf_and_never_over_an_earlier_one(tablehand, tmp_path):
    assert tablehand("sheet", "--blank") == (0, "Wrote character-sheet.pdf.\n")
    assert tablehand("sheet", "--blank", "--paper", "letter")[1] == "Wrote character-sheet-2.pdf.\n"
    assert b"612 792" in (tmp_path / "character-sheet-2.pdf").read_bytes()


def test_a_bad_block_stops_the_import_unless_it_is_skipped(tablehand):
    file = SAMPLES / "refused-cut-short.txt"
    assert "add --skip-bad" in tablehand("import", file)[1]
    reply = json.loads(tablehand("import", file, "--skip-bad", "--json")[1])
    assert reply["imported"] == list(characters("Friday")) == ["Lamp Tick"]
    assert reply["warnings"][0].startswith("Left out. Line 6: Mossback has no Vigor.")


def test_more_than_a_table_holds_go_to_the_bestiary(tablehand, tmp_path):
    file = tmp_path / "rats.txt"
    file.write_text("".join(f"Rat {n}\n{ATTRIBUTES}\n" for n in range(501)))
    status, refused = tablehand("import", file)
    assert (status, "add --bestiary" in refused) == (2, True)
    assert tablehand("import", file, "--bestiary")[1].startswith("Imported 501 characters into the")
    assert characters("Friday") == {}
