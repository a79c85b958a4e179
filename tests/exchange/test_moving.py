"""Encounters, character files and rosters, taken to a campaign with other rules."""

import pytest
from msgspec.structs import replace

from tablehand.core.refusal import Refusal
from tablehand.exchange.characters import character_file
from tablehand.exchange.rosters import roster_file
from tablehand.table.packs.moving import Destination
from tablehand.table.prep.encounters import bring_in, encounter_of, warnings_about
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View
from tests.exchange import support
from tests.table.packs.test_changing_rules import pack


def view(table):
    return View(table.live.game, table.state, THE_GM)


def brought(encounter, table):
    play = view(table).play
    return warnings_about(encounter, Destination(play)), bring_in(encounter, play)


def as_encounter(home, away):
    return brought(encounter_of(view(home).play, "Foes", ["Foe"]), away)


def as_old_encounter(home, away):
    encounter = encounter_of(view(home).play, "Foes", ["Foe"])
    return brought(replace(encounter, foes=(replace(encounter.foes[0], home=None),)), away)


def imported(data, table):
    planned = support.planned(table, data)
    return planned.warnings, planned.lines


def as_file(home, away):
    return imported(character_file(view(home), "Foe"), away)


def as_roster(home, away):
    return imported(roster_file(view(home)), away)


WITH_HOME = [as_encounter, as_file]
EVERY_WAY = [*WITH_HOME, as_old_encounter, as_roster]


def moved(way, home, away):
    warnings, lines = way(home, away)
    return " ".join(warnings), away.do(lines).characters["Foe"]


@pytest.mark.parametrize("way", EVERY_WAY)
def test_house_skills_roll_the_same_dice_in_a_plain_campaign(sit, way):
    home = sit("savage", "pack house", "add Foe npc=yes Persuasion=d8 Occult=d12")
    said, foe = moved(way, home.play("weapon Foe Curse damage=2d6 skill=Social"), sit("savage"))
    assert [foe["traits"][skill] for skill in ("Persuasion", "Occult")] == ["d8", "d12"]
    assert foe["weapons"]["Curse"]["skill"] == "Persuasion"
    assert "Social d8 is Persuasion here" in said and "Social" not in foe["traits"]


@pytest.mark.parametrize("way", EVERY_WAY)
def test_plain_skills_are_said_to_merge_under_the_house_list(sit, way):
    said, foe = moved(way, sit("savage", "add Foe Occult=d12"), sit("savage", "pack house"))
    assert foe["traits"]["Knowledge"] == "d12" and "Occult d12 is Knowledge here" in said


@pytest.mark.parametrize("way", WITH_HOME)
def test_a_packs_edge_is_said_to_stop_counting_and_its_skill_is_converted(sit, way):
    sky = pack("savage", "Sky", '[edges.Legs]\nparry = 1\n[skills.rename]\nPiloting = "Airs"')
    home = sit("savage", sky, "add Foe npc=yes Airs=d8 edges=Legs,Whistling")
    said, foe = moved(way, home, sit("savage"))
    assert (foe["traits"]["Piloting"], foe["parry"]) == ("d8", 2)
    assert "do not know Legs:" in said and '"Sky"' in said and "Whistling" not in said


def test_an_encounter_with_no_record_of_its_rules_names_each_unknown_edge(sit):
    home = sit("savage", pack("savage", "Sky", "[edges.Legs]\nparry = 1"), "add Foe edges=Legs")
    assert "do not know Legs:" in moved(as_old_encounter, home, sit("savage"))[0]


@pytest.mark.parametrize("way", EVERY_WAY)
def test_a_settings_npc_arrives_with_word_of_what_is_missing_and_of_the_pack(sit, way):
    home = sit("pentra", "pack saltglass", "add Foe npc=yes Brinecalling=2 Shooting=3")
    home.do("weapon Foe Brine range=close skill=Brinecalling")
    said, foe = moved(way, home, sit("pentra"))
    assert (foe["skills"]["Shooting"], foe["weapons"]["Brine"]["skill"]) == (3, "Shooting")
    assert "has no Brinecalling 2," in said and home.state.packs[0].name in said


@pytest.mark.parametrize("way", WITH_HOME)
def test_only_the_missing_part_of_a_list_is_left_out(sit, way):
    home = sit("pentra", pack("pentra", "Sea", '[talents.Wiry]\nfield = "edge"'))
    said, foe = moved(way, home.play("add Foe talents=Wiry,Quick"), sit("pentra"))
    assert foe["talents"] == ["Quick"] and "has no Wiry," in said and '"Sea"' in said


@pytest.mark.parametrize("way", EVERY_WAY)
@pytest.mark.parametrize(("game", "name"), [("savage", "house"), ("pentra", "saltglass")])
def test_nothing_is_said_or_changed_under_the_same_rules(sit, way, game, name):
    home = sit(game, f"pack {name}", "add Foe npc=yes Persuasion=" + ("d8", "2")[game == "pentra"])
    assert moved(way, home, sit(game, f"pack {name}")) == ("", home.do("show").characters["Foe"])


def test_a_misspelling_in_a_roster_is_still_refused(sit):
    with pytest.raises(Refusal, match="Did you mean"):
        imported(b"name,talents\nAda,Quik\n", sit("pentra"))
