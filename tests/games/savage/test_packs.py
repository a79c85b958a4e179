"""Packs, played from the commented template with all its examples turned on."""

import re

import pytest

from tablehand.games import load_game
from tablehand.table.packs.verbs import uploaded_line

GAME = load_game("savage")
TEMPLATE = (GAME.folder / "new-pack.toml").read_text(encoding="utf-8")
EXAMPLES = re.sub(r"(?m)^# (?=\[|\S+ = |\"[^\"]+\" = )", "", TEMPLATE)


def pack(text, name="Other"):
    head = "" if "format =" in text else f'format = 1\ngame = "savage"\nname = "{name}"\n'
    return [uploaded_line("ours.toml", (head + text).encode())]


@pytest.fixture
def table(sit):
    return sit("savage", "add Mara Boating=d8 Fighting=d8", pack(EXAMPLES))


def test_the_template_is_valid_as_it_stands(sit):
    assert sit("savage").do(pack(TEMPLATE)).table["packs"] == ["My house rules"]


def test_a_pack_added_later_renames_skills_on_the_sheets(table):
    assert table.do("roll Mara Boating dice=5,2").roll["trait"] == "Sailing"
    assert table.do("add Finn").characters["Finn"]["traits"]["Sailing"] == "d4"
    assert table.refused("set Finn Hacking=d6").code == "against_rules"


def test_a_packs_edge_gear_and_power_work_by_name(table):
    table.play("weapon Mara cutlass", "power Mara Squall")
    mara = table.do('set Mara edges="sea legs" armor="Tarred Coat"').characters["Mara"]
    assert (mara["parry"], mara["toughness"], mara["powers"]["Squall"]["cost"]) == (7, 5, 2)
    assert mara["weapons"]["Cutlass"]["damage"] == "Str+d6"
    assert table.reopened().do("roll Mara Sailing dice=3,2").roll["total"] == 5


def test_a_packs_npc_comes_armed(table):
    pirate = table.do("add Pirate from=deckhand count=2 Vigor=d8").characters["Pirate 2"]
    assert (pirate["npc"], pirate["toughness"], list(pirate["weapons"])) == (True, 7, ["Cutlass"])


def test_a_pack_adds_and_drops_awards(table):
    table.play("add Boss npc=yes wild=yes bennies=0", "benny GM n=-1")
    assert table.do("start cards=RJ,2C").characters["Mara"]["bennies"] == 3
    reply = table.do("damage Boss 30 by=Mara")
    assert reply.characters["Mara"]["bennies"] == 4
    assert "Giant Killer" in reply.text


def test_a_later_pack_overrides_an_earlier_one(table):
    table.play('set Mara edges="Sea Legs"')
    assert table.do(pack('[edges."Sea Legs"]\nparry = 3')).characters["Mara"]["parry"] == 9


@pytest.mark.parametrize(
    ("text", "key", "advice"),
    [
        ("[edges.Keen]\ntraits = { Notise = 1 }", "edges.Keen", "Notice"),
        ("[edges.Keen]\nparrry = 1", "edges.Keen", "parry"),
        ("[awards.jokr]\nbennies = 1", "awards", "joker"),
        ('[skills]\nremove = ["Hackng"]', "skills", "Hacking"),
        ('[weapons.Axe]\ndamage = "lots"', "weapons.Axe", "Str+d8"),
        ('[npcs.Orc]\nFihgting = "d6"', "npcs.Orc", "Fighting"),
    ],
)
def test_a_mistake_is_refused_with_its_key_and_what_to_write(sit, text, key, advice):
    message = sit("savage").refused(pack(text)).message
    assert all(part in message for part in ("ours.toml", key, advice))


def test_a_pack_is_told_in_plain_words(table):
    told = [line for part in GAME.describe_pack(table.state.packs[0]) for line in part.lines]
    assert "Boating is called Sailing." in told
    assert "Seasick: −2 Sailing" in told
