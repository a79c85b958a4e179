"""Rolling an expression, and showing the working."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import compress
from random import Random
from typing import NamedTuple

from tablehand.core.refusal import Refusal
from tablehand.notation.dice import Die
from tablehand.notation.expressions import (
    OPERATIONS,
    Chain,
    Expression,
    Group,
    Negation,
    Node,
    Number,
    Pick,
    Pool,
    Trait,
)
from tablehand.notation.reader import read

Source = Callable[[Die, int], list[int]]
"""Throws a die so many times. An exploding die gives its total."""
Thrown = tuple[Die, int, bool]
"""A die, what it counts as, and whether it was kept."""

_FIVE_BY_FIVE = Die(6, zero_is_top=True)
_UNSEEDED = Random()


class Rolled(NamedTuple):
    reading: str
    """The expression in its canonical spelling."""
    total: int
    text: str
    """Every die, and the working."""
    totals: tuple[int, ...]
    """Each result, the highest first. Only `3s8` and `3e6` have more than one."""
    success: bool | None
    """None when there is no target."""
    raises: int | None


def roll(expr: str, dice: Iterable[int] | None = None, seed: int | None = None) -> Rolled:
    """Roll `expr`; or, given the faces of real `dice`, add them up. A `seed` repeats its roll."""
    expression = read(expr)
    if dice is None:
        random = _UNSEEDED if seed is None else Random(seed)
        return Roller(partial(_sample, random.random)).roll(expression)
    # Imported here, so that a plain roll does not wait for the core to load.
    from tablehand.notation.real_dice import Typed

    typed = Typed(dice)
    rolled = Roller(typed.throw).roll(expression)
    typed.finish()
    return rolled


def _sample(random: Callable[[], float], die: Die, number: int) -> list[int]:
    sides = die.sides
    lowest = die.lowest
    faces = [int(random() * sides) + lowest for _ in range(number)]
    if die.explodes:
        for place in range(number):
            while faces[place] % sides == 0:
                faces[place] += int(random() * sides) + 1
    return faces


class Roller:
    """One roll of one expression."""

    def __init__(self, source: Source) -> None:
        self._handfuls: list[tuple[list[Die], list[int], list[bool]]] = []
        self._source = source
        self._behind: list[int] = []
        """How far each further Trait result is below the highest."""

    def roll(self, expression: Expression) -> Rolled:
        total, working = self._node(expression.root)
        totals = [total]
        text = f"{working} = {total}"
        for gap in self._behind:
            totals.append(total - gap)
            text += f", {total - gap}"
        success = raises = None
        if (target := expression.target) is not None:
            success = total >= target
            raises = max(total - target, 0) // expression.raise_step
            text += f" against {target}: {_verdict(success=success, raises=raises)}"
        if expression.comment:
            text += f" # {expression.comment}"
        return Rolled(
            expression.reading, total, text, totals=tuple(totals), success=success, raises=raises
        )

    def thrown(self) -> list[Thrown]:
        return [die for handful in self._handfuls for die in zip(*handful, strict=True)]

    def _node(self, node: Node) -> tuple[int, str]:
        if isinstance(node, Chain):
            return self._chain(node)
        if isinstance(node, Negation):
            value, text = self._node(node.inner)
            return -value, f"-{text}"
        if isinstance(node, Pool):
            value, text = self._pool(node)
        elif isinstance(node, Number):
            value = node.span.low
            text = str(node.span.low)
        elif isinstance(node, Trait):
            value, text = self._trait(node)
        elif isinstance(node, Pick):
            value, text = self._pick(node)
        elif isinstance(node, Group):
            value, text = self._node(node.inner)
            text = f"({text})"
        else:
            first, second = (face % 6 for face in self._source(_FIVE_BY_FIVE, 2))
            self._handfuls.append(([_FIVE_BY_FIVE] * 2, [first, second], [True] * 2))
            value = first * second
            text = f"5x5 ({first} × {second})"
        return value, f"{text} [{node.label}]" if node.label else text

    def _chain(self, chain: Chain) -> tuple[int, str]:
        total, text = self._node(chain.first)
        for _, operator, operand in chain.links:
            value, words = self._node(operand)
            if operator == "/" and not value:
                raise Refusal(
                    "bad_value", "The divisor came to 0. Roll again, or use one that is never 0."
                )
            total = OPERATIONS[operator](total, value)
            text += f" {operator} {words}"
        return total, text

    def _pick(self, pick: Pick) -> tuple[int, str]:
        values = []
        words = []
        handfuls = []
        for option in pick.options:
            first = len(self._handfuls)
            value, text = self._node(option)
            values.append(value)
            words.append(f"{text} = {value}" if isinstance(option, Chain) else text)
            handfuls.append(self._handfuls[first:])
        kept = values.index(min(values) if pick.lowest else max(values))
        for place in range(len(values)):
            if place != kept:
                words[place] += " dropped"
                for _, faces, counts in handfuls[place]:
                    counts[:] = [False] * len(faces)
        return values[kept], f"{{{', '.join(words)}}}{'kl' if pick.lowest else 'kh'}"

    def _pool(self, pool: Pool) -> tuple[int, str]:
        faces, words = self._throw(pool.die, pool.number)
        kept = self._keep([pool.die] * pool.number, faces, words, pool.kept, lowest=pool.lowest)
        return sum(kept), f"{pool.reading} ({', '.join(words)})"

    def _trait(self, trait: Trait) -> tuple[int, str]:
        dice = [trait.die] * trait.number
        faces, words = self._throw(trait.die, trait.number)
        if trait.wild:
            [face], [word] = self._throw(trait.wild, 1)
            dice = [*dice, trait.wild]
            faces = [*faces, face]
            words = [*words, f"wild {word}"]
        best, *others = sorted(
            self._keep(dice, faces, words, trait.number, lowest=False), reverse=True
        )
        self._behind = [best - result for result in others]
        return best, f"{trait.reading} ({', '.join(words)})"

    def _keep(
        self, dice: list[Die], faces: list[int], words: list[str], kept: int, *, lowest: bool
    ) -> Iterator[int]:
        """The faces that count. The others are marked in `words`."""
        counts = [True] * len(faces)
        for place in sorted(range(len(faces)), key=faces.__getitem__, reverse=not lowest)[kept:]:
            counts[place] = False
            words[place] += " dropped"
        self._handfuls.append((dice, faces, counts))
        return compress(faces, counts)

    def _throw(self, die: Die, number: int) -> tuple[list[int], list[str]]:
        """Each die's final face, and words that show its rerolls or explosions."""
        faces = self._source(die, number) if number else []
        if die.explodes:
            return faces, [_explosions(face, die.sides) for face in faces]
        if not (die.reroll or die.clamp):
            return faces, list(map(str, faces))
        histories = [[face] for face in faces]
        if die.reroll:
            once, first, last = die.reroll
            again = histories
            while again := [history for history in again if first <= history[-1] <= last]:
                for history, face in zip(again, self._source(die, len(again)), strict=True):
                    history.append(face)
                if once:
                    break
        elif die.clamp:
            least, most = die.clamp
            for history in histories:
                if not least <= history[0] <= most:
                    history.append(min(max(history[0], least), most))
        return [h[-1] for h in histories], ["→".join(map(str, h)) for h in histories]


def _explosions(total: int, sides: int) -> str:
    explosions, last = divmod(total, sides)
    return f"{sides}+" * explosions + str(last)


def _verdict(*, success: bool, raises: int) -> str:
    if not raises:
        return "success" if success else "failure"
    return "success with a raise" if raises == 1 else f"success with {raises} raises"
