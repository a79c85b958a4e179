"""Reading one term: a number, a pool of dice, or a game's own roll."""

import re

from tablehand.core.refusal import Refusal
from tablehand.notation.dice import Die, Reroll
from tablehand.notation.expressions import FiveByFive, Number, Pool, Span, Trait
from tablehand.notation.limits import NUMBER, check_number

WILD_DIE = 6

TERM = re.compile(
    r"""
    (?P<five>5x5(?![0-9a-su-z]))
  | (?P<number>[0-9]*)
    (?: d(?P<sides>[0-9]+|%|f)
        (?: (?P<explode>!!?|x(?![0-9<>=(]|d[0-9%f]))
          | r(?P<reroll>[or])(?:(?P<test>[<>]=?|=)?(?P<face>[0-9]+))?
          | (?P<clamps>(?:min?|max?)[0-9]+(?:(?:min?|max?)[0-9]+)?)
        )?
        (?:(?P<keep>k[hl]?|d[hl])(?P<kept>[0-9]*))?
      | e(?P<extra>[0-9]+)
      | s(?P<trait>[0-9]+)(?:w(?P<wild>[0-9]+))?
    )
  | (?P<constant>[0-9]+)
    """,
    re.VERBOSE,
)
_CLAMP = re.compile(r"m([ia])[nx]?([0-9]+)")

Term = Number | Pool | Trait | FiveByFive


def whole(digits: str) -> int:
    return check_number(int(digits))


def read_term(match: re.Match[str], label: str) -> tuple[Term, str]:
    """The term that `TERM` matched, and its reading."""
    if digits := match["constant"]:
        value = whole(digits)
        return Number(Span(value, value), label), str(value)
    if match["five"]:
        return FiveByFive(Span(0, 25), label), "5x5"
    number = whole(match["number"] or "1")
    term = _pool(match, number, label) if match["sides"] else _trait(match, number, label)
    return term, term.reading


def _pool(match: re.Match[str], number: int, label: str) -> Pool:
    typed, explode, rerolls, clamps, keep = match.group(
        "sides", "explode", "reroll", "clamps", "keep"
    )
    if typed == "f":
        sides = 3
        lowest = -1
        spelled = "F"
    else:
        sides = 100 if typed == "%" else whole(typed)
        lowest = 1
        spelled = "%" if typed == "%" else str(sides)
    highest = lowest + sides - 1
    reroll = None
    clamp = None
    suffix = ""
    if explodes := bool(explode):
        suffix = "!"
    elif rerolls:
        reroll, suffix = _reroll(match, lowest, highest)
    elif clamps:
        clamp, suffix = _clamp(clamps, lowest, highest)
    die = Die(
        sides,
        lowest,
        explodes=explodes,
        reroll=reroll,
        clamp=clamp,
        label="dF" if typed == "f" else "",
    ).check()
    kept = number
    keeps_lowest = False
    if keep:
        keep = "kh" if keep == "k" else keep
        named = whole(match["kept"] or "1")
        kept = min(named, number) if keep[0] == "k" else max(number - named, 0)
        keeps_lowest = keep in ("kl", "dh")
        suffix += f"{keep}{named}"
    if reroll or clamp:
        runs = die.runs()
        lowest = runs[0][0]
        highest = runs[-1][1]
    span = Span(kept * lowest, check_number(kept * highest), endless=explodes and kept > 0)
    reading = f"{'' if number == 1 else number}d{spelled}{suffix}"
    return Pool(span, label, reading, number, die=die, kept=kept, lowest=keeps_lowest)


def _reroll(match: re.Match[str], lowest: int, highest: int) -> tuple[Reroll, str]:
    if match["face"]:
        test = (match["test"] or "").removeprefix("=")
        face = whole(match["face"])
    else:
        # A face has no sign, or `ro-1` could be a subtraction.
        test, face = ("", 1) if lowest == 1 else ("<", 0)
    first, last = {
        "": (face, face),
        "<": (lowest, face - 1),
        "<=": (lowest, face),
        ">": (face + 1, highest),
        ">=": (face, highest),
    }[test]
    reroll = Reroll(match["reroll"] == "o", max(first, lowest), min(last, highest))
    return reroll, f"r{match['reroll']}{test}{face}"


def _clamp(text: str, lowest: int, highest: int) -> tuple[tuple[int, int], str]:
    found = _CLAMP.findall(text)
    given = {"min" if letter == "i" else "max": whole(digits) for letter, digits in found}
    if len(given) < len(found):
        raise Refusal("syntax", "A die takes one min and one max, as in d10min3max6.")
    least = given.get("min", -NUMBER)
    most = given.get("max", NUMBER)
    if least > most:
        raise Refusal("bad_value", f"min{least} is above max{most}. Swap them.")
    spelled = "".join(f"{word}{given[word]}" for word in ("min", "max") if word in given)
    return (min(max(lowest, least), most), min(max(highest, least), most)), spelled


def _trait(match: re.Match[str], number: int, label: str) -> Trait:
    die = Die(whole(match["extra"] or match["trait"]), explodes=True).check()
    wild = None
    spelled = f"e{die.sides}"
    if match["trait"]:
        sides = whole(match["wild"]) if match["wild"] else WILD_DIE
        wild = Die(sides, explodes=True, label="Wild Die").check()
        spelled = f"s{die.sides}" + ("" if sides == WILD_DIE else f"w{sides}")
    if not number:
        raise Refusal("bad_value", f"A Trait roll needs at least one die. Type {spelled}.")
    span = Span(1, max(die.sides, wild.sides if wild else 0), endless=True)
    return Trait(
        span,
        label,
        reading=f"{'' if number == 1 else number}{spelled}",
        number=number,
        die=die,
        wild=wild,
    )
