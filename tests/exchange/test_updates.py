"""Bringing characters up to date from a file."""

import json

import pytest

from tablehand.cli.app import run
from tablehand.core.refusal import Refusal
from tablehand.exchange.characters import character_file
from tablehand.exchange.updates import plan_update
from tablehand.games import all_games
from tests.exchange.support import ATTRIBUTES, SAMPLES, bring, sample_campaign, view

PIP = f"Pip\n{ATTRIBUTES}Skills: Athletics d6, Fighting d6, Riding d4\n"
NOVICE = f"{PIP}Parry: 9\nEdges: Alertness\nHindrances: Loyal\nGear: Knife (Str+d4)"
SEASONED = f"{PIP}Edges: Alertness, Luck\nGear: Knife (Str+d6), Club (Str+d4)".replace(
    "Fighting d6, Riding d4", "Fighting d8, Healing d4"
)
GAMES = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)


def planned(table, data):
    data = data.encode() if isinstance(data, str) else data
    return plan_update(table.live.game, table.state, data)


def update(table, data):
    made = planned(table, data)
    table.do(made.lines)
    assert planned(table, data).lines == ()
    return made


@pytest.fixture
def table(sit):
    table = sit("savage")
    bring(table, NOVICE)
    return table


def test_the_sheet_follows_the_file_and_each_change_is_told(table):
    before = table.state
    assert {
        "Fighting: d6 → d8",
        "Riding: d4 → none",
        "Healing: none → d4",
        "Edges: gains Luck",
        "Hindrances: loses Loyal",
        "Parry: 9 → auto",
        "Knife: damage Str+d4 → Str+d6",
        "New weapon: Club",
    } <= set(update(table, SEASONED).changes["Pip"])
    shown = table.do("show").characters
    assert list(shown) == ["Pip"] and shown["Pip"]["parry"] == 6
    table.do("undo")
    assert table.state == before


def test_what_happened_at_the_table_stays(table):
    table.play("set Pip npc=no wild=yes wounds=2 bennies=5 notes=Owes gm_notes=Cursed away=yes")
    made = update(table.play("weapon Pip Runeblade damage=Str+d10"), f"[WC] {SEASONED}")
    pip = table.state.characters["Pip"]
    assert (pip.npc, pip.away, pip.wounds) == (False, True, 2)
    assert pip.bennies == 5 + 1  # Luck is new.
    assert pip.notes.startswith("Owes") and pip.gm_notes == "Cursed"
    assert "Runeblade" in pip.weapons
    assert "Pip keeps Runeblade, which the file does not have." in made.warnings


def test_an_export_made_at_home_heals_and_refills_nothing(sit):
    table, data = sit("savage"), (SAMPLES / "savaged-hero.json").read_bytes()
    hero = next(iter(bring(table, data)[0]))
    table.do(f'set "{hero}" wounds=1 fatigue=1 bennies=7 pp=0')
    assert planned(table, data).lines == ()


def test_a_stat_block_that_raises_the_power_points_leaves_those_spent(table):
    update(table, f"{NOVICE}\nPower Points: 10")
    update(table.play("set Pip pp=4"), f"{NOVICE}\nPower Points: 15")
    pip = table.state.characters["Pip"]
    assert (pip.max_pp, pip.pp) == (15, 15 - 6)


def test_a_roster_changes_only_its_columns_and_adds_whoever_is_new(table):
    made = update(table.play("add Rat npc=yes count=2"), "name,money\npip,7\nRat,1\nBo,2")
    assert made.changes["Pip"] == ("Money: 0 → 7",)
    assert list(made.changes) == ["Pip", "Rat 1", "Rat 2"] and made.added == ("Bo",)


@pytest.mark.parametrize(
    ("rows", "words"), [("Pip,7\nPIP,8", "Pip twice"), ("Bo,1\nPip,much", "Row 3")]
)
def test_a_fault_anywhere_is_refused(table, rows, words):
    with pytest.raises(Refusal, match=words):
        planned(table, f"name,money\n{rows}")


def test_a_file_can_run_no_other_command(table):
    file = json.loads(character_file(view(table), "Pip")) | {"outfit": [{"verb": "remove"}]}
    with pytest.raises(Refusal, match="may only add and outfit"):
        planned(table, json.dumps(file))


@pytest.mark.parametrize("name", ["savaged-hero.json", "foundry-system.json", "roster.csv"])
def test_what_was_just_imported_is_up_to_date(sit, name):
    table, data = sit("savage"), (SAMPLES / name).read_bytes()
    bring(table, data)
    assert planned(table, data).lines == ()


@GAMES
def test_any_hero_can_be_brought_up_to_any_others_file(sit, game):
    table = sample_campaign(sit, game)
    first, *others = (name for name, one in table.state.characters.items() if not one.npc)
    for other in others:
        wanted = json.loads(character_file(view(table), other))
        update(table, json.dumps(wanted | {"name": first}))
        got = json.loads(character_file(view(table), first))
        for prose in ("notes", "gm_notes", "reminders"):
            del got["fields"][prose], wanted["fields"][prose]
        assert got["fields"] == wanted["fields"]
        assert all(line in got["outfit"] for line in wanted["outfit"])


def test_the_command_shows_what_changes_and_a_dry_run_changes_nothing(table, tmp_path, capsys):
    def printed(*options):
        where = ["--campaign", table.record.name, "--db", str(tmp_path / "table.db")]
        assert not run(["import", str(tmp_path / "pip.txt"), "--update", *where, *options])
        return capsys.readouterr().out

    (tmp_path / "pip.txt").write_text(SEASONED)
    assert "Would update Pip:\n" in (told := printed("--dry-run")) and "d6 → d8" in told
    reply = json.loads(printed("--json"))
    assert reply["imported"] == ["Pip"] and "Edges: gains Luck" in reply["changes"]["Pip"]
    assert "Pip is up to date." in printed()
    assert list(table.reopened().state.characters) == ["Pip"]
