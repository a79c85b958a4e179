from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablehand import Refusal, odds, roll
from tests.notation.expressions import explosive, steady


@pytest.mark.parametrize(
    ("text", "dice", "total"),
    [
        ("3d6+2", [3, 5, 6], 16),
        ("0d6", [], 0),
        ("d% + 2dF", [100, -1, 0], 99),
        ("2+3*4-(1−2)", [], 15),
        ("-7/2", [], -4),
        ("7/2*2", [], 6),
        ("4d6k3", [1, 4, 2, 6], 12),
        ("4d6kl", [3, 4, 2, 6], 2),
        ("4d6dh3", [3, 4, 2, 6], 2),
        ("2d6kh9 + 2d6dl9", [3, 4, 5, 6], 7),
        ("2d6!kh1", [5, 8], 8),
        ("2d6ro", [1, 4, 1], 5),
        ("2d6rr<3", [2, 1, 2, 6, 3], 9),
        ("d6ro-1", [1, 4], 3),
        ("3d6ro>=5kl2", [5, 3, 6, 1, 6], 4),
        ("3d6mi2ma5", [1, 3, 6], 10),
        ("5x5", [4, 5], 20),
        ("5x5+5x5", [6, 5, 3, 0], 0),
        ("5×5", [], 25),
        ("s8", [3, 8], 8),
        ("s8w10+e4", [3, 6, 5], 11),
    ],
)
def test_real_dice_are_added_up_from_left_to_right(text, dice, total):
    assert roll(text, dice).total == total


def test_the_text_shows_every_die_with_labels_and_the_comment():
    rolled = roll("3d6!kh2[Fire #1] + d4ro1 t8 # Sneak [attack]", [14, 1, 3, 1, 2])
    assert rolled.text == (
        "3d6!kh2 (6+6+2, 1 dropped, 3) [Fire #1] + d4ro1 (1→2) = 19 "
        "against 8: success with 2 raises # Sneak [attack]"
    )


def test_the_wild_die_may_replace_one_of_several_trait_dice():
    rolled = roll("3s8+1", [2, 11, 5, 4])
    assert (rolled.total, rolled.totals) == (12, (12, 6, 5))
    assert roll("3e6-1t6", [2, 7, 5]).totals == (6, 4, 1)


@pytest.mark.parametrize(
    ("text", "dice", "success", "raises"),
    [
        ("e8", [3], False, 0),
        ("e8", [7], True, 0),
        ("s8t6+2", [2, 8], True, 1),
        ("s8", [1, 1], False, 0),
        ("2d6!+1t6", [9, 4], True, 2),
        ("d20", [20], None, None),
    ],
)
def test_a_target_gives_success_and_a_raise_for_each_four_over(text, dice, success, raises):
    rolled = roll(text, dice)
    assert (rolled.success, rolled.raises) == (success, raises)


def test_a_seed_repeats_its_roll():
    assert roll("20d20", seed=7) == roll("20d20", seed=7) != roll("20d20", seed=8)


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("1D20 × 2", "d20*2"),
        ("2d20K", "2d20kh1"),
        ("4 d f [luck] – 01 # why", "4dF-1"),
        ("2d6!!", "2d6!"),
        ("d6ro=1+d6rr", "d6ro1+d6rr1"),
        ("dFrr", "dFrr<0"),
        ("d6ma5mi2", "d6min2max5"),
        ("1S8W6 + 2 T6", "s8t6+2"),
        ("2d6!t6+1", "2d6!+1t6"),
    ],
)
def test_the_reading_is_canonical(text, reading):
    assert roll(text).reading == reading


@given(steady | explosive)
def test_a_reading_reads_back_as_itself(expression):
    rolled = roll(expression[0], seed=1)
    assert roll(rolled.reading, seed=1) == rolled


def refusal(text, dice=None):
    with pytest.raises(Refusal) as refused:
        roll(text, dice)
    return refused.value


