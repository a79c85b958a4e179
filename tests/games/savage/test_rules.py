"""Rules that the transcripts do not reach, most of them where two rules meet."""

from random import Random

import pytest

from tablehand.core.drivers.simulation import fight, tactics_for
from tablehand.core.language.line import Line
from tablehand.games import load_game
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View
from tests.support.random_play import sample_sitting
from tests.support.tables import player

GAME = load_game("savage")
MARA = "add Mara Fighting=d8 Strength=d8 Vigor=d6 Notice=d8"
ORC = "add Orc npc=yes Fighting=d6 Vigor=d8"


@pytest.fixture
def duel(sit):
    return sit("savage", MARA, "weapon Mara Sword damage=Str+d8", ORC)


def mara(reply):
    return reply.characters["Mara"]


def kinds(reply):
    return [(question["actor"], question["kind"]) for question in reply.pending]


def test_elan_adds_two_once_however_many_rerolls_follow(duel):
    duel.play("set Mara edges=Elan", "roll Mara Notice dice=2,1", "choose Mara reroll dice=2,1")
    assert duel.do("choose Mara reroll dice=3,1").roll["total"] == 5


@pytest.mark.parametrize(("dice", "crit"), [("1,5,1", True), ("1,1,5", False), ("5,5,1", False)])
def test_several_dice_fail_critically_on_most_ones_with_the_wild_die(duel, dice, crit):
    duel.do("set Mara edges=Frenzy")
    assert duel.do(f"attack Mara Orc frenzy=yes dice={dice}").roll["crit"] is crit


def test_every_modifier_is_in_the_working_by_name(duel):
    duel.do("set Mara wounds=1 support=1")
    text = duel.do("attack Mara Orc wild=yes light=dim gangup=1 dice=7,2").text
    for named in ("−1 Wounds", "+1 Support", "+2 Wild Attack", "−2 dim light", "+1 Gang Up"):
        assert named in text


def test_further_damage_waits_for_an_open_soak_and_is_judged_afterwards(duel):
    duel.play("set Mara bennies=1", "damage Mara 9", "damage Mara 5")
    after = mara(duel.reopened().do("choose Mara soak dice=4,2"))
    assert (after["wounds"], after["shaken"]) == (0, True)


def test_a_second_shaken_at_full_wounds_incapacitates(duel):
    reply = duel.play("set Mara wounds=3 shaken=yes bennies=0").do("damage Mara 5")
    assert mara(reply)["incapacitated"]
    assert kinds(reply) == [("Mara", "incap")]


def test_a_second_wild_attack_extends_vulnerable(duel):
    swing = "attack Mara Orc wild=yes mod=-9 dice=2,2"
    duel.play("start cards=KS,5H", swing, "next", "next cards=QS,4H", swing)
    assert mara(duel.do("next"))["vulnerable"]
    duel.do("next cards=JS,3H")
    assert not mara(duel.do("next"))["vulnerable"]


def test_a_condition_lasts_while_any_cause_remains(duel):
    duel.play("bind Mara", "set Mara vulnerable=yes")
    assert mara(duel.do("set Mara held=no"))["vulnerable"]
    duel.play("fatigue Orc n=3", "damage Orc 20")
    assert duel.do("fatigue Orc n=-1").characters["Orc"]["incapacitated"]


def test_the_joker_helps_only_its_holder_and_only_that_round(duel):
    duel.do("start cards=RJ,AS")
    assert duel.do("roll Orc Notice dice=3").roll["total"] == 3
    duel.play("next", "next cards=AS,2C")
    assert duel.do("roll Mara Notice dice=3,2").roll["total"] == 3


def test_one_die_cannot_reach_two_targets(duel):
    assert "Wolf" in duel.play("add Wolf npc=yes").refused("attack Mara Orc Wolf").message


def test_a_hit_is_dropped_once_its_target_has_gone_down(duel):
    duel.play("set Mara edges=Frenzy", "attack Mara Orc frenzy=yes dice=5,6,2")
    assert kinds(duel.do("choose Mara damage dice=7,7")) == []


def test_removing_one_target_leaves_the_hit_on_the_other(duel):
    duel.play("add Wolf npc=yes", "attack Mara Wolf Orc area=yes dice=5,2", "remove Wolf")
    assert duel.do("choose Mara damage total=12").characters["Orc"]["incapacitated"]


def test_a_newcomer_with_a_higher_card_goes_first_and_a_turn_begins_only_once(duel):
    duel.play("set Mara shaken=yes", "start Mara cards=9S", "choose Mara roll dice=2,2")
    assert duel.do("start Orc cards=KS").table["turn"] == "Orc"
    reply = duel.do("next")
    assert (reply.table["turn"], reply.pending) == ("Mara", [])


def test_a_benny_buys_a_card_only_before_the_first_turn_passes(duel):
    duel.do("start cards=3S,9H")
    assert duel.do("spend Mara card cards=KS").table["order"] == ["Mara", "Orc"]
    assert duel.play("next").refused("spend Mara card").code == "against_rules"


