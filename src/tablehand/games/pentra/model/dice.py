"""The five dice, and the ladder on which a usage die steps up and down."""

from typing import Literal, get_args

Rollable = Literal["d4", "d6", "d8", "d10", "d12"]
Size = Literal["empty", Rollable]

LADDER: tuple[Size, ...] = get_args(Size)
SIDES: dict[Size, int] = dict(zip(LADDER, (0, 4, 6, 8, 10, 12), strict=True))


def stepped(die: Size, steps: int, floor: Size = "empty") -> Size:
    """`die` this many sizes larger or smaller, but never past d12 or down through `floor`."""
    place = LADDER.index(die)
    lowest = min(place, LADDER.index(floor))
    return LADDER[max(lowest, min(place + steps, len(LADDER) - 1))]


def spoken(die: Size) -> str:
    return "Empty" if die == "empty" else die
