"""One die of an expression: its faces, and the weight of each once it is rerolled or clamped."""

from typing import NamedTuple

from tablehand.core.refusal import Refusal
from tablehand.notation import limits

Run = tuple[int, int, int]
"""The first and last of some neighbouring faces, and the weight of each."""


class Reroll(NamedTuple):
    once: bool
    first: int
    last: int
    """The faces from `first` to `last` are rolled again. There may be none."""


class Die(NamedTuple):
    sides: int
    lowest: int = 1
    explodes: bool = False
    reroll: Reroll | None = None
    clamp: tuple[int, int] | None = None
    label: str = ""
    zero_is_top: bool = False

    def check(self) -> "Die":
        if self.sides > limits.SIDES:
            raise Refusal("too_large", f"A die has at most {limits.SIDES:,} sides. Use fewer.")
        if self.sides < 1:
            raise Refusal("bad_value", "A die needs at least one side. Try d6.")
        if self.explodes and self.lowest < 1:
            raise Refusal("bad_value", "A dF cannot explode. Leave out the !.")
        if self.explodes and self.sides == 1:
            raise Refusal("bad_value", "A d1 would explode for ever. Give it 2 sides or more.")
        if self.reroll and not self.reroll.once and self.rerolled() == self.sides:
            raise Refusal(
                "bad_value", "That rr matches every face, so it would never stop. Leave a face out."
            )
        return self

    def rerolled(self) -> int:
        """How many of its faces are rolled again."""
        return max(self.reroll.last - self.reroll.first + 1, 0) if self.reroll else 0

    def expected_throws(self) -> float:
        if self.reroll is None:
            return 1
        matches = self.rerolled()
        return 1 + matches / (self.sides if self.reroll.once else self.sides - matches)

    def runs(self) -> list[Run]:
        """Every face that it can end on, rising, explosions aside."""
        low = self.lowest
        high = self.lowest + self.sides - 1
        if self.clamp:
            least, most = self.clamp
            if least == most:
                return [(least, least, 1)]
            runs = [(least, least, least - low + 1), (least + 1, most - 1, 1)]
            runs.append((most, most, high - most + 1))
        elif self.reroll and (matches := self.rerolled()):
            once, first, last = self.reroll
            matched, other = (matches, self.sides + matches) if once else (0, 1)
            runs = [(low, first - 1, other), (first, last, matched), (last + 1, high, other)]
        else:
            return [(low, high, 1)]
        return [run for run in runs if run[0] <= run[1] and run[2]]

    def runs_to(self, cap: int) -> list[Run]:
        """As `runs`, but an exploding die goes on to `cap`, which stands for all totals from it."""
        if not self.explodes:
            return self.runs()
        sides = self.sides
        explosions, rest = divmod(cap - 1, sides)
        runs = [(cap, cap, sides - rest)]
        if rest:
            runs.append((cap - rest, cap - 1, 1))
        weight = 1
        for passed in range((explosions - 1) * sides, -1, -sides):
            weight *= sides
            runs.append((passed + 1, passed + sides - 1, weight))
        return runs[::-1]
