"""The fast readings against plain enumeration, and whole commands against icepool and play."""

from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablehand.core.chance.dice import Die, Throw
from tablehand.games.savage.model.dice import trait_dice
from tablehand.games.savage.rolls.readings import Summed, TraitDice

SIDES = st.sampled_from([4, 6, 8, 10, 12])


class Banded(TraitDice, frozen=True):
    given: list[list[int]]

    def cuts(self):
        return self.given


class Added(Summed, frozen=True):
    given: list[int]

    def cuts(self):
        return self.given


def chances(throw, readings):
    throws, whole = readings
    found = {}
    for faces, weight in throws:
        found[throw.read(faces)] = found.get(throw.read(faces), 0) + Fraction(weight, whole)
    return {reading: chance for reading, chance in found.items() if chance}


def cuts(most):
    return st.lists(st.integers(-2, most), min_size=1, max_size=3, unique=True).map(sorted)


@settings(max_examples=60)
@given(SIDES, st.booleans(), st.lists(cuts(9), min_size=1, max_size=3))
def test_trait_dice_read_as_plain_enumeration_has_them(sides, wild, each):
    throw = Banded(trait_dice(sides // 2 - 2, len(each), 6 if wild else 0), wild, each)
    assert chances(throw, throw.readings()) == chances(throw, Throw.readings(throw))


@settings(max_examples=60)
@given(st.lists(SIDES, min_size=1, max_size=3), st.booleans(), cuts(18))
def test_damage_dice_read_as_plain_enumeration_has_them(sides, explodes, totals):
    throw = Added(tuple(Die(size, explodes) for size in sides), totals)
    assert chances(throw, throw.readings()) == chances(throw, Throw.readings(throw))


def acing(sides):
    return icepool.d(sides).explode(depth=40 // sides)


@settings(max_examples=25)
@given(SIDES, SIDES, SIDES, st.integers(0, 3), st.integers(-3, 6), *[st.booleans()] * 5)
def test_an_attack_has_the_odds_that_icepool_gives(
    sit, fighting, strength, vigor, wounds, mod, steel, shaken, hardy, cap, wild
):
    table = sit(
        "savage",
        f"rule wound_cap={cap}",
        f"add Mara Fighting=d{fighting} Strength=d{strength} wounds={wounds} "
        f'edges="{"Nerves of Steel" * steel}"',
        "weapon Mara Sword damage=Str+d6",
        f"add Boss npc=yes wild=yes Fighting=d6 Vigor=d{vigor} shaken={shaken} "
        f"edges={'Hardy' * hardy}",
    )
    bonus = mod + 2 * wild - max(0, wounds - steel)
    over = icepool.map(
        lambda own, extra: -1 if own == extra == 1 else max(own, extra) + bonus - 5,
        acing(fighting),
        acing(6),
    )
    raised, hit = over.probability(">=", 4), over.probability(">=", 0)
    plain = acing(strength) + acing(6) + 2 * wild - (2 + vigor // 2)
    shakes, wounds_once, fells = (
        (hit - raised) * plain.probability(">=", n)
        + raised * (plain + acing(6)).probability(">=", n)
        for n in (0, 4, 16)
    )
    hurts = shakes if shaken and not hardy else wounds_once
    odds = table.do(f"odds attack Mara Boss mod={mod} wild={wild}").odds
    assert (odds["hit"], odds["raise"]) == (hit, raised)
    assert (odds["wounded"], odds["incapacitated"]) == (hurts - fells, fells)
    assert odds["shaken"] == (0 if shaken else shakes - hurts)


@settings(max_examples=6)
@given(SIDES, SIDES, st.integers(-6, 6), st.integers(0, 4))
def test_an_opposed_roll_is_won_as_often_as_icepool_has_it(sit, own, other, mod, plus):
    def total(sides, bonus):
        dice = [icepool.d(size).explode(depth=14) for size in (sides, 6)]
        return icepool.map(lambda a, b: -99 if a == b == 1 else max(a, b) + bonus, *dice)

    other = 12 if plus else other
    table = sit(
        "savage",
        f"add Mara Athletics=d{own}",
        f"add Hawk npc=yes wild=yes Athletics=d{other}{f'+{plus}' if plus else ''}",
    )
    wins = icepool.map(lambda a, b: a >= 4 and a > b, total(own, mod), total(other, plus))
    win = table.do(f"odds roll Mara Athletics vs=Hawk mod={mod}").odds["win"]
    assert abs(win - wins.mean()) < Fraction(1, 1_000_000)


def test_frenzy_hits_unless_all_three_dice_miss(sit):
    table = sit("savage", "add Mara Fighting=d8 edges=Frenzy", "add Orc npc=yes Fighting=d6")
    # Against Parry 5, the Wild Die and one d8 showing 1 spoil a hit by the other d8.
    spoiled = 2 * Fraction(1, 8) * Fraction(1, 6) * Fraction(1, 2)
    odds = table.do("odds attack Mara Orc frenzy=yes").odds
    assert odds["hit"] == 1 - Fraction(1, 2) ** 2 * Fraction(2, 3) - spoiled


@pytest.mark.parametrize("option", ["sweep=yes", "area=yes", "frenzy=yes"])
def test_the_four_fates_of_the_first_target_sum_to_one(sit, option):
    table = sit("savage", "add Mara Fighting=d8 edges=Sweep,Frenzy", "add Orc npc=yes count=2")
    odds = table.do(f"odds attack Mara Orc {option}").odds
    assert sum(odds[fate] for fate in ("unharmed", "shaken", "wounded", "incapacitated")) == 1
    assert 0 < odds["incapacitated"] < odds["hit"]


def test_a_shorted_failure_counts_as_critical_in_the_odds(sit):
    table = sit("savage", "add Wiz Faith=d8 pp=5", packs=["house"])
    odds = table.do("odds cast Wiz Light cost=2 short=1").odds
    assert odds["crit"] == odds["failure"] == Fraction(1, 3)


def test_odds_too_deep_to_count_are_refused(sit):
    assert sit("savage", "add Mara").refused("odds roll Mara Notice tn=999999").code == "too_large"
