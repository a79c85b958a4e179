"""Each sample file, as it is and as people save it again."""

import json
from functools import reduce
from operator import getitem

import pytest

from tablehand.exchange.review import Review
from tests.exchange.support import SAMPLES, bring, planned, refusal

EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
READABLE = [name for name, result in EXPECTED.items() if "error" not in result]


@pytest.mark.parametrize("name", READABLE)
def test_a_sample_gives_its_characters(sit, name):
    characters, warnings = bring(sit("savage"), (SAMPLES / name).read_bytes())
    assert list(characters) == list(EXPECTED[name])
    for who, expected in EXPECTED[name].items():
        got = characters[who]
        assert expected["traits"].items() <= got["traits"].items()
        assert sorted(got["edges"]) == sorted(expected["edges"])
        for key in ("wild", "parry", "toughness"):
            assert got[key] == expected[key], (who, key)
        for path, value in expected.get("more", {}).items():
            assert reduce(getitem, path.split("."), got) == value, (who, path)
        assert expected.get("warning", "") in warnings


@pytest.mark.parametrize("name", READABLE)
def test_encoding_and_line_endings_change_nothing(sit, name):
    table, text = sit("savage"), (SAMPLES / name).read_text(encoding="utf-8-sig")
    for data in (
        text.encode("utf-16"),
        b"\xfe\xff" + text.encode("utf-16-be"),
        text.replace("\n", "\r\n").encode("utf-8-sig"),
        text.replace("\n", "\r").encode(),
        f"\n\n{text}\n\n".encode(),
    ):
        assert planned(table, data) == planned(table, text)


def test_windows_1252_keeps_its_quotes_and_dashes(sit):
    table, text = sit("savage"), (SAMPLES / "deluxe-windows.txt").read_text(encoding="utf-8-sig")
    assert planned(table, text.encode("cp1252")) == planned(table, text)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        (
            "refused-cut-short.txt",
            "Line 6: Mossback has no Vigor. Copy the whole block, from its name on.",
        ),
        (
            "refused-foundry-vehicle.json",
            "This is a Foundry vehicle. Export a Savage Worlds character or NPC.",
        ),
        (
            "refused-savaged-backup.json",
            "This is a Savaged.us backup. Use its generic JSON export.",
        ),
    ],
)
def test_a_refused_sample_says_why(sit, name, message):
    assert refusal(sit("savage"), (SAMPLES / name).read_bytes()) == ("bad_value", message)


@pytest.mark.parametrize("name", ["pdf-wrapped.txt", "savaged-hero.json", "foundry-data.json"])
def test_a_savage_worlds_file_needs_a_savage_worlds_campaign(sit, name):
    assert refusal(sit("pentra"), (SAMPLES / name).read_bytes()) == (
        "bad_value",
        "This campaign plays Pentra. Choose a Savage Worlds one.",
    )


@pytest.mark.parametrize(
    "data", [b"", b" \n", b"\x89PNG\r\n\x1a\n\0\0", b"Dear GM,", b"{}", b"name"]
)
def test_a_file_without_characters_is_refused(sit, data):
    code, message = refusal(sit("savage"), data)
    assert code == "syntax"
    assert message.startswith("No characters found.")


def test_broken_json_names_its_line(sit):
    lines = (SAMPLES / "savaged-hero.json").read_text(encoding="utf-8").splitlines()
    assert refusal(sit("savage"), "\n".join(lines[:40])) == (
        "syntax",
        "The JSON breaks at line 40. Export it again.",
    )


@pytest.mark.parametrize(
    "data",
    [b" " * (5 * 2**20 + 1), "name\n" + "Rat\n" * 501, "name,count\nRat,300\nBat,201"],
    ids=["bytes", "rows", "groups"],
)
def test_too_much_is_refused(sit, data):
    assert refusal(sit("savage"), data) == (
        "too_large",
        "Split the file: the limit is 5 MB and 500 sheets.",
    )


def test_one_undo_takes_the_whole_file_back(sit):
    table = sit("savage", "add Mara")
    before = table.state
    bring(table, (SAMPLES / "pdf-three-blocks.txt").read_bytes())
    assert table.play("undo").state == before


def test_a_name_in_use_is_numbered(sit):
    table, data = sit("savage"), (SAMPLES / "roster.csv").read_bytes()
    bring(table, data)
    again = planned(table, data)
    assert again.imported == (
        *("Pell, the Younger (2)", "Odalys Threnn (2)"),
        *("Ditch Reeve (2) 1", "Ditch Reeve (2) 2"),
    )
    assert sum("is in use" in warning for warning in again.warnings) == 3


def test_a_name_with_a_comma_can_be_played(sit):
    table = sit("savage")
    bring(table, (SAMPLES / "roster.csv").read_bytes())
    reply = table.do('start "Pell, the Younger" "Odalys Threnn" cards=KS,9H')
    assert reply.table["order"] == ["Pell, the Younger", "Odalys Threnn"]


def test_the_preview_shows_each_character(sit):
    table = sit("savage")
    data = (SAMPLES / "pdf-wrapped.txt").read_bytes()
    (creature,) = Review(table.live.game, table.state, data).creatures
    assert creature.foe.name == "Ysolde Quarrender"
    assert all(part in " ".join(creature.card) for part in ("Fighting d10", "Parry 7", "rifle"))
