"""The slips that a newcomer makes at the command line, and what they are told."""

import io
import json

import pytest

from tablehand.cli.app import run


@pytest.fixture
def tablehand(tmp_path, monkeypatch, capfd):
    """Runs a command in a folder of its own, and gives its status and all that it printed."""
    monkeypatch.chdir(tmp_path)

    def command(*arguments, typed=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed)))
        status = run([*arguments, "--db", "table.db"])
        return status, "".join(capfd.readouterr())

    return command


def test_playing_with_no_game_creates_nothing_and_names_the_games(tablehand, tmp_path):
    status, said = tablehand("play", "Friday", "--json")
    error = json.loads(said)["error"]
    assert (status, error["code"]) == (2, "unknown_name")
    assert "(--game): five-by-five, pentra or savage" in error["message"]
    assert list(tmp_path.iterdir()) == []


def test_a_name_without_its_quotes_is_explained(tablehand):
    status, said = tablehand("play", "Friday", "night")
    assert status == 2
    assert '"night" is not expected there' in said
    assert "quotes" in said


def test_help_is_a_command_too(tablehand):
    status, said = tablehand("help", "simulate")
    assert (status, "--tune" in said) == (0, True)


def test_a_pack_that_comes_too_late_is_not_ignored_in_silence(tablehand):
    with_pack = ("--game", "savage", "--pack", "house")
    tablehand("play", "Plain", "--game", "savage")
    status, said = tablehand("play", "Plain", *with_pack)
    assert (status, "pack add" in said) == (0, True)
    for _ in range(2):
        assert tablehand("play", "Housed", *with_pack) == (0, "")


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        (b"# Tonight\radd Mara\r", "end in CR alone"),
        ("add Mara\r\nadd Finn\r\n".encode("utf-16"), "Save or send it as UTF-8"),
    ],
    ids=["CR", "UTF-16"],
)
def test_a_script_that_cannot_be_read_says_how_to_save_it(tablehand, typed, advice):
    _, said = tablehand("play", "Friday", "--game", "pentra", typed=typed)
    assert {advice in line for line in said.splitlines()} == {True}


def test_show_marks_who_is_hidden_or_away(tablehand):
    typed = b"add Bo away=yes\nadd Rat npc=yes hidden=yes\nshow"
    _, said = tablehand("play", "Friday", "--game", "five-by-five", typed=typed)
    assert [line.split()[-1] for line in said.splitlines()[-2:]] == ["away", "hidden"]


def test_no_file_is_written_over_a_database(tablehand):
    tablehand("play", "Friday", "--game", "pentra")
    status, said = tablehand("export", "Friday", "--out", "table.db")
    assert (status, "is a database" in said) == (2, True)
    assert tablehand("verify")[0] == 0


def test_an_export_that_is_imported_points_to_restore(tablehand):
    tablehand("play", "Friday", "--game", "pentra")
    tablehand("export", "Friday", "--out", "friday.jsonl")
    status, said = tablehand("import", "friday.jsonl", "--campaign", "Friday")
    assert (status, "Restore it" in said) == (2, True)


def test_a_sheet_spells_the_campaign_as_it_was_named(tablehand, tmp_path):
    tablehand("play", "Friday", "--game", "pentra", typed=b"add Mara")
    tablehand("sheet", "--take-home", "--campaign", "fRIDAY")
    assert "Mara · Friday" in (tmp_path / "mara.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ("--compare hit_wounds", "--compare hit_wounds=VALUE"),
        ("--compare house", "Five by Five has no built-in packs"),
        ("--tune Rat --win most", "Give a percentage"),
        ("--tune Rat --win 175%", "0 to 100 percent"),
    ],
)
def test_a_mistyped_simulation_says_what_to_type(tablehand, options, advice):
    tablehand("play", "Friday", "--game", "five-by-five", typed=b"add Bo\nadd Rat npc=yes")
    status, said = tablehand("simulate", "Friday", *options.split())
    assert (status, advice in said) == (2, True)


def test_a_pack_may_still_be_in_the_fence_that_it_was_copied_with(tablehand, tmp_path):
    pack = '```toml\nformat = 1\ngame = "savage"\nname = "Mine"\n```\n'
    (tmp_path / "mine.toml").write_text(pack)
    assert tablehand("pack", "check", "mine.toml")[0] == 0
