"""Deciding how to count an expression, and what it will cost, before any counting starts."""

from collections import Counter
from collections.abc import Callable
from functools import reduce
from math import comb, log2
from typing import NamedTuple

from tablehand.core.refusal import Refusal
from tablehand.notation import counts, limits
from tablehand.notation.counts import Counts
from tablehand.notation.dice import Die
from tablehand.notation.expressions import (
    OPERATIONS,
    Chain,
    FiveByFive,
    Group,
    Link,
    Negation,
    Node,
    Pick,
    Pool,
    Trait,
    division_by_zero,
)


class Plan(NamedTuple):
    low: int
    high: int
    size: int
    """At most this many totals."""
    bits: float
    """How many bits its counts take."""
    run: Callable[[], Counts]


class Planner:
    """Plans the work of one request, against one budget."""

    def __init__(self) -> None:
        self.rarity = 0
        """Where nothing else caps exploding dice, totals rarer than 2^-rarity are lumped."""
        self.lumped_rare = False
        self._steps = 0.0

    def spend(self, products: float, bits: float, other_bits: float = 30) -> None:
        """Charge for so many products of numbers of these lengths."""
        short, long = (bits, other_bits) if bits < other_bits else (other_bits, bits)
        # Past about 2,000 bits, Python multiplies by Karatsuba's method.
        short = short if short < 2_000 else 2_000 * (short / 2_000) ** 0.585
        self._steps += products * (1 + long / 2_000 + long * short / 100_000)
        if self._steps > limits.STEPS:
            raise _too_much_work()

    def store(self, size: int, bits: float) -> None:
        """Charge for holding so many counts, which bounds memory."""
        self.spend(size * (5 + bits / 100), 0, 0)

    def plan(self, node: Node, cap: int | None) -> Plan:
        """With a `cap`, all totals from it up are counted as it."""
        low, high, endless = node.span
        if (cap is not None and cap <= low) or (
            low == high and not endless and not isinstance(node, Chain | Group | Pick | Negation)
        ):
            return Plan(low, high=low, size=1, bits=0, run=lambda: Counts({low: 1}, 1))
        if isinstance(node, Pool | Trait):
            if not endless:
                cap = high if cap is None else min(cap, high)
            elif cap is None:
                cap = self.reach(node)
            if cap - low > limits.STEPS:
                raise _too_much_work()
            return self._pool(node, cap) if isinstance(node, Pool) else self._trait(node, cap)
        if isinstance(node, Chain):
            return self._chain(node, cap)
        if isinstance(node, Group):
            return self.plan(node.inner, cap)
        if isinstance(node, Pick):
            return self._pick(node, cap)
        if isinstance(node, Negation):
            return self._negated(self.plan(node.inner, None))
        assert isinstance(node, FiveByFive)
        ways = Counter(first * second for first in range(6) for second in range(6))
        return Plan(low, high, size=len(ways), bits=log2(36), run=lambda: Counts(ways, 36))

    def reach(self, dice: Pool | Trait, *, one_die: bool = False) -> int:
        """A total that the dice pass only more rarely than `rarity` allows."""
        self.lumped_rare = True
        if isinstance(dice, Trait) or one_die:
            wild = dice.wild if isinstance(dice, Trait) else None
            bits = self.rarity + log2(dice.number + 1)
            return max(d.sides * (int(bits / log2(d.sides)) + 1) + 1 for d in (dice.die, wild) if d)
        # q explosions can fall on n dice in C(q + n - 1, q) ways, each with a chance of s^-q.
        explosions = 0
        bits = 0.0
        sides = dice.die.sides
        while bits > -self.rarity:
            explosions += 1
            bits += log2((explosions + dice.number - 1) / (explosions * sides))
        return (dice.kept + explosions) * sides

    def _negated(self, inner: Plan) -> Plan:
        self.store(inner.size, 0)
        return Plan(
            low=-inner.high,
            high=-inner.low,
            size=inner.size,
            bits=inner.bits,
            run=lambda: counts.negated(inner.run()),
        )

    def _pick(self, pick: Pick, cap: int | None) -> Plan:
        # Where another option has a ceiling, the lowest needs no explosion past it.
        ceiling = cap
        if not pick.span.endless:
            ceiling = pick.span.high if cap is None else min(cap, pick.span.high)
        plans = [self.plan(one, ceiling if one.span.endless else cap) for one in pick.options]
        best = min if pick.lowest else max
        low = best(plan.low for plan in plans)
        high = best(plan.high for plan in plans)
        size, bits = plans[0].size, plans[0].bits
        for plan in plans[1:]:
            self.spend(4 * (size + plan.size), bits, plan.bits)
            size += plan.size
            bits += plan.bits
            self.store(size, bits)

        def run() -> Counts:
            return reduce(counts.lower if pick.lowest else counts.higher, (p.run() for p in plans))

        return Plan(low, high, min(size, high - low + 1), bits, run)

    def _trait(self, trait: Trait, cap: int) -> Plan:
        dice = [(trait.die, trait.number), *([(trait.wild, 1)] if trait.wild else [])]
        bits = sum([die_bits(die, cap) * number for die, number in dice])
        self.spend(cap * len(dice), bits / 2, bits / 2)
        self.store(cap, bits)

        def run() -> Counts:
            return counts.highest([(die.runs_to(cap), number) for die, number in dice], 1, cap)

        return Plan(low=1, high=cap, size=cap, bits=bits, run=run)

    def _pool(self, pool: Pool, cap: int) -> Plan:
        if pool.kept < pool.number:
            return self._kept(pool, cap)
        die = pool.die
        number = pool.number
        low = pool.span.low
        size = cap - low + 1
        bits = die_bits(die, 1) * (number - 1) + die_bits(die, max(size - 1, 1))
        self.spend(size * (7 if die.explodes else 2 * len(die.runs()) + 2), bits)
        self.store(size, bits)
        return Plan(
            low, high=cap, size=size, bits=bits, run=lambda: counts.summed(die, number, cap)
        )

    def _kept(self, pool: Pool, cap: int) -> Plan:
        die = pool.die
        number = pool.number
        kept = pool.kept
        low = pool.span.low
        # One die this high brings the sum to the cap, whatever the other kept dice show.
        top = cap - kept + 1 if die.explodes else pool.span.high // kept
        faces = top - low // kept + 1
        # The lowest dice are the highest of the mirrored die, whose sum cannot be capped.
        start, end = (-top * kept, -low) if pool.lowest else (low, cap)
        size = end - start + 1
        each = die_bits(die, top)
        bits = each * number
        self.store(size * (1 + kept // 4), bits)
        if kept == 1:
            self.spend(size, bits / 2, bits / 2)
        else:
            edges = 2 * (top // die.sides + 1) if die.explodes else len(die.runs()) + 1
            faces = min(faces, size // kept + 1)
            self.spend(faces * (20 + edges + 4 * kept), bits, each + kept)
            self.spend(faces * 2, bits / 2, bits / 2)
            terms = min(comb(kept + edges - 1, min(edges, 8)), kept * size // 2)
            self.spend(faces * terms, bits, each * kept / 2)
            self.spend(faces * terms * edges / 2, each * kept / 2, each)
            self.spend(size * kept, bits, 0)

        def run() -> Counts:
            runs = counts.mirrored(die.runs_to(top)) if pool.lowest else die.runs_to(top)
            if kept == 1:
                found = counts.highest([(runs, number)], start, end)
            else:
                found = counts.kept_highest(runs, number, kept, end)
            return counts.negated(found) if pool.lowest else found

        return Plan(low, high=top * kept if pool.lowest else cap, size=size, bits=bits, run=run)

    def _chain(self, chain: Chain, cap: int | None) -> Plan:
        backwards = []
        for link in reversed(chain.links):
            earlier_cap, operand_cap = _operand_caps(link, cap)
            backwards.append((link, self.plan(link.operand, operand_cap), cap))
            cap = earlier_cap
        first = self.plan(chain.first, cap)
        low, high, size, bits, _ = first
        steps = []
        for link, operand, cap in reversed(backwards):
            self.spend(size * operand.size, bits, operand.bits)
            low, high = _bounds(low, high, link.operator, operand)
            high = high if cap is None else max(min(high, cap), low)
            size = min(size * operand.size, high - low + 1)
            bits += operand.bits
            self.store(size, bits)
            steps.append((link.operator, operand, high))

        def run() -> Counts:
            found = first.run()
            for operator, operand, highest in steps:
                other = operand.run()
                if operator == "/" and 0 in other.ways:
                    raise division_by_zero()
                found = counts.paired(found, OPERATIONS[operator], other, highest)
            return found

        return Plan(low, high, size, bits, run)


def _too_much_work() -> Refusal:
    return Refusal(
        "too_large", "Those odds are too much work to count exactly. Use fewer or smaller dice."
    )


def die_bits(die: Die, cap: int) -> float:
    """The length of the sum of a die's weights."""
    if die.explodes:
        return ((cap - 1) // die.sides + 1) * log2(die.sides)
    return log2(counts.weight_of(die.runs()))


def _bounds(low: int, high: int, operator: str, operand: Plan) -> tuple[int, int]:
    if operator == "/" and operand.low <= 0 <= operand.high:
        return -max(-low, high), max(-low, high)
    corners = [OPERATIONS[operator](a, b) for a in (low, high) for b in operand[:2]]
    return min(corners), max(corners)


def _operand_caps(link: Link, cap: int | None) -> tuple[int | None, int | None]:
    """For each side of an operation, a value from which the result no longer depends on it."""
    left = link.before
    operator = link.operator
    right = link.operand.span
    if cap is None:
        return None, None
    if operator == "+":
        return cap - right.low, cap - left.low
    if operator == "-":
        return cap + right.high, None
    if operator == "/":
        return max(cap * right.low, cap * right.high) if right.low > 0 else None, None

    def against(least: int) -> int | None:
        return None if least < 0 else max(-(-cap // max(least, 1)), 0)

    return against(right.low), against(left.low)