@pytest.mark.parametrize(
    ("text", "suggested"),
    [
        ("d6r1", ["ro1", "rr1"]),
        ("5d10>=8", ["t8", "--at-least"]),
        ("d10!>=9", ["d10!"]),
        ("4d6e6", ["4d6!"]),
        ("d6//2", ["/", "#"]),
        ("3x2d6", ["*"]),
        ("4d6d1", ["dl1"]),
    ],
)
def test_what_other_rollers_read_in_conflicting_ways_is_refused_with_advice(text, suggested):
    refused = refusal(text)
    assert refused.code == "syntax"
    assert all(words in refused.message for words in suggested)


@pytest.mark.parametrize(
    "text",
    [
        *("", "# why", "d", "1 0", "d1 0", "2(3)", "(d6", "d6)", "()", "d6+", "1.5", "d٦", "d6\0"),
        *("d6!ro1", "d6min2!", "d6min2min3", "4d6kh3!", "4d6kh3dl1", "d6ro<", "d6[a", "[a]d6"),
        *("s8!", "s8kh1", "e6w6", "3s8*2", "3s8+d6", "1+3e6", "-3s8", "(3s8)", "s8t4t6", "2t4+d6"),
        *("5x50", "15x5", "5x5d6"),
    ],
)
def test_anything_else_is_a_syntax_error(text):
    assert refusal(text).code == "syntax"


@pytest.mark.parametrize(
    "text", ["d0", "d1!", "s1", "s8w1", "0e6", "dF!", "d6rr<7", "d6min5max2", "1/0", "1/(d1-1)"]
)
def test_dice_that_cannot_be_rolled_are_a_bad_value(text):
    assert refusal(text).code == "bad_value"


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        *(("2d6", [3]), ("d6", [3, 3]), ("7", [1]), ("d6", [7]), ("d6", [0]), ("d6", [2.5])),
        *(("dF", [2]), ("d8!", [8]), ("s8", [3, 12]), ("d6rr1", [1, 1]), ("5x5", [7, 1])),
    ],
)
def test_dice_that_could_not_have_fallen_are_refused(text, dice):
    assert refusal(text, dice).code == "bad_dice"


@pytest.mark.parametrize(
    ("within", "past"),
    [
        ("d6" + " " * 998, "d6" + " " * 999),
        ("-" * 999 + "1", "-" * 1000 + "1"),
        ("(" * 50 + "1" + ")" * 50, "(" * 51 + "1" + ")" * 51),
        ("5000d6+5000d6", "5000d6+5000s6"),
        ("10000d10rr<10", "10000d101rr<101"),
        ("d1000000", "d1000001"),
        (f"{10**15}", f"{10**15 + 1}"),
        (f"-d10*{10**14}", f"-d11*{10**14}"),
    ],
    ids=lambda text: text[:16],
)
def test_each_limit_is_where_the_manual_says(within, past):
    assert roll(within).reading
    assert refusal(past).code == "too_large"


def test_a_typed_total_holds_at_most_a_thousand_explosions():
    assert roll("d6!", [6005]).total == 6005
    assert refusal("d6!", [6007]).code == refusal("d6!", [60_000]).code == "too_large"


PIECES = [*"0123456789dddseewtkhlx!%fF+-*/()<>=[]# −×.\0é", "ro", "rr", "min", "ma", "5x5", "d6"]


@st.composite
def mutated(draw):
    text = draw(st.sampled_from(["4d6kh3+2", "3s8w10t6-1", "(2d6![a]+d4ro<2)*2/d3 # b", "4dFmi0"]))
    for _ in range(draw(st.integers(1, 3))):
        at, cut = draw(st.integers(0, len(text))), draw(st.integers(0, 2))
        text = text[:at] + draw(st.sampled_from(["", *PIECES])) + text[at + cut :]
    return text


@settings(max_examples=1500)
@given(mutated() | st.lists(st.sampled_from(PIECES), max_size=7).map("".join) | st.text())
def test_any_text_is_rolled_or_refused_with_a_documented_code(text):
    try:
        rolled = roll(text, seed=1)
    except Refusal as refused:
        assert refused.code in ("syntax", "bad_value", "too_large")
        return
    assert roll(rolled.reading, seed=1).total == rolled.total
    with suppress(Refusal):
        found = odds(text, 9)
        assert found.min <= rolled.total <= (rolled.total if found.max is None else found.max)
