"""Simulated fights follow the stated policy."""

from random import Random

from tablehand.core.drivers.simulation import fight, tactics_for
from tablehand.games import load_game


def fights(table, count=200):
    random = Random(1)
    return [fight(tactics_for(load_game("pentra"), table.state), random) for _ in range(count)]


def test_a_hero_uses_their_best_weapon_and_buys_advantage(sit):
    table = sit("pentra", "add Ada Might=d4 Melee_Weapons=2", "add Orc npc=yes health=20")
    table.play("weapon Ada Spoon wounds=0", "weapon Ada Maul wounds=20")
    assert {(f.result, f.rounds, f.spent["Ada", "Edge"]) for f in fights(table)} == {("won", 1, 2)}


def test_an_initiative_of_seven_gives_a_second_attack(sit):
    table = sit("pentra", "add Ada Might=d4 initiative=d8", "add Orc npc=yes health=1 count=2")
    table.do("start dice=7,2,2")
    assert {f.rounds for f in fights(table)} == {1}
    table.do("amend dice=6,2,2")
    assert min(f.rounds for f in fights(table)) == 2


def test_those_who_lay_dying_check_their_death_die_when_the_fight_is_over(sit):
    table = sit("pentra", "add Ada Might=d4", "add Bo state=dying health=0 down=12")
    table.play("add Orc npc=yes health=1", "start dice=5,3,2")
    assert {(f.result, f.dead) for f in fights(table)} == {("won", frozenset({"Bo"}))}
