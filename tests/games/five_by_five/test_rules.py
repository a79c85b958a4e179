"""Five by Five: where two rules meet, and the switches."""

import pytest

from tablehand.core.language.line import Line
from tablehand.games import load_game
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View

HIT, MISS = "dice=1,2", "dice=4,5"


@pytest.fixture
def table(sit):
    return sit(
        "five-by-five",
        "add Mara Thief=Ex Attack=Ex Defend=Ap Fire=Ad:magic trouble=Lying",
        "add Ogre npc=yes max_wounds=9 Attack=Ex armor=1",
    )


def kinds(reply):
    return [question["kind"] for question in reply.pending]


def test_each_rank_succeeds_two_more_times_in_36(table):
    for index in range(11):
        assert table.do(f"odds roll Mara other mod={index}").odds["success"] * 36 == 10 + 2 * index


def test_shaken_is_applied_last_and_never_takes_a_rank_below_unskilled(table):
    table.do("set Mara shaken=yes")
    assert table.do(f"roll Mara Thief mod=-4 {HIT}").roll["rank"] == "Unskilled"
    assert table.do("roll Mara Thief mod=-6").roll["automatic"]
    assert table.do(f"roll Mara Thief mod=+7 {HIT}").roll["rank"] == "Legendary"
    assert table.do(f"roll Mara resist mod=+2 {HIT}").roll["rank"] == "Apprentice"


def test_trouble_ignores_help_but_uses_it_up(table):
    table.do("set Mara help=2")
    reply = table.do("roll Mara Lying mod=+9 dice=6,0")
    assert (reply.roll["success"], reply.roll["karma_gained"]) == (True, 2)
    assert reply.characters["Mara"]["help"] == 0


def test_an_assist_that_fails_automatically_replaces_earlier_help_with_none(table):
    table.do("set Mara help=2")
    assert table.do("roll Ogre other mod=-1 assist=Mara").characters["Mara"]["help"] == 0


def test_defend_becomes_the_default_once_the_hit_would_put_them_down(table):
    table.play("start", f"choose Mara roll {MISS}")
    assert table.do(f"attack Ogre Mara {HIT}").pending[0]["options"] == ["take", "defend"]
    assert table.do("set Mara wounds=3").pending[0]["options"] == ["defend", "take"]


def test_a_question_that_no_longer_holds_is_withdrawn_and_the_hit_goes_on(table):
    table.do(f"attack Ogre Mara {HIT}")
    reply = table.do("set Mara style=all-out")
    assert (reply.characters["Mara"]["wounds"], kinds(reply)) == (1, ["critical"])


def test_removing_the_attacker_drops_the_unfinished_attack(table):
    table.do(f"attack Ogre Mara {HIT}")
    reply = table.do("remove Ogre")
    assert (reply.characters["Mara"]["wounds"], reply.pending) == (0, [])


@pytest.mark.parametrize(
    ("switches", "asked", "wounds"),
    [
        ("critical_floor=no", ["resist"], 1),
        ("critical_floor=yes", ["critical"], 1),
        ("critical_step=0", ["critical"], 1),
        ("critical_floor=yes critical_wounds=0 hit_wounds=3", ["resist"], 3),
        ("shaken_penalty=0", [], 1),
    ],
)
def test_the_switches_shape_what_follows_a_hit_on_better_armor(table, switches, asked, wounds):
    table.do(f"rule {switches}")
    reply = table.do(f"attack Mara Ogre {HIT}")
    assert (kinds(reply), reply.characters["Ogre"]["wounds"]) == (asked, wounds)


def test_magic_points_stand_in_for_the_weapon_up_to_four(table):
    table.do(f"attack Mara Ogre trait=Fire mp=5 {HIT}")
    assert table.do(f"choose Mara roll {HIT}").roll["rank"] == "Master"


def test_the_second_blade_keeps_the_modifier_but_not_the_help(table):
    table.do("set Mara help=2")
    assert table.do(f"attack Mara Ogre style=dual mod=+1 {MISS}").roll["rank"] == "Master"
    assert table.do(f"choose Mara roll {MISS}").roll["rank"] == "Adept"


def test_an_area_attack_gains_on_all_out_targets_only_if_all_are(table):
    table.play("add Imp npc=yes", "set Ogre style=all-out")
    attack = f"attack Mara Ogre style=area also=Imp {MISS}"
    assert table.do(attack).roll["rank"] == "Adept"
    table.do("set Imp style=all-out")
    assert table.do(attack).roll["rank"] == "Master"


def test_shaken_can_last_the_whole_fight(table):
    table.play("rule shaken_ends=fight", "set Mara shaken=yes", "start", f"choose Mara roll {HIT}")
    assert table.do("next").characters["Mara"]["shaken"]
    assert not table.do("end").characters["Mara"]["shaken"]


def test_an_opponent_is_not_offered_karma_that_could_not_save_the_contest(table):
    table.play("set Ogre karma=9", "roll Mara Thief vs=Ogre:other dice=2,3")
    reply = table.do("choose Ogre roll dice=1,5")
    assert (reply.pending, reply.table["contest"]) == ([], "won")
    assert kinds(table.do("amend dice=2,3")) == ["karma"]
    assert table.do("choose Ogre spend").table["contest"] == "tie"


def test_a_roll_that_closes_after_its_challenge_is_over_adds_nothing(table):
    table.play("set Mara karma=9", "challenge Vault need=1 limit=1")
    table.play(
        f"roll Mara Thief challenge=Vault {MISS}", "roll Ogre other challenge=Vault dice=0,1"
    )
    vault = table.do("choose Mara keep").table["challenges"]["Vault"]
    assert (vault["state"], vault["failures"]) == ("won", 0)


def test_magic_points_move_with_their_maximum_and_stop_at_none(table):
    table.do("set Mara mp=1")
    assert table.do("set Mara Fire=Ma").characters["Mara"]["mp"] == 4
    assert table.do("set Mara Fire=No").characters["Mara"]["mp"] == 0


def test_a_copied_sheet_is_still_past_the_creation_rules(table):
    game = load_game("five-by-five")
    table.play("award 8", "advance Mara Thief")
    sheet = game.sheet(View(game, table.state, THE_GM).play, table.state.characters["Mara"])
    table.do([Line("add", ("Twin",), sheet)])
    assert table.do("check Twin").problems == []


def test_a_misspelt_field_is_not_taken_for_a_trait_with_a_bad_rank(table):
    assert 'Did you mean "max_wounds"?' in table.refused("set Mara max_wonds=3").message
    assert "Legendary" in table.refused("set Mara Cook=3").message
