"""Rosters and character files, in and out."""

import csv
import io
import json

import pytest

from tablehand.core.refusal import Refusal
from tablehand.exchange.characters import as_arrival, character_file
from tablehand.exchange.rosters import roster_file
from tablehand.games import all_games
from tests.exchange.support import ATTRIBUTES, bring, planned, refusal, sample_campaign, view
from tests.support.random_play import RandomPlayer
from tests.support.tables import player

GAMES = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
CLEAN = 'name,npc,count,Fighting,edges\nRat,yes,2,d8,"Quick, Luck"\n'


@pytest.mark.parametrize(
    "text",
    [
        "NAME;Npc;Count;FIGHTING;Edges\nRat;TRUE;2;D8;Quick, Luck",
        "Fighting\tedges\tname\tnpc\tcount\t\t\nd8\tQuick, Luck\tRat\tyes\t2.0\t\t\n",
        'Vermin, A-Z,,,\n\n name , npc,count,Fighting,edges\n,,,,\nRat , on,2, d8, "Quick,Luck"',
        f"```csv\n{CLEAN}```\n",
        "sep=,\n" + CLEAN + CLEAN.splitlines()[0],
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(sit, text):
    assert bring(sit("savage"), text) == bring(sit("savage"), CLEAN)


def test_a_column_of_dice_is_a_skill_and_any_other_a_note(sit):
    characters, warnings = bring(sit("savage"), "name,Baking,Climbing,Pie\nRat,d8,d10,Eel")
    rat = characters["Rat"]
    assert (rat["traits"]["Baking"], rat["traits"]["Athletics"]) == ("d8", "d10")
    assert rat["notes"] == "Pie: Eel"
    assert "Pie" in warnings


def test_each_game_reads_its_own_columns(sit):
    mara = bring(sit("five-by-five"), "Name,Thief,Max Wounds,Pie\nMara,Ex,5,Eel")[0]["Mara"]
    assert (mara["traits"]["Thief"]["tn"], mara["max_wounds"], mara["notes"]) == (6, 5, "Pie: Eel")
    ash = bring(sit("pentra"), "name,might,Melee Weapons,Age\nAsh,D8+4,2,5")[0]["Ash"]
    assert (ash["attributes"]["Might"], ash["skills"]["Melee Weapons"]) == ("d8+4", 2)
    assert ash["notes"] == "Age: 5"


@pytest.mark.parametrize(
    ("game", "text", "start"),
    [
        ("savage", "name,Fighting\nRat,d6\nBat,d7", "Row 3, Fighting: d7 is not a Trait die."),
        ("savage", "name,Fighting\nRat,lots", "Row 2, Fighting: lots is not a Trait die."),
        ("savage", "name,wounds\nRat,some", "Row 2, wounds: "),
        ("savage", "name,npc\n,yes", "Row 2 has no name."),
        ("savage", "name,npc,NPC\nRat,yes,no", 'Row 1: there are two "npc" columns.'),
        ("savage", "name,edges\nRat,Quick,Luck", "Row 2 has more cells than the header."),
        ("savage", 'name,notes\nRat,"cut sho', "Row 2: a quote is never closed."),
        ("savage", "name,count\nRat,2\nTotal,2", "Row 3 looks like a total."),
        ("pentra", "name,Shooting\nAsh,9", "Row 2, Shooting: "),
        ("five-by-five", "name,Thief\nA,Ex\nB,Ad\nC,Exprt", "Row 4, Thief: "),
    ],
)
def test_a_fault_names_its_row(sit, game, text, start):
    assert refusal(sit(game), text)[1].startswith(start)


def test_a_roster_may_quote_a_stat_block(sit):
    assert planned(sit("savage"), f'name,notes\nRat,"Bat\n{ATTRIBUTES}"').imported == ("Rat",)


@GAMES
def test_an_exported_roster_imports_unchanged(sit, game):
    table = sample_campaign(sit, game)
    table.play("add Stray npc=yes count=4", 'remove "Stray 2"', 'set "Stray 1" gear=bone money=3')
    other = sit(game.name, packs=game.sample_packs)
    assert bring(other, roster_file(view(table)))[0] == view(table).characters()


@GAMES
@pytest.mark.parametrize("seed", range(3))
def test_a_roster_exported_after_random_play_imports_unchanged(sit, game, seed):
    table, other = sample_campaign(sit, game), sit(game.name, packs=game.sample_packs)
    hand = RandomPlayer(table, seed)
    for _ in range(200):
        if (typed := hand.line()).verb not in ("rule", "pack", "undo"):
            table.live.run([typed])
    bring(other, roster_file(view(table)))
    before, after = ([as_arrival(v, one) for one in v.seen()] for v in (view(table), view(other)))
    # A group's members arrive together, ahead of any who was renamed out of their midst.
    places = [one.group or one.name for one in before]
    assert after == sorted(before, key=lambda one: places.index(one.group or one.name))


@pytest.mark.parametrize("text", ["+SUM(A1)", "@cmd", "-2+3", "'+1"])
def test_a_formula_is_written_as_text_and_read_back_the_same(sit, text):
    table = sit("five-by-five", f'add "{text}" "{text}=Ex" gear="{text}" notes="=1+1"')
    data = roster_file(view(table))
    cells = [cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    assert bring(sit("five-by-five"), data)[0] == view(table).characters()


@GAMES
def test_a_character_moves_between_campaigns(sit, game):
    table, other = sample_campaign(sit, game), sit(game.name, packs=game.sample_packs)
    for name, sheet in view(table).characters().items():
        assert bring(other, character_file(view(table), name))[0][name] == sheet | {"group": None}


def test_a_player_copies_only_their_own_hero_and_no_private_notes(sit):
    table = sit(
        "savage", "add Mara gm_notes=cursed", "add Orc npc=yes", "add Spy npc=yes hidden=yes"
    )
    theirs = view(table, player("Mara"))
    for data in (character_file(theirs, "mara"), roster_file(theirs)):
        assert b"Mara" in data
        assert not any(secret in data for secret in (b"cursed", b"Orc", b"Spy"))
    for name, code in (("Orc", "forbidden"), ("Spy", "unknown_name")):
        with pytest.raises(Refusal) as refused:
            character_file(theirs, name)
        assert refused.value.code == code


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"outfit": [{"verb": "remove", "words": ["Orc"]}]}, "only add and outfit"),
        ({"outfit": [{"verb": "benny"}]}, "only add and outfit"),
        ({"outfit": [{"verb": "roll", "words": ["Vigor"]}]}, "only add and outfit"),
        ({"fields": {"count": "9"}}, "not a field"),
        ({"fields": []}, "damaged"),
        ({"version": 2}, "newer tablehand"),
        ({"game": "pentra"}, "This campaign plays Savage Worlds. Choose a Pentra one."),
    ],
)
def test_a_character_file_can_only_add_its_character(sit, change, words):
    table = sit("savage", "add Mara", "add Orc npc=yes")
    file = json.loads(character_file(view(table), "Mara")) | change
    assert words in refusal(table, json.dumps(file))[1]


