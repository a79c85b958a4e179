"""An expression as a tree. Sums and products are flat, so only parentheses make it deep."""

from collections.abc import Callable, Iterator
from operator import add, floordiv, mul, sub
from typing import NamedTuple

from tablehand.core.refusal import Refusal
from tablehand.notation.dice import Die
from tablehand.notation.limits import check_number

OPERATIONS: dict[str, Callable[[int, int], int]] = {"+": add, "-": sub, "*": mul, "/": floordiv}


class Span(NamedTuple):
    """Bounds on a total, explosions aside."""

    low: int
    high: int
    endless: bool = False
    """Explosions can take it past any bound."""


class Number(NamedTuple):
    span: Span
    label: str


class Pool(NamedTuple):
    """Dice of one kind, of which `kept` are summed: the highest, unless `lowest`."""

    span: Span
    label: str
    reading: str
    number: int
    die: Die
    kept: int
    lowest: bool


class Trait(NamedTuple):
    """Savage Worlds: `number` results, from as many Trait dice and perhaps a Wild Die."""

    span: Span
    label: str
    reading: str
    number: int
    die: Die
    wild: Die | None


class FiveByFive(NamedTuple):
    span: Span
    label: str


class Group(NamedTuple):
    span: Span
    label: str
    inner: "Node"


class Pick(NamedTuple):
    """The highest of several expressions, unless `lowest`."""

    span: Span
    label: str
    options: tuple["Node", ...]
    lowest: bool


class Negation(NamedTuple):
    span: Span
    inner: "Node"


class Link(NamedTuple):
    before: Span
    """The span of everything before this link in its chain."""
    operator: str
    operand: "Node"


class Chain(NamedTuple):
    """Operations of one precedence, applied from left to right."""

    span: Span
    first: "Node"
    links: tuple[Link, ...]


Node = Number | Pool | Trait | FiveByFive | Group | Pick | Negation | Chain


class Expression(NamedTuple):
    root: Node
    reading: str
    target: int | None
    raise_step: int
    comment: str
    throws: float
    """How many dice it throws, counting the expected rerolls."""


def walk(node: Node) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        if isinstance(node, Chain):
            waiting += [node.first, *(link.operand for link in node.links)]
        elif isinstance(node, Group | Negation):
            waiting.append(node.inner)
        elif isinstance(node, Pick):
            waiting += node.options


def division_by_zero() -> Refusal:
    return Refusal("bad_value", "That can divide by zero. Use a divisor that is never 0.")


def picked(spans: list[Span], *, lowest: bool) -> Span:
    lows, highs, endless = zip(*spans, strict=True)
    if not lowest:
        return Span(max(lows), max(highs), endless=any(endless))
    # Explosions can take every other option past the lowest ceiling.
    ceilings = [span.high for span in spans if not span.endless]
    return Span(min(lows), min(ceilings or highs), endless=not ceilings)


def combined(left: Span, operator: str, right: Span) -> Span:
    endless = left.endless or right.endless
    if operator == "+":
        low = left.low + right.low
        high = left.high + right.high
    elif operator == "-":
        low = left.low - right.high
        high = left.high - right.low
    else:
        others = [right.low, right.high]
        if operator == "/":
            if right == (0, 0, False):
                raise division_by_zero()
            # The quotient is furthest from zero where the divisor is nearest to it.
            others = [n for n in (*others, -1, 1) if n and right.low <= n <= right.high] or [1]
        corners = [OPERATIONS[operator](a, b) for a in (left.low, left.high) for b in others]
        low = min(corners)
        high = max(corners)
        endless = endless and (0, 0, False) not in (left, right)
    return Span(check_number(low), check_number(high), endless=endless)
