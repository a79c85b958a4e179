"""Dice that the roller does not throw itself: typed in, or drawn by a table."""

from collections.abc import Iterable

from tablehand.core.chance import dice as core
from tablehand.core.chance.sources import Chance
from tablehand.core.refusal import Refusal
from tablehand.notation.dice import Die
from tablehand.notation.limits import EXPLOSIONS


class _FudgeDie(core.Die, frozen=True):
    """A d3 whose faces are typed as -1, 0 and 1."""

    def check(self, typed: int) -> int:
        if not -1 <= typed <= 1:
            raise Refusal("bad_dice", f"A dF has no {typed}. Type -1, 0 or 1, as it fell.")
        return typed + 2

    def __str__(self) -> str:
        return "dF"


def _in_hand(die: Die) -> core.Die:
    if die.lowest < 1:
        return _FudgeDie(die.sides, label=die.label, lowest=die.lowest)
    return core.Die(die.sides, explodes=die.explodes, label=die.label, zero_is_top=die.zero_is_top)


def _bounded(die: Die, total: int) -> int:
    if die.explodes and total > die.sides * (EXPLOSIONS + 1):
        raise Refusal("too_large", f"A die explodes at most {EXPLOSIONS:,} times. Check its total.")
    return total


def draw(chance: Chance, die: Die, number: int) -> list[int]:
    faces = chance.roll(core.Throw((_in_hand(die),) * number))
    return [_bounded(die, face) + die.lowest - 1 for face in faces]


class Typed:
    """Faces given from left to right, all of which must be used."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = list(faces)
        self._used = 0
        if not all(type(face) is int for face in self._faces):
            raise Refusal("bad_dice", "Dice are whole numbers. Give them as 3,5,6.")

    def throw(self, die: Die, number: int) -> list[int]:
        held = _in_hand(die)
        faces = self._faces[self._used : self._used + number]
        self._used += number
        if missing := number - len(faces):
            raise Refusal("bad_dice", f"Too few dice. Add {missing} more for the {held}.")
        return [held.check(_bounded(die, face)) + die.lowest - 1 for face in faces]

    def finish(self) -> None:
        if extra := len(self._faces) - self._used:
            raise Refusal("bad_dice", f"Too many dice. Leave out the last {extra}.")
