"""What is on a simulated character's sheet changes how the fight comes out."""

from functools import cache
from random import Random

import pytest

from tablehand.core.drivers.simulation import fight, tactics_for
from tablehand.games import load_game
from tablehand.table.history.acts import state_after
from tablehand.table.language.lines import read_line
from tablehand.table.simulator.lineup import lineup_of

PARTY = (
    "add Ash Fighting=d8 Strength=d8 Vigor=d8 Spirit=d6",
    "add Bo Fighting=d8 Strength=d8 Vigor=d8 Spirit=d6",
    "weapon Ash,Bo Sword damage=Str+d8",
    "add Cy Fighting=d4 Faith=d10 Spirit=d8 Vigor=d6 max_pp=15 pp=15",
    "weapon Cy Staff damage=Str+d4",
)
OGRE = (
    "add Ogre npc=yes wild=yes Fighting=d10 Strength=d12 Vigor=d10 Spirit=d6 armor=1",
    "weapon Ogre Club damage=Str+d8",
    "add Orc npc=yes count=2 Fighting=d8 Strength=d8 Vigor=d8",
    "weapon Orc Axe damage=Str+d8",
)


@cache
def win_rate(*lines, fights=300):
    game = load_game("savage")
    state = state_after(game, game.empty(), map(read_line, (*PARTY, *OGRE, *lines)))
    tactics = tactics_for(game, state)
    return sum(fight(tactics, Random(n)).result == "won" for n in range(fights)) / fights


@pytest.mark.parametrize(
    "lines",
    [
        ("power Cy Healing",),
        ("power Cy Protection", "power Cy Deflection"),
        ("power Cy Entangle",),
        ("power Cy Bolt",),
        ("weapon Ash,Bo Maul damage=Str+d12+2",),
        ('set Ash,Bo edges="Improved Frenzy,Counterattack"',),
    ],
    ids=lambda lines: lines[0],
)
def test_it_helps_the_party(lines):
    assert win_rate(*lines) > win_rate() + 0.05


@pytest.mark.parametrize(
    "ability", ["Fear (-4)", "Breath weapon", "Tentacles (4)", "Regeneration (Fast)"]
)
def test_it_helps_a_monster(ability):
    even = "power Cy Bolt", "set Ogre Athletics=d12"
    assert win_rate(*even, f'set Ogre edges="{ability}"') < win_rate(*even) - 0.03


def test_a_master_takes_several_actions_against_the_unskilled(sit):
    table = sit("savage", "add Ash Fighting=d12+2 Strength=d12", "add Rat npc=yes count=3")
    tactics = tactics_for(table.live.game, table.play("weapon Ash Axe damage=Str+d12+9").state)
    assert min(fight(tactics, Random(n)).rounds for n in range(10)) == 1


def test_claws_that_are_fought_with_are_not_reported_as_unused(sit):
    table = sit("savage", "add Cat Fighting=d8 edges=Claws,Burrowing", *OGRE)
    [cat] = lineup_of(table.live.game, table.state).party
    assert cat.unused == ("Burrowing",)


def test_the_report_names_what_went_unused(sit):
    extras = "power Cy Healing", "power Cy Illusion", "weapon Cy Twig damage=1"
    table = sit("savage", *PARTY, *OGRE, *extras, 'set Cy edges="Marksman,Block,Bell-Deaf"')
    unused = {one.name: one.unused for one in lineup_of(table.live.game, table.state).party}
    assert unused == {"Ash": (), "Bo": (), "Cy": ("Twig", "Illusion", "Marksman", "Bell-Deaf")}