def test_losing_the_race_to_interrupt_acts_just_after(duel):
    duel.play(
        "start cards=KS,5H", "hold Mara", "interrupt Mara vs=Orc dice=5,2", "choose Mara keep"
    )
    table = duel.do("choose Orc roll dice=7").table
    assert (table["order"], table["turn"]) == (["Orc", "Mara"], "Orc")


def test_being_shaken_ends_hold(duel):
    reply = duel.play("start cards=KS,5H", "hold Mara").do("damage Mara 5")
    assert (mara(reply)["holding"], reply.table["order"]) == (False, ["Orc"])


def test_a_damaging_power_is_paid_for_once(duel):
    duel.play("add Wiz Faith=d8 pp=9 bennies=0", "power Wiz Burst cost=2 damage=2d6")
    duel.play("cast Wiz Burst target=Orc,Mara dice=5,2", "choose Wiz damage dice=1,1")
    assert duel.do("choose Wiz damage dice=1,1").characters["Wiz"]["pp"] == 7


def test_a_tapped_attack_moves_its_mark_so_that_gang_up_counts_itself(duel):
    duel.play("add Finn bennies=0", "add Wolf npc=yes", "attack Finn Orc engage=yes dice=2,2")
    assert duel.do("attack Mara Orc engage=yes dice=2,2").roll["gangup"] == 1
    assert mara(duel.do("attack Mara Wolf engage=yes mod=-9 dice=2,2"))["threatens"] == ["Wolf"]


def test_the_house_skills_merge_on_existing_sheets_and_come_back(sit):
    table = sit("savage", "add Mara Occult=d8 Science=d6 Persuasion=d6")
    traits = mara(table.do("rule skills=house"))["traits"]
    assert (traits["Knowledge"], traits["Social"], "Occult" in traits) == ("d8", "d6", False)
    assert mara(table.do("rule skills=base"))["traits"]["Persuasion"] == "d6"


def test_the_audit_takes_advances_back(sit):
    table = sample_sitting(sit("savage").store, "savage", 1)
    table.play("advance Mara attribute=Vigor", "advance Mara skills=Taunt,Riding")
    table.play("advance Mara drop=Curious", "advance Mara edge=Frenzy")
    for hero in ("Mara", "Finn", "Odile", "Tobin"):
        assert table.do(f"check {hero}").problems == [], hero


def test_an_unknown_edge_stays_and_is_marked(duel):
    assert mara(duel.do("set Mara edges=Luck,Juggler"))["not_automated"] == ["Juggler"]


def test_a_sheet_and_its_outfit_make_the_same_character_again(store, sit):
    table = sample_sitting(store, "savage", 1)
    table.play("advance Finn edge=Quick", "attack Finn Tobin mod=-9 dice=2,2", "set Finn parry=9")
    copy, play = sit("savage", packs=["house"]), View(GAME, table.state, THE_GM).play
    for name, character in play.characters.items():
        made = copy.do(
            [Line("add", (name,), GAME.sheet(play, character)), *GAME.outfit(play, character)]
        )
        assert made.characters[name] == table.do("show").characters[name] | {"group": None}


def test_a_trait_that_a_friend_has_just_failed_is_offered_as_support(sit):
    table = sit("savage", MARA, "add Finn", "roll Mara Notice dice=3,2", packs=["house"])
    play = View(GAME, table.state, player("Finn")).play
    skills = GAME.rolls(play, play.characters["Finn"])[1].buttons
    (notice,) = [button for button in skills if button.alternative]
    assert table.do([notice.line.having({"dice": "5,2"})], player("Finn")).roll["lead"]["success"]


def test_a_player_learns_none_of_a_targets_numbers_from_attacking_it(sit):
    def seen(numbers):
        table = sit("savage", MARA, "add Finn", f"add Orc npc=yes {numbers}", "threaten Finn Orc")
        lines = "attack Mara Orc dice=23,2", "choose Mara damage dice=1,1"
        table.do("weapon Mara Stick damage=d4")
        return [table.do(line, player("Mara")).as_dict() for line in lines]

    assert seen("Vigor=d6 edges=Block") == seen("Vigor=d12 Fighting=d8 size=4 armor=2")


def test_a_simulated_fight_ends_with_bennies_spent_and_repeats_for_a_seed(store):
    state = sample_sitting(store, "savage", 1).state
    fights = [fight(tactics_for(GAME, state), Random(seed)) for seed in range(30)]
    assert "stalled" not in {one.result for one in fights}
    assert any(one.spent.get(("Mara", "Bennies")) for one in fights)
    assert fights[0] == fight(tactics_for(GAME, state), Random(0))


def test_secret_damage_does_not_show_its_dealer_the_result(sit):
    table = sit("savage", "add Mara", "add Orc npc=yes Vigor=d12")
    assert table.do("damage Orc 2d6 by=Mara secret=yes dice=1,2").pending
    assert table.do("show", player("Mara")).pending == []
