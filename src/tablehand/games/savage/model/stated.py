"""Values on a sheet that override what would be worked out from it."""

from typing import Any

from tablehand.core.language.values import Number, Text
from tablehand.core.names import fold
from tablehand.core.refusal import Refusal
from tablehand.games.savage.model.dice import read_damage


class Stated(Text, frozen=True):
    """A number that overrides one worked out from the sheet, or `auto`."""

    most: int = 999

    def read(self, text: str, key: str) -> Any:
        if fold(text.strip()) == "auto":
            return None
        try:
            return Number(0, self.most).read(text, key)
        except Refusal as refusal:
            raise Refusal(refusal.code, f"{refusal} To work it out again, use auto.") from None


class StatedDie(Text, frozen=True):
    """A die that overrides one worked out from the sheet, or `auto`."""

    def read(self, text: str, key: str) -> Any:
        if fold(text.strip()) == "auto":
            return None
        damage = read_damage(text) if "d" in fold(text) and "s" not in fold(text) else None
        if damage is None:
            raise Refusal("bad_value", f'{key} cannot be "{text}". Use a die such as d8, or auto.')
        return str(damage)
