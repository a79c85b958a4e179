"""Amending a roll, and correcting one that others have rolled after."""

import pytest

from tests.support.tables import player


@pytest.fixture
def table(sit):
    heroes = "add Mara Thief=Ex Attack=Ex", "add Finn Cook=Jo Attack=Ex"
    return sit("five-by-five", *heroes, "add Rat template=peon count=2")


def test_amend_keeps_the_tables_dice_and_one_undo_brings_the_original_back(table):
    first = table.do("roll Mara Thief")
    before = table.state
    for mod, rank in ((1, "Master"), (-1, "Adept")):
        roll = table.do(f"amend mod={mod}").roll
        assert (roll["dice"], roll["rank"]) == (first.roll["dice"], rank)
    assert table.play("undo", "undo").state == before
    assert table.do("undo").characters["Mara"]["karma"] == 0


def test_amend_asks_for_dice_that_were_never_rolled(table):
    table.do("roll Mara other mod=-1")
    assert table.refused("amend mod=0").code == "bad_dice"
    assert table.do("amend mod=0 dice=6,1").roll["success"]


def test_amend_can_drop_an_option_and_change_the_target(table):
    table.do('attack Mara "Rat 1" mod=-1 dice=2,3')
    rats = table.do('amend without=mod target="Rat 2"').characters
    assert (rats["Rat 1"]["down"], rats["Rat 2"]["down"]) == (False, True)


def test_an_earlier_roll_is_corrected_and_later_ones_keep_their_dice(table):
    entry = table.do('attack Mara "Rat 1" dice=2,4').seq
    later = table.do("roll Finn Cook").roll["dice"]
    assert table.do(f"amend entry={entry} mod=+1").characters["Rat 1"]["down"]
    _, newest = next(table.reopened().live.story())
    assert list(newest.facts[0].working.keys["dice"]) == later
    assert not table.do("undo").characters["Rat 1"]["down"]


def test_what_would_come_out_differently_is_shown_first(table):
    entry = table.do('attack Mara "Rat 1" dice=2,4').seq
    second = table.do('attack Finn "Rat 1" dice=1,2').seq
    correction = f"amend entry={entry} mod=+1"
    table.refused(correction)
    (difference,) = table.live.run(correction).differences
    assert (difference["entry"], difference["after"]) == (second, "")
    assert "Finn hits Rat 1" in difference["before"]
    assert table.do(f"{correction} confirm=yes").characters["Rat 1"]["down"]
    assert second not in [act.id for _, act in table.live.story()]


def test_an_earlier_action_can_be_taken_back_and_then_another(table):
    doubles = table.do("roll Mara Thief dice=1,1").seq
    hit = table.do('attack Finn "Rat 1" dice=1,2').seq
    table.do("roll Finn Cook dice=2,2")
    table.play(f"undo entry={doubles}", f"undo entry={hit}")
    now = table.reopened().do("show").characters
    assert (now["Mara"]["karma"], now["Finn"]["karma"], now["Rat 1"]["down"]) == (0, 1, False)


def test_a_raise_found_late_keeps_the_damage_dice_and_rolls_only_the_extra_one(sit):
    table = sit(
        "savage", "add Mara Fighting=d8 Strength=d8 bennies=0", "add Ogre npc=yes Vigor=d12"
    )
    entry = table.do("attack Mara Ogre dice=5,2").seq
    table.do("choose Mara damage dice=3")
    table.do(f"amend entry={entry} mod=+4 confirm=yes")
    _, damage = next(table.live.story())
    kept, _extra = damage.moves[0].draws[0].faces
    assert kept == 3


def test_a_player_amends_their_own_last_roll_but_gets_no_new_luck(table):
    mara = player("Mara")
    table.do("roll Mara Thief", mara)
    assert table.refused("undo", mara).code == "forbidden"
    assert table.refused("amend dice=6,1", mara).code == "forbidden"
    assert table.refused("amend mod=1", player("Finn")).code == "forbidden"
    table.do("amend mod=1", mara)
    table.do("roll Finn Cook")
    assert table.refused("amend mod=2", mara).code == "forbidden"


def test_the_options_to_drop_are_a_list_like_any_other(sit):
    table = sit("savage", "add Mara", "roll Mara Notice mod=2 tn=9 dice=3,2")
    roll = table.do('amend without="mod, tn"').roll
    assert (roll["total"], roll["tn"]) == (3, 4)
