"""A player cannot be rid of the table's dice, and the GM sees what they take back."""

import pytest

from tests.support.tables import player

MARA = player("Mara")


@pytest.fixture
def table(sit):
    return sit("savage", "add Mara Fighting=d8 Strength=d8", "add Orc npc=yes parry=4")


def gm_feed(table):
    present = table.live.present
    annals = table.live.log.story_with_retractions(present.last.standing)
    return [fact.text for _, act in annals for fact in act.facts]


def test_a_reroll_cannot_be_amended_into_keeping_the_benny(table):
    table.do("roll Mara Fighting dice=2,3", MARA)
    table.do("choose Mara reroll", MARA)
    assert table.refused("amend option=keep", MARA).code == "forbidden"
    assert table.refused("amend dice=7,5", MARA).code == "forbidden"
    assert table.refused("undo", MARA).code == "forbidden"
    assert table.do("amend option=keep").characters["Mara"]["bennies"] == 3


def test_a_soak_cannot_be_amended_into_taking_the_wounds(table):
    table.do("damage Mara 12")
    table.do("choose Mara soak", MARA)
    assert table.refused("amend option=take", MARA).code == "forbidden"


def test_rolled_damage_cannot_be_replaced_by_a_total(table):
    table.do("attack Mara Orc dice=5,2", MARA)
    table.do("choose Mara damage", MARA)
    assert table.refused("amend total=30", MARA).code == "forbidden"
    table.do("amend mod=+1", MARA)


def test_pentras_and_five_by_fives_dice_stand_too(sit):
    for game, add, roll, other in (
        ("five-by-five", "add Mara Thief=Ex", "roll Mara Thief", "amend dice=1,2"),
        ("pentra", "add Mara", "roll Mara Might", "amend dice=1"),
    ):
        table = sit(game, add)
        table.do(roll, MARA)
        assert table.refused(other, MARA).code == "forbidden"
        assert table.refused("undo", MARA).code == "forbidden"


def test_the_gms_feed_keeps_a_line_for_each_thing_a_player_takes_back_or_corrects(table):
    table.do("attack Mara Orc dice=3,2", MARA)
    table.do("undo", MARA)
    table.do("attack Mara Orc dice=2,2", MARA)
    table.do("amend mod=+1", MARA)
    table.do("roll Orc Notice")
    traces = [text for text in gm_feed(table.reopened()) if text.startswith("The player of Mara")]
    assert [text.split(":")[0] for text in traces] == [
        "The player of Mara corrected",
        "The player of Mara took back",
    ]


def test_typed_dice_are_marked_and_can_be_ruled_out(table):
    assert table.do("roll Mara Notice dice=3,2", MARA).roll["real"]
    assert table.do("amend mod=+1", MARA).roll["real"]
    assert not table.do("roll Mara Notice", MARA).roll["real"]
    table.play("settle", "setting typed_dice=no")
    assert table.refused("roll Mara Notice dice=3,2", MARA).code == "forbidden"
    table.do("attack Mara Orc dice=5,2")
    assert table.refused("choose Mara damage total=9", MARA).code == "forbidden"
    assert not table.do("choose Mara damage", MARA, real=True).roll["real"]
