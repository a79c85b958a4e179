import pickle
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tablehand import Refusal, odds, roll
from tablehand.notation import chances, chart
from tablehand.notation.reader import read
from tablehand.notation.roller import Roller
from tests.notation.expressions import explosive, few_dice, steady


def test_a_wild_cards_d8_succeeds_thirteen_times_in_sixteen():
    found = odds("s8")
    assert (found.min, found.max, found.target, found.at_least) == (1, None, 4, Fraction(13, 16))
    assert found.mean == pytest.approx(6.47864776, abs=1e-8)


def test_at_least_outranks_the_target_and_with_neither_there_is_no_chance():
    assert odds("d6t6").at_least == Fraction(1, 6)
    assert odds("d6t6", at_least=0).at_least == 1
    assert odds("d6", at_least=7).at_least == 0
    assert odds("d6").at_least is None


def test_the_odds_of_several_trait_dice_are_those_of_the_best():
    assert odds("3e6+1").at_least == 1 - Fraction(2, 6) ** 3
    assert odds("3s8").at_least == 1 - Fraction(3, 8) ** 3 * Fraction(3, 6)


@given(sides=st.integers(2, 30), target=st.integers(1, 3000))
def test_explosions_are_never_cut_off(sides, target):
    explosions, rest = divmod(target - 1, sides)
    assert odds(f"d{sides}!", target).at_least == Fraction(sides - rest, sides ** (explosions + 1))


def test_a_tiny_mean_still_has_nine_digits():
    exact = sum(odds("d6!", hundreds).at_least for hundreds in (100, 200, 300))
    assert odds("d6!/100").mean == pytest.approx(float(exact), rel=1e-10, abs=0)


@settings(max_examples=300)
@given(steady, st.data())
def test_the_odds_equal_icepools(expression, data):
    text, die = expression
    low, high = die.min_outcome(), die.max_outcome()
    target = data.draw(st.integers(low - 1, high + 1))
    found = odds(text, target)
    assert (found.min, found.max, found.mean) == (low, high, float(die.mean()))
    assert found.at_least == die.probability(">=", target)


@settings(max_examples=150)
@given(explosive, st.integers(-3, 9))
def test_the_odds_of_exploding_dice_equal_icepools(expression, target):
    text, die = expression
    found = odds(text, target)
    assert found.min == die.min_outcome()
    assert found.mean == pytest.approx(float(die.mean()), rel=1e-9)
    assert found.at_least == pytest.approx(die.probability(">=", target), abs=1e-13)


def every_roll(text):
    """Each total's chance, from rolling the expression once with every sequence of faces."""
    expression, found, waiting = read(text), Counter(), [((), Fraction(1))]
    while waiting:
        script, chance = waiting.pop()
        faces = list(script)

        def source(die, number, faces=faces):
            if len(faces) < number:
                raise LookupError(die)
            return [faces.pop(0) for _ in range(number)]

        try:
            found[Roller(source).roll(expression).total] += chance
        except LookupError as wanted:
            [die] = wanted.args
            waiting += [((*script, die.lowest + n), chance / die.sides) for n in range(die.sides)]
        assume(len(script) <= 4)
    return found


@given(few_dice)
def test_the_odds_equal_rolling_every_throw(expression):
    counted = every_roll(expression[0])
    totals = sorted(counted)
    expected = [sum(counted[total] for total in totals[at:]) for at in range(len(totals))]
    assert chances(expression[0], totals) == expected


@pytest.mark.parametrize("text", ["3d6!kh2", "2s4+1", "4d6rr<3dl1", "2d6!kl1*d2", "4dFro", "5x5"])
def test_rolled_totals_come_up_as_often_as_the_odds_say(text):
    target, rolls = round(odds(text).mean), 4000
    chance = float(odds(text, target).at_least)
    hits = sum(roll(text, seed=seed).total >= target for seed in range(rolls))
    assert hits / rolls == pytest.approx(chance, abs=4 * (chance * (1 - chance) / rolls) ** 0.5)


@pytest.mark.parametrize(
    "text",
    [
        *("d6!-d6!", "-d6!", "4-s8", "12/d6!", "d6!*dF", "(d6-2)*e6", "(d6!-3)*d6!", "d6!/-2"),
        *("6/(d6-1)", "6/(d6-3)", "(6/(d6-3))*0"),
    ],
)
def test_what_cannot_be_counted_exactly_is_refused_but_still_rolls(text):
    with pytest.raises(Refusal) as refused:
        odds(text)
    assert refused.value.code == "bad_value"
    assert roll(text, seed=0).reading


def test_a_divisor_on_both_sides_of_zero_is_counted_if_it_is_never_zero():
    found = odds("12/(4*d2-6)", 0)
    assert (found.min, found.max, found.at_least) == (-6, 6, Fraction(1, 2))


@pytest.mark.parametrize(
    ("text", "target"),
    [("1000d6", 3500), ("100d100", 5050), ("50d20kh10", 180), ("20d12!", 500), ("10d10!kh5", 60)],
)
def test_large_pools_are_answered(text, target):
    assert 0 < odds(text, target).at_least < 1


@pytest.mark.parametrize(
    ("text", "target"),
    [
        *(("10000d6", 35000), ("d10!", 40_000), ("d6!", 10**15), ("d6", 10**15 + 1)),
        *(("10000d1000000", 10**9), ("d1000000*d1000000", 10**11), ("5000d1000kh2500", None)),
        pytest.param("d6!" + f"/{10**15}" * 50, 1, id="a target past any float"),
        pytest.param("d2!/3" + f"*{10**15}" * 50, None, id="a mean past any float"),
    ],
)
def test_too_much_work_or_too_long_a_fraction_is_refused(text, target):
    with pytest.raises(Refusal) as refused:
        odds(text, target)
    assert refused.value.code == "too_large"


def test_a_fraction_may_have_four_thousand_digits():
    assert odds("d10!", 39_991).at_least == Fraction(1, 10**3999)


def test_the_longest_and_deepest_expressions_fit_the_stack():
    assert odds("+".join("1" * 500), 500).at_least == 1
    assert odds("d6" + "/1" * 499, 6).at_least == Fraction(1, 6)
    assert odds("-(1+1*" * 50 + "d6" + ")" * 50, 6).at_least == Fraction(1, 6)


def test_a_chart_has_a_bar_for_each_total_and_lumps_the_tail():
    assert chart("2d2").bars == (("2", 0.25, 1), ("3", 0.5, 0.75), ("4", 0.25, 0.25))
    assert chart("d4!").bars[-1] == ("13 or more", 1 / 64, 1 / 64)
    assert pickle.loads(pickle.dumps(chart("s8"))) == chart("s8")


@given(
    (steady | explosive).map(lambda expression: expression[0])
    | st.sampled_from(["1000d6", "d%", "d100!", "d%*7", "20d12!", "d6!*d6!", "d6!/100", "9d50kh1"])
)
def test_a_charts_bars_hold_every_total_once(text):
    bars = chart(text).bars
    assert len(bars) <= 40
    assert sum(bar.chance for bar in bars) == pytest.approx(1)
    firsts = [int(bar.label.split()[0]) for bar in bars[1:]]
    assert [bar.at_least for bar in bars] == [1, *map(float, chances(text, firsts))]
