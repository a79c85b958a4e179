"""The exact odds of an expression."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import log10
from typing import NamedTuple

from tablehand.core.refusal import Refusal
from tablehand.notation import limits
from tablehand.notation.expressions import Chain, Expression, Negation, division_by_zero, walk
from tablehand.notation.means import plan_summary
from tablehand.notation.plans import Planner
from tablehand.notation.reader import read

_CANCELLING_DIGITS = 8
"""How much shorter a fraction may be expected to get in lowest terms."""
_TOO_MANY_DIGITS = 10**limits.DIGITS


class Odds(NamedTuple):
    reading: str
    """The expression in its canonical spelling."""
    min: int
    max: int | None
    """None when there is no ceiling."""
    mean: float
    target: int | None
    at_least: Fraction | None
    """The chance of `target` or more."""


def odds(expr: str, at_least: int | None = None) -> Odds:
    """The range and mean of `expr`, and its exact chance of `at_least` (or its target) or more."""
    expression = read_countable(expr)
    planner = Planner()
    target = expression.target if at_least is None else at_least
    counted = _plan_chances(planner, expression, [] if target is None else [target])
    (low, high, endless), mean = plan_summary(planner, expression.root)()
    chance = None if target is None else counted()[0]
    return Odds(
        expression.reading,
        min=low,
        max=None if endless else high,
        mean=float(mean),
        target=target,
        at_least=chance,
    )


def chances(expr: str, targets: Sequence[int]) -> list[Fraction]:
    """The exact chance of each of `targets` or more, from one count: a row of a table."""
    return _plan_chances(Planner(), read_countable(expr), targets)()


def read_countable(expr: str) -> Expression:
    """Explosions can be counted exactly only where more of them never lower the total."""
    expression = read(expr)
    for node in walk(expression.root):
        if isinstance(node, Negation) and node.span.endless:
            raise _uncountable("negated")
        for left, operator, operand in node.links if isinstance(node, Chain) else ():
            right = operand.span
            if right.endless and operator in "-/":
                raise _uncountable("subtracted" if operator == "-" else "in a divisor")
            if operator == "/" and 0 in (right.low, right.high):
                raise division_by_zero()
            may_flip = (left.endless and right.low < 0) or (right.endless and left.low < 0)
            if operator in "*/" and may_flip:
                verb = "multiplied" if operator == "*" else "divided"
                raise _uncountable(f"{verb} by something that can be negative")
    return expression


def _uncountable(how: str) -> Refusal:
    return Refusal(
        "bad_value",
        f"There are no exact odds for an exploding die that is {how}. "
        "Use a die that does not explode there, or roll it.",
    )


def _plan_chances(
    planner: Planner, expression: Expression, targets: Sequence[int]
) -> Callable[[], list[Fraction]]:
    low, high, endless = expression.root.span
    falling = sorted(targets, reverse=True)
    for extreme in falling[:1] + falling[-1:]:
        limits.check_number(extreme)
    plan = planner.plan(expression.root, next((t for t in falling if endless or t <= high), low))
    if plan.bits * log10(2) > limits.DIGITS + _CANCELLING_DIGITS:
        raise _too_many_digits()

    def run() -> list[Fraction]:
        ways, whole = plan.run()
        rising = sorted(ways)
        reaching = 0
        found = {}
        for target in falling:
            while rising and rising[-1] >= target:
                reaching += ways[rising.pop()]
            found[target] = Fraction(reaching, whole)
        if whole >= _TOO_MANY_DIGITS and any(
            chance.denominator >= _TOO_MANY_DIGITS for chance in found.values()
        ):
            raise _too_many_digits()
        return [found[target] for target in targets]

    return run


def _too_many_digits() -> Refusal:
    return Refusal(
        "too_large",
        f"That chance is a fraction of over {limits.DIGITS:,} digits. "
        "Use fewer dice or a lower target.",
    )
