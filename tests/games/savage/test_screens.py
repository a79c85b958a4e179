"""What the pages are given to draw."""

import pytest

from tablehand.games import load_game
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View
from tests.support.tables import player

GAME = load_game("savage")
RIDERS = (
    "add Bo",
    "add Dray vehicle=yes toughness=12",
    "ride Ada Dray",
    "ride Bo Dray",
)


@pytest.fixture
def table(sit):
    return sit("savage").play(
        "add Ada bennies=0",
        "weapon Ada Bow damage=2d6 range=12/24/48",
        "weapon Ada Longbow damage=2d6 range=12/24/48",
        "weapon Ada Grenade damage=3d6 range=5/10/20 blast=yes skill=Athletics",
        "add Orc npc=yes",
    )


def status(table, name, viewer=THE_GM):
    return GAME.status(View(GAME, table.state, viewer).play, table.state.characters[name])


def badges(table, name, viewer=THE_GM):
    return {badge.label: badge for badge in status(table, name, viewer).badges}


def moves(table, name, target):
    characters = table.state.characters
    play = View(GAME, table.state, THE_GM).play
    controls = GAME.controls(play, characters[name], characters[target])
    return {button.label: button for button in (*controls.attacks, *controls.actions)}


def test_someone_pushed_over_is_shown_prone_until_that_is_ended(table):
    table.play("push Ada Orc dice=7,2", "choose Orc roll dice=2", "choose Orc roll dice=2")
    table.do([badges(table, "Orc")["Prone"].clear])
    assert not badges(table, "Orc")


def test_riders_are_shown_with_what_they_ride_unless_it_is_hidden(table):
    table.play(*RIDERS)
    assert list(badges(table, "Ada")) == ["Driving Dray"]
    assert list(badges(table, "Bo")) == ["On Dray"]
    table.play("add Wolf npc=yes", "ride Orc Wolf", "set Wolf hidden=yes")
    assert list(badges(table, "Orc")) == ["On Wolf"]
    assert not badges(table, "Orc", player("Ada"))


def test_a_vehicles_row_leads_with_its_wounds_and_toughness(table):
    meters = status(table.play(*RIDERS), "Dray").meters
    assert [meter.value for meter in meters[:2]] == [0, 12]


def test_a_range_band_is_kept_only_for_weapons_of_the_same_ranges(table):
    def bands():
        offered = moves(table, "Ada", "Orc")
        return [offered[name].line.option("band") for name in ("Bow", "Longbow", "Grenade")]

    table.do("attack Ada Orc weapon=Bow band=long dice=2,2")
    assert bands() == ["long", "long", None]
    table.do("attack Ada Orc weapon=Bow dice=2,2")
    assert bands() == [None, None, None]


def test_drift_leads_only_between_a_missed_blast_and_its_roll(table):
    def drift():
        return moves(table, "Ada", "Orc")["Drift of a missed Grenade"]

    table.play("attack Ada Orc weapon=Grenade dice=5,2", "settle", "set Orc incapacitated=no")
    assert not drift().likely
    table.do("attack Ada Orc weapon=Grenade band=long dice=2,2")
    assert drift().likely
    assert drift().line.option("band") == "long"
    table.do([drift().line])
    assert not drift().likely


def test_someone_on_hold_is_offered_a_race_only_against_a_foe(table):
    table.play("add Bo", "start Ada Orc Bo cards=KS,9H,5H", "hold Ada")
    assert "Beat Orc to it" in moves(table, "Ada", "Orc")
    table.do("next")
    assert "Beat Bo to it" not in moves(table, "Ada", "Orc")


def test_an_interruption_and_a_ram_are_told_as_such(table):
    table.play("chase Ada Orc cards=KS,5H")
    assert "Ada fails to ram Orc." in table.do("ram Ada Orc dice=2,2").text
    table.do("hold Ada")
    assert "Ada tries to interrupt Orc." in table.do("interrupt Ada vs=Orc dice=5,2").text


def test_a_vehicles_move_is_told_of_its_driver(table):
    table.play(*RIDERS, "chase Bo Ada Orc cards=5H,KS,3H")
    assert "Ada moves up 1 card, to 2." in table.do("move Ada dice=7,2").text
