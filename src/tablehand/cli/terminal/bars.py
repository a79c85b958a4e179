"""Chances as a terminal shows them."""

from fractions import Fraction

_WIDTH = 36
_EIGHTHS = " ▏▎▍▌▋▊▉"


def bar(share: float) -> str:
    full, eighths = divmod(round(share * _WIDTH * 8), 8)
    return ("█" * full + _EIGHTHS[eighths]).rstrip()


def percentage(chance: Fraction | float) -> str:
    """A percentage to one decimal place. Only a certainty is shown as 0% or 100%."""
    text = f"{float(chance):.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text) if 0 < chance < 1 else text