def test_a_game_with_no_formats_of_its_own_does_not_advise_a_stat_block(sit):
    _, message = refusal(sit("pentra"), b"Nothing to see here")
    assert message == "No characters found. Give a character file, or a CSV with a name column."


@pytest.mark.parametrize("cell", ["1,250", "1.250", "1\xa0250", "1.25E+03"])
def test_a_formatted_number_is_refused_with_how_to_write_it(sit, cell):
    _, message = refusal(sit("pentra"), f"name;money\nMara;{cell}\n")
    assert message.startswith("Row 2, money:")
    assert "plain digits" in message


def test_a_header_alone_asks_for_rows(sit):
    assert "Add a row" in refusal(sit("pentra"), "name,money\n")[1]


def test_a_column_of_a_built_in_pack_is_known_in_any_spelling(sit):
    table = sit("pentra")
    spelled, in_words = (
        planned(table, f"name,money,{key}\nMara,1,d10\n") for key in ("max_drain", "Max Drain")
    )
    assert in_words == spelled


def test_a_group_stays_one_when_a_member_in_the_middle_has_been_renamed(sit):
    table = sit("savage", "add Tollman npc=yes count=4", 'rename "Tollman 2" Nine')
    characters, warnings = bring(sit("savage"), roster_file(view(table)))
    assert list(characters) == ["Tollman 1", "Tollman 3", "Tollman 4", "Nine"]
    assert warnings == ""
