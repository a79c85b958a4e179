"""The exact odds, against counting every throw with the rule written out again."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablehand.games import load_game
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View

SIDES = st.sampled_from([4, 6, 8, 10, 12])
ADVANTAGE = st.sampled_from([-1, 0, 1])
WORDS = {-1: "dis=yes", 0: "", 1: "adv=yes"}


@pytest.fixture
def table(sit):
    return sit("pentra", "add Ada", "add Bo", "add Orc npc=yes", "weapon Ada Axe")


def throws(sides, advantage, support):
    """What the dice and the attribute's bonus come to, and whether they earn Edge."""
    d6 = range(1, 7)
    for own, extra, aid in product(
        range(1, sides + 1), d6 if advantage else [0], d6 if support else [0]
    ):
        yield own + 12 - sides + advantage * extra + aid, own in (1, sides) or extra in (1, 6)


def mean(values):
    values = list(values)
    return Fraction(sum(values), len(values))


@settings(max_examples=60)
@given(SIDES, st.integers(0, 6), st.integers(-6, 6), ADVANTAGE, st.booleans())
def test_a_checks_odds_match_counting_every_throw(table, sides, rank, mod, advantage, support):
    table.do(f"set Ada Might=d{sides} Athletics={rank}")
    options = f"mod={mod} {WORDS[advantage]} {'support=Bo' * support}"
    every = list(throws(sides, advantage, support))
    assert table.do(f"odds roll Ada Athletics {options}").odds == {
        "success": mean(total + rank + mod >= 12 for total, _ in every),
        "failure": mean(total + rank + mod < 12 for total, _ in every),
        "edge": mean(edge for _, edge in every),
    }


@settings(max_examples=80)
@given(
    sides=SIDES,
    advantage=ADVANTAGE,
    base=st.integers(0, 3),
    step=st.sampled_from(["odd", "even", "every"]),
    heavy=st.booleans(),
    evasion=st.integers(4, 13),
    armor=st.integers(0, 3),
    armor_die=SIDES,
    health=st.integers(1, 9),
)
def test_an_attacks_odds_match_counting_every_throw(
    table, sides, advantage, base, step, heavy, evasion, armor, armor_die, health
):
    table.play(
        f"set Ada Might=d{sides} Melee_Weapons=2",
        f"weapon Ada Axe wounds={base} step={step} heavy={heavy}",
        f"set Orc evasion={evasion} armor={armor} armor_die=d{armor_die} health={health}",
    )
    counts = {"odd": [1], "even": [0], "every": [0, 1]}[step]
    totals = [total + 2 for total, _ in throws(sides, advantage, False)]
    dealt = [
        (base + sum(n % 2 in counts for n in range(evasion + 1, total + 1))) * (1 + heavy)
        if total >= evasion
        else 0
        for total in totals
    ]
    taken = [max(0, wounds - armor) for wounds in dealt]
    worn = [
        armor > 0 and lost < health and face <= wounds
        for wounds, lost in zip(dealt, taken, strict=True)
        for face in range(1, armor_die + 1)
    ]
    assert table.do(f"odds attack Ada Orc {WORDS[advantage]}").odds == {
        "hit": mean(total >= evasion for total in totals),
        "miss": mean(total < evasion for total in totals),
        "wounded": mean(lost > 0 for lost in taken),
        "down": mean(lost >= health for lost in taken),
        "armor_worn": mean(worn),
        "mean_taken": mean(taken),
    }


def test_an_earlier_hits_armor_check_is_no_part_of_this_ones_odds(table):
    table.do("set Orc armor=3")
    before = table.do("odds attack Ada Orc").odds
    table.do("attack Bo Orc dice=9")
    assert table.do("odds attack Ada Orc").odds == before


def test_the_odds_refuse_what_the_command_would(table):
    table.play("set Ada edge=1 resource=empty")
    assert table.refused("odds roll Ada Might edge=yes").code == "cannot_afford"
    assert table.refused("odds use Ada Resource").code == "cannot_afford"
    assert table.refused("odds attack Ada Orc range=far").code == "against_rules"
    assert table.refused("odds stabilize Ada Bo").code == "bad_value"


def test_a_choice_that_rolls_nothing_has_no_outcomes(table):
    table.do("hurt Ada 12")
    assert table.do("odds choose Ada collapse").odds == {}


def test_the_grid_of_attribute_against_skill_follows_the_target_number(table):
    game = load_game("pentra")
    table.do("rule tn=9")
    grid = next(iter(game.odds_grids(View(game, table.state, THE_GM).play)))
    assert dict(grid.rows)["d12+0"][0] == 4 / 12
    assert dict(grid.rows)["d8+4"][3] == 7 / 8
