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


@pytest.mark.parametrize("seed", range(10))
def test_an_attack_that_needs_no_dice_does_not_hand_later_rolls_the_wrong_ones(sit, seed):
    table = sit("five-by-five", "add Mara Attack=Ex style=dual Cook=Jo", seed=seed)
    table.do("add Rat template=peon count=2")
    idle = table.do("roll Mara Cook").seq
    table.play('attack Mara "Rat 1"', "settle", "roll Mara Cook", "roll Mara Cook")
    thrown = [act.moves for _, act in table.live.story() if act.id > idle]
    table.do(f"undo entry={idle} confirm=yes")
    now = [act.moves for _, act in table.live.story() if act.id > idle]
    assert draws_of(now) == draws_of(thrown)


def draws_of(moves_of_acts):
    return [[draw for move in moves for draw in move.draws] for moves in moves_of_acts]


@pytest.fixture
def missed(sit):
    """Mara has missed the Orc, and the fight has gone on. Gives the table and the entry."""
    table = sit("savage", "add Mara Fighting=d8 Strength=d8 bennies=0")
    table.do("add Orc npc=yes wild=yes parry=6 toughness=5 bennies=0")
    table.do("start cards=KS,3H")
    entry = table.do("attack Mara Orc dice=5,2").seq
    table.play("next", "next cards=4S,9H")
    return table, entry


def test_the_gm_can_answer_a_question_that_a_correction_opens_with_real_dice(missed):
    table, entry = missed
    reply = table.do(f"amend entry={entry} mod=+1 answers=damage:1 confirm=yes")
    assert reply.characters["Orc"]["wounds"] == 0
    table.do("undo")
    reply = table.do(f"amend entry={entry} mod=+1 answers=damage:11 confirm=yes")
    assert reply.characters["Orc"]["wounds"] == 1
    assert (reply.table["round"], reply.pending) == (2, [])


def test_an_answer_too_many_or_with_impossible_dice_is_refused(missed):
    table, entry = missed
    amend = f"amend entry={entry} mod=+1 confirm=yes"
    assert table.refused(f"{amend} answers=damage:1,damage").code == "bad_value"
    assert table.refused(f"{amend} answers=damage:8").code == "bad_dice"
    assert table.refused(f"{amend} answers=soak").code == "bad_option"


def test_a_miskeyed_die_or_card_is_corrected_and_announced_with_the_new_result(sit):
    table = sit("savage", "add Mara Notice=d8 bennies=0", "add Orc npc=yes")
    deal = table.do("start cards=KS,3H").seq
    roll = table.do("roll Mara Notice dice=2,1").seq
    table.do("roll Orc Notice dice=5")
    table.do(f"amend entry={roll} dice=7,1")
    assert table.live.present.last.notice[0].text == "Corrected: Mara succeeds at Notice."
    assert table.do(f"amend entry={deal} cards=3H,KS confirm=yes").table["order"] == ["Orc", "Mara"]


def test_a_players_free_rolls_do_not_push_the_gms_entries_out_of_reach(table):
    entry = table.do('attack Mara "Rat 1" dice=2,4').seq
    for _ in range(250):
        table.do("dice 1d6", player("Finn"))
    assert table.do(f"amend entry={entry} mod=+1").characters["Rat 1"]["down"]
