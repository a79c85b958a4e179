"""How large an expression may be."""

from tablehand.core.refusal import Refusal

LENGTH = 1_000
NESTING = 50
DICE = 10_000
THROWS = 1_000_000
"""The most dice that a roll may throw, counting the expected rerolls."""
SIDES = 1_000_000
EXPLOSIONS = 1_000
DIGITS = 4_000
NUMBER = 10**15
STEPS = 20_000_000
"""A step is about one multiplication and addition of small counts."""


def check_number(number: int) -> int:
    if not -NUMBER <= number <= NUMBER:
        raise Refusal(
            "too_large", "No number or possible total may be past 10^15. Use smaller numbers."
        )
    return number
