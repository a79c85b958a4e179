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
    Pick,
    Pool,
    Span,
    Trait,
    combined,
    picked,
)
from tablehand.notation.terms import TERM, Term, read_term, whole

TRAIT_TARGET = 4
RAISE = 4

_NOTES = re.compile(r"\[([^\[\]]*)\]|#(.*)")
_SPLIT_NUMBER = re.compile("[0-9] [0-9]")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_TARGET = re.compile("t([0-9]+)")
_RAISE_STEP = re.compile("r([0-9]+)")
_PICK_OPENS = re.compile(r"\{|max\(|min\(")
_PICK_CLOSES = re.compile(r"\}k([hl]?)1?(?![0-9hl])")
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
        self.raise_step: int | None = None
        self.traits: list[Trait] = []
        self.after_first_trait = 0
        """A place in `reading`."""
        self.ends_in_a_pool = False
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
        if self.at < len(self.text):
            self.take_goals(raises=bool(self.traits) and not self.ends_in_a_pool)
        if self.at < len(self.text):
            raise unreadable(self.text, self.at)
        first = root.first if isinstance(root, Chain) else root
        for trait in self.traits:
            if trait.number > 1 and not (trait is first and _only_modified(root)):
                raise Refusal(
                    "syntax",
                    f"{trait.reading} gives separate results, so it takes only +N, -N and a "
                    f"target, as in {trait.reading}+1t6.",
                )
        goals = "" if self.target is None else f"t{self.target}"
        goals += f"r{self.raise_step}" if self.raise_step else ""
        # At the end, an r could follow a pool, and read back as a reroll.
        by_the_dice = isinstance(first, Trait) or self.raise_step
        self.reading.insert(self.after_first_trait if by_the_dice else len(self.reading), goals)
        reading = "".join(self.reading)
        if len(reading) > limits.LENGTH:
            raise _too_long()
        target = TRAIT_TARGET if self.target is None and self.traits else self.target
        step = self.raise_step or RAISE
        return Expression(root, reading, target, step, self.comment, throws=self.throws)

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
        node: Node
        if sign == "(":
            node = self.group(depth + 1)
        elif sign in "{m" and (opening := _PICK_OPENS.match(self.text, self.at)):
            node = self.pick(opening[0], depth + 1)
        else:
            node = self.term()
        if negative:
            low, high, endless = node.span
            return Negation(Span(-high, -low, endless=endless), node)
        return node

    def group(self, depth: int) -> Group:
        _check_depth(depth)
        self.at += 1
        self.reading.append("(")
        inner = self.chain(_SUM, depth)
        self.close_parenthesis()
        self.reading.append(")")
        return Group(inner.span, self.take_label(), inner)

    def close_parenthesis(self) -> None:
        if self.at == len(self.text):
            raise Refusal("syntax", "A ( is never closed. Add the ).")
        if self.text[self.at] != ")":
            raise unreadable(self.text, self.at)
        self.at += 1

    def pick(self, opening: str, depth: int) -> Pick:
        _check_depth(depth)
        self.at += len(opening)
        self.reading.append("{")
        options = [self.chain(_SUM, depth)]
        while self.text.startswith(",", self.at):
            self.at += 1
            self.reading.append(",")
            options.append(self.chain(_SUM, depth))
        if opening != "{":
            self.close_parenthesis()
            lowest = opening == "min("
        elif closing := _PICK_CLOSES.match(self.text, self.at):
            self.at = closing.end()
            lowest = closing[1] == "l"
        elif self.at == len(self.text):
            raise Refusal("syntax", "A { is never closed. Add }kh for the highest, or }kl.")
        else:
            raise unreadable(self.text, self.at)
        self.reading.append("}kl" if lowest else "}kh")
        span = picked([option.span for option in options], lowest=lowest)
        return Pick(span, self.take_label_and_goals(raises=False), tuple(options), lowest=lowest)

    def term(self) -> Term:
        match = TERM.match(self.text, self.at)
        if match is None:
            raise unreadable(self.text, self.at)
        self.at = match.end()
        label = ""
        self.ends_in_a_pool = bool(match["sides"])
        if self.text.startswith(("[", "t", "r"), self.at):
            raises = bool(match["extra"] or match["trait"])
            constant = match["constant"]
            label = self.take_label() if constant else self.take_label_and_goals(raises=raises)
        term, reading = read_term(match, label)
        self.reading.append(reading)
        if isinstance(term, Pool):
            self.count_dice(term.number, term.die.expected_throws())
        elif isinstance(term, Trait):
            self.traits.append(term)
            self.after_first_trait = self.after_first_trait or len(self.reading)
            self.count_dice(term.number + bool(term.wild), 1)
        elif isinstance(term, FiveByFive):
            self.count_dice(2, 1)
        return term

    def take_label(self) -> str:
        if not self.labels or not self.text.startswith("[]", self.at):
            return ""
        self.at += 2
        return self.labels.pop(0)

    def take_label_and_goals(self, *, raises: bool) -> str:
        label = self.take_label()
        self.take_goals(raises=raises)
        return label or self.take_label()

    def take_goals(self, *, raises: bool) -> None:
        """The target and the raise step, each once in an expression, in either order."""
        self.take_target()
        if raises and not self.raise_step and (match := _RAISE_STEP.match(self.text, self.at)):
            self.raise_step = whole(match[1])
            self.at = match.end()
            if not self.raise_step:
                raise Refusal("bad_value", "A raise step is at least 1, as in s8r5.")
            self.take_target()

    def take_target(self) -> None:
        match = _TARGET.match(self.text, self.at) if self.target is None else None
        if match:
            self.target = whole(match[1])
            self.at = match.end()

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


def _check_depth(depth: int) -> None:
    if depth > limits.NESTING:
        raise Refusal("too_large", f"Parentheses go at most {limits.NESTING} deep. Use fewer.")


def _only_modified(root: Node) -> bool:
    """Whether all that follows the first term is +N and -N."""
    return not isinstance(root, Chain) or all(
        operator in _SUM
        and isinstance(operand.inner if isinstance(operand, Negation) else operand, Number)
        for _, operator, operand in root.links
    )
