"""Reading an expression, and holding it to the limits."""

import re

from tablehand.core.refusal import Refusal
from tablehand.notation import limits
from tablehand.notation.advice import unreadable
from tablehand.notation.expressions import (
    Chain,
    Expression,
    FiveByFive,
    Group,
    Link,
    Negation,
    Node,
    Number,
    Pool,
    Span,
    Trait,
    combined,
)
from tablehand.notation.terms import TERM, Term, read_term, whole

TRAIT_TARGET = 4

_NOTES = re.compile(r"\[([^\[\]]*)\]|#(.*)")
_SPLIT_NUMBER = re.compile("[0-9] [0-9]")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_TARGET = re.compile("t([0-9]+)")
_SUM = ("+", "-")
_PRODUCT = ("*", "/")
_SIGNS = str.maketrans("−–×", "--*")


def read(typed: str) -> Expression:
    if len(typed) > limits.LENGTH:
        raise _too_long()
    return _Reader(" ".join(typed.split())).expression()


def _too_long() -> Refusal:
    return Refusal(
        "too_large",
        f"An expression has at most {limits.LENGTH:,} characters, spelled in full. Shorten it.",
    )


class _Reader:
    def __init__(self, typed: str) -> None:
        if _UNPRINTABLE.search(typed):
            raise Refusal("syntax", "That holds a character that is not text. Type it again.")
        self.labels: list[str] = []
        self.comment = ""
        if "[" in typed or "#" in typed:
            typed = _NOTES.sub(self.lift_note, typed)
        if " " in typed and _SPLIT_NUMBER.search(typed):
            raise Refusal("syntax", "Two numbers stand side by side. Join them, or put + between.")
        self.text = (typed if typed.isascii() else typed.translate(_SIGNS)).replace(" ", "").lower()
        self.at = 0
        self.reading: list[str] = []
        self.target: int | None = None
        self.traits: list[Trait] = []
        self.dice = 0
        self.throws = 0.0

    def lift_note(self, note: re.Match[str]) -> str:
        """Take out free text, leaving `[]` where a label stood."""
        if note[1] is None:
            self.comment = note[2].strip()
            return ""
        self.labels.append(note[1].strip())
        return "[]"

    def expression(self) -> Expression:
        if not self.text:
            raise Refusal("syntax", "There is nothing to roll. Type dice, such as 2d6+1.")
        root = self.chain(_SUM, 0)
        if self.at < len(self.text) and not (self.take_target() and self.at == len(self.text)):
            raise unreadable(self.text, self.at)
        first = root.first if isinstance(root, Chain) else root
        for trait in self.traits:
            if trait.number > 1 and not (trait is first and _only_modified(root)):
                raise Refusal(
                    "syntax",
                    f"{trait.reading} gives separate results, so it takes only +N, -N and a "
                    f"target, as in {trait.reading}+1t6.",
                )
        if self.target is not None:
            self.reading.insert(
                1 if isinstance(first, Trait) else len(self.reading), f"t{self.target}"
            )
        reading = "".join(self.reading)
        if len(reading) > limits.LENGTH:
            raise _too_long()
        target = TRAIT_TARGET if self.target is None and self.traits else self.target
        return Expression(root, reading, target, self.comment, throws=self.throws)

    def chain(self, operators: tuple[str, str], depth: int) -> Node:
        """A sum of products, or a product of signed terms."""
        is_sum = operators == _SUM
        first = self.chain(_PRODUCT, depth) if is_sum else self.signed(depth)
        span = first.span
        links = []
        while (operator := self.text[self.at : self.at + 1]) in operators:
            self.at += 1
            self.reading.append(operator)
            operand = self.chain(_PRODUCT, depth) if is_sum else self.signed(depth)
            links.append(Link(span, operator, operand))
            span = combined(span, operator, operand.span)
        return Chain(span, first, tuple(links)) if links else first

    def signed(self, depth: int) -> Node:
        negative = False
        while (sign := self.text[self.at : self.at + 1]) in _SUM:
            negative ^= sign == "-"
            self.at += 1
        if negative:
            self.reading.append("-")
        node = self.group(depth + 1) if sign == "(" else self.term()
        if negative:
            low, high, endless = node.span
            return Negation(Span(-high, -low, endless=endless), node)
        return node

    def group(self, depth: int) -> Group:
        if depth > limits.NESTING:
            raise Refusal("too_large", f"Parentheses go at most {limits.NESTING} deep. Use fewer.")
        self.at += 1
        self.reading.append("(")
        inner = self.chain(_SUM, depth)
        if self.at == len(self.text):
            raise Refusal("syntax", "A ( is never closed. Add the ).")
        if self.text[self.at] != ")":
            raise unreadable(self.text, self.at)
        self.at += 1
        self.reading.append(")")
        return Group(inner.span, self.take_label(), inner)

    def term(self) -> Term:
        match = TERM.match(self.text, self.at)
        if match is None:
            raise unreadable(self.text, self.at)
        self.at = match.end()
        label = ""
        if self.text.startswith(("[", "t"), self.at):
            label = self.take_label()
            if not match["constant"] and self.take_target():
                label = label or self.take_label()
        term, reading = read_term(match, label)
        self.reading.append(reading)
        if isinstance(term, Pool):
            self.count_dice(term.number, term.die.expected_throws())
        elif isinstance(term, Trait):
            self.traits.append(term)
            self.count_dice(term.number + bool(term.wild), 1)
        elif isinstance(term, FiveByFive):
            self.count_dice(2, 1)
        return term

    def take_label(self) -> str:
        if not self.labels or not self.text.startswith("[]", self.at):
            return ""
        self.at += 2
        return self.labels.pop(0)

    def take_target(self) -> bool:
        match = _TARGET.match(self.text, self.at) if self.target is None else None
        if match:
            self.target = whole(match[1])
            self.at = match.end()
        return bool(match)

    def count_dice(self, number: int, throws_each: float) -> None:
        self.dice += number
        self.throws += number * throws_each
        if self.dice > limits.DICE:
            raise Refusal("too_large", f"That is over {limits.DICE:,} dice. Roll fewer.")
        if self.throws > limits.THROWS:
            raise Refusal(
                "too_large",
                f"With its rerolls that is over {limits.THROWS:,} dice. Reroll fewer faces.",
            )


def _only_modified(root: Node) -> bool:
    """Whether all that follows the first term is +N and -N."""
    return not isinstance(root, Chain) or all(
        operator in _SUM
        and isinstance(operand.inner if isinstance(operand, Negation) else operand, Number)
        for _, operator, operand in root.links
    )
