"""The forms that people bring from other rollers: the best of several, `x`, and the raise step."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablehand import Refusal, odds, roll
from tests.notation.expressions import picks


@pytest.mark.parametrize(
    "typed", ["{1d8!,1d6!}kh", "max(1d8!, 1d6!)", "{1d8x, 1d6x}kh1", "MAX(d8!!,d6X)", "{d8!,d6!}k"]
)
def test_a_wild_die_by_any_spelling(typed):
    assert roll(typed, dice=[3, 8])[:2] == ("{d8!,d6!}kh", 8)
    assert odds(typed, at_least=4).at_least == Fraction(13, 16)
    assert odds(typed).mean == pytest.approx(odds("s8").mean, rel=1e-10)


@given(picks, st.integers(-3, 9))
def test_the_odds_equal_icepools(expression, target):
    text, die = expression
    found = odds(text, target)
    assert found.min == die.min_outcome()
    assert found.max in (None, die.max_outcome())
    assert found.mean == pytest.approx(float(die.mean()), rel=1e-9)
    assert found.at_least == pytest.approx(die.probability(">=", target), abs=1e-13)
    assert odds(found.reading, target) == found


def test_the_working_shows_what_was_dropped():
    rolled = roll("min(d6+1, d8[cold], 5)[x] + 1", dice=[3, 2])
    assert rolled.text == "{d6 (3) + 1 = 4 dropped, d8 (2) [cold], 5 dropped}kl [x] + 1 = 3"


def test_a_ceiling_holds_an_exploding_die():
    assert odds("min(d4!,6)", at_least=6)[1:] == (1, 6, 2.9375, 6, Fraction(3, 16))


@pytest.mark.parametrize(
    ("typed", "reading", "raises"),
    [
        ("s8r5", "s8r5", 2),
        ("s8t6r5", "s8t6r5", 1),
        ("s8r2t6", "s8t6r2", 4),
        ("s8+1t6r3", "s8t6r3+1", 3),
        ("1+s8r1+0d4", "1+s8r1+0d4", 12),
    ],
)
def test_a_raise_step(typed, reading, raises):
    rolled = roll(typed, dice=[15, 2])
    assert (rolled.reading, rolled.raises) == (reading, raises)


@pytest.mark.parametrize(
    ("typed", "code", "advice"),
    [
        ("{d8,d6}", "syntax", "}kh"),
        ("{d8,d6,d4}kh2", "syntax", "}kh"),
        ("{d8,d6", "syntax", "never closed"),
        ("max(d8,)", "syntax", "something between"),
        ("max(3s8,d6)", "syntax", "separate results"),
        ("d6x2", "syntax", "Use * to multiply"),
        ("d6x>4", "syntax", "top face"),
        ("s8+d6r1", "syntax", "ro1"),
        ("s8r5r6", "syntax", "one raise step"),
        ("s8r0", "bad_value", "at least 1"),
        ("max(-d6!,1)", "bad_value", "negated"),
        ("min(-9,6/(d3-2))", "bad_value", "divide by zero"),
        ("max(" * 51 + "1" + ")" * 51, "too_large", "50 deep"),
    ],
)
def test_a_refusal_says_what_to_type(typed, code, advice):
    with pytest.raises(Refusal) as refused:
        odds(typed)
    assert (refused.value.code, advice in refused.value.message) == (code, True)
