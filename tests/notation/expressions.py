"""Random expressions, each with the same dice built from icepool's parts."""

from math import log2
from operator import add, eq, floordiv, ge, gt, le, lt, mul, sub

import icepool
from hypothesis import strategies as st

DEPTH = 48
"""icepool stops exploding at a chance of about 2^-DEPTH, which nine digits do not show."""

TESTS = {"": eq, "=": eq, "<": lt, "<=": le, ">": gt, ">=": ge}
OPERATIONS = {"+": add, "-": sub, "*": mul, "/": floordiv}


def exploding(sides):
    return icepool.d(sides).explode(depth=int(DEPTH / log2(sides)))


@st.composite
def steady_dice(draw):
    sides = draw(st.sampled_from([1, 2, 3, 4, 6, "F"]))
    die = icepool.Die([-1, 0, 1]) if sides == "F" else icepool.d(sides)
    kind = draw(st.sampled_from(["", "ro", "rr", "min", "max", "both"]))
    test, face = draw(st.sampled_from(list(TESTS))), draw(st.integers(0, 7))
    matches = [outcome for outcome in die.outcomes() if TESTS[test](outcome, face)]
    if kind == "ro":
        return f"d{sides}ro{test}{face}", die.map(lambda n: die if n in matches else n)
    if kind == "rr" and len(matches) < len(die):
        return f"d{sides}rr{test}{face}", die.reroll(matches, depth="inf")
    if kind == "min":
        return f"d{sides}min{face}", die.map(lambda n: max(n, face))
    if kind == "max":
        return f"d{sides}max{face}", die.map(lambda n: min(n, face))
    if kind == "both":
        return f"d{sides}ma{face + 2}mi{face}", die.map(lambda n: min(max(n, face), face + 2))
    return f"d{sides}", die


@st.composite
def pools(draw, dice, most):
    (text, die), number = draw(dice), draw(st.integers(0, most))
    keep, named = draw(st.sampled_from(["", "kh", "kl", "dh", "dl"])), draw(st.integers(0, most))
    kept = min(named, number) if keep[:1] == "k" else max(number - named, 0) if keep else number
    if kept == 0:
        total = icepool.Die([0])
    else:
        total = (die.lowest if keep in ("kl", "dh") else die.highest)(number, kept)
    return f"{number}{text}{keep}{named if keep else ''}", total


@st.composite
def traits(draw):
    sides, wild = draw(st.sampled_from([4, 6, 12])), draw(st.sampled_from([None, 6, 10]))
    if wild is None:
        return f"e{sides}", exploding(sides)
    return f"s{sides}w{wild}", icepool.highest(exploding(sides), exploding(wild))


def joined(left, operators, right):
    def join(parts):
        (a, first), operator, (b, second) = parts
        return f"({a}{operator}{b})", OPERATIONS[operator](first, second)

    def defined(parts):
        return parts[1] != "/" or 0 not in parts[2][1].outcomes()

    return st.tuples(left, st.sampled_from(operators), right).filter(defined).map(join)


def _steady(most, leaves):
    numbers = st.integers(0, 9).map(lambda n: (str(n), icepool.Die([n])))
    five = st.just(("5x5", (icepool.d6 - 1) * (icepool.d6 - 1)))
    pool = pools(steady_dice(), most)
    return st.recursive(
        st.one_of(pool, pool, numbers, five),
        lambda inner: joined(inner, "+-*/", inner) | inner.map(lambda e: (f"-{e[0]}", -e[1])),
        max_leaves=leaves,
    )


steady = _steady(5, 4)
few_dice = _steady(2, 2)

_small = _steady(2, 1)
_positive = _small.filter(lambda e: e[1].min_outcome() > 0)
_not_negative = _small.filter(lambda e: e[1].min_outcome() >= 0)
_exploding_dice = st.sampled_from([2, 3, 6]).map(lambda sides: (f"d{sides}!", exploding(sides)))
_open = pools(_exploding_dice, 3) | traits()
_shifted = _open | joined(_open, "+-", _small) | joined(_open, "+", _open)
_scaled = (
    joined(_shifted, "/", _positive)
    | joined(_shifted, "*", _not_negative)
    | joined(_not_negative, "*", _shifted)
    | joined(_open, "*", _open)
)
explosive = _shifted | _scaled | joined(_scaled, "+-", _small)


def picked(*options):
    def pick(parts):
        spelling, *chosen = parts
        texts, dice = zip(*chosen, strict=True)
        best = icepool.lowest if "kl" in spelling or "min" in spelling else icepool.highest
        return spelling % ",".join(texts), best(*dice)

    spellings = st.sampled_from(["{%s}kh", "{%s}kl", "max(%s)", "min(%s)"])
    return st.tuples(spellings, *options).map(pick)


_picked = picked(_shifted, _shifted) | picked(_small, _open, _shifted) | picked(few_dice, few_dice)
picks = _picked | joined(_picked, "+", _open) | picked(_picked, _small)
