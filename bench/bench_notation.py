"""Dice notation beside icepool and d20. Each starts from nothing, and the answers must agree."""

import json
import subprocess
import sys
from collections.abc import Callable
from fractions import Fraction
from shutil import which
from statistics import fmean, geometric_mean
from sysconfig import get_path
from time import process_time

import d20
import icepool

from bench.report import Report, paired
from tablehand import Refusal, chances, odds, roll

Answers = list[Fraction]

TRAIT_DICE = (4, 6, 8, 10, 12)
NEEDED = range(2, 13)
"""A success or a raise, at each modifier from +2 to -4."""
ROLLS = 2_000
PAST_A_LIMIT = (
    ("d6+" * 400, None),
    ("(" * 400 + "1" + ")" * 400, None),
    ("10001d6", None),
    ("10000d6", 35_000),
    ("d6!", 10**9),
    ("d1000000*d1000000", 10**11),
    ("5000d1000kh2500", None),
    ("+".join(["50d100"] * 140), 350_000),
    ("(" * 45 + "+".join(["9d99!/2"] * 90) + ")/2" * 45, 1),
)


def fresh_die(sides: int) -> icepool.Die[int]:
    """Not `icepool.d`, which remembers its dice and all that was worked out about them."""
    return icepool.Die(range(1, sides + 1))


def exploding(sides: int, up_to: int) -> icepool.Die[int]:
    """The shallowest explosion that is still exact for totals `up_to`."""
    return fresh_die(sides).explode(depth=(up_to - 1) // sides)


def our_trait_table() -> Answers:
    return [c for sides in TRAIT_DICE for form in "es" for c in chances(f"{form}{sides}", NEEDED)]


def their_trait_table() -> Answers:
    wild, answers = exploding(6, NEEDED[-1]), []
    for sides in TRAIT_DICE:
        trait = exploding(sides, NEEDED[-1])
        for die in (trait, icepool.highest(trait, wild)):
            answers += [die.probability(">=", needed) for needed in NEEDED]
    return answers


def their_sum(die: icepool.Die[int], number: int, cap: int | None = None) -> icepool.Die[int]:
    """By doubling, and clipped at the target. Both are several times faster than `number @ die`."""
    if number == 1:
        return die
    half = their_sum(die, number // 2, cap)
    total = half + half + die if number % 2 else half + half
    return total if cap is None else total.clip(None, cap)


def ours(expression: str, target: int) -> Callable[[], object]:
    return lambda: odds(expression, target).at_least


ODDS: dict[str, tuple[Callable[[], object], Callable[[], object]]] = {
    "The Savage Worlds trait table": (our_trait_table, their_trait_table),
    "100d6, at least 350": (
        ours("100d6", 350),
        lambda: their_sum(fresh_die(6), 100).probability(">=", 350),
    ),
    "50d20kh10, at least 180": (
        ours("50d20kh10", 180),
        lambda: fresh_die(20).highest(50, 10).probability(">=", 180),
    ),
    # The other nine dice show at least 9, so no one die matters past 51.
    "10d6!, at least 60": (
        ours("10d6!", 60),
        lambda: their_sum(exploding(6, 51), 10, 60).probability(">=", 60),
    ),
}


def forgetful(work: Callable[[], object]) -> Callable[[], object]:
    """icepool keeps the states of its pool evaluators from one call to the next."""

    def afresh() -> object:
        vars(icepool.evaluator.sum_evaluator).pop("_cache", None)
        return work()

    return afresh


def exact_odds(report: Report) -> None:
    ratios = []
    for name, (our_work, their_work) in ODDS.items():
        agree = our_work() == their_work()
        our_time, their_time = paired(our_work, forgetful(their_work))
        ratios.append(ratio := their_time / our_time)
        measured = f"{our_time * 1e3:.2f} ms, {ratio:.1f}x icepool{'' if agree else ', DISAGREES'}"
        report.row(name, measured, "5x", agree and ratio >= 5)
    mean = geometric_mean(ratios)
    report.row("Their geometric mean", f"{mean:.0f}x", "20x", mean >= 20)


def rolling(report: Report) -> None:
    text, roller = "4d6kh3+2", d20.Roller()

    def our_rolls() -> list[int]:
        return [roll(text).total for _ in range(ROLLS)]

    def their_rolls() -> list[int]:
        # Its roller remembers what it has parsed, so the parser is called directly.
        parse = d20.diceast.parser.parse
        return [roller.roll(parse(text, start="expr")).total for _ in range(ROLLS)]

    # Six standard errors of the mean of so many rolls.
    agree = all(abs(fmean(work()) - odds(text).mean) < 0.4 for work in (our_rolls, their_rolls))
    our_time, their_time = paired(our_rolls, their_rolls, rounds=7)
    ratio = their_time / our_time
    measured = f"{ROLLS / our_time:,.0f} a second, {ratio:.1f}x d20{'' if agree else ', DISAGREES'}"
    report.row(f"Read and roll {text}", measured, "3x", agree and ratio >= 3)


def cold_start(report: Report) -> None:
    command = which("tablehand", path=get_path("scripts")) or "tablehand"
    script = (
        "from icepool import d6, d8, highest;"
        "print(highest(d8.explode(depth=0), d6.explode(depth=0)).probability('>=', 4))"
    )

    def output(*arguments: str) -> str:
        return subprocess.run(arguments, capture_output=True, encoding="utf-8", check=True).stdout

    def our_answer(*flags: str) -> str:
        return output(command, "odds", "s8", "--at-least", "4", *flags)

    def their_answer() -> str:
        return output(sys.executable, "-c", script).strip()

    agree = json.loads(our_answer("--json"))["at_least"] == their_answer()
    our_time, their_time = paired(our_answer, their_answer)
    measured = f"{our_time * 1e3:.0f} ms, icepool {their_time * 1e3:.0f} ms"
    met = agree and our_time <= their_time
    report.row("tablehand odds s8 --at-least 4, cold", measured, "no slower", met)


def seconds_to_refuse(expression: str, target: int | None) -> float:
    start = process_time()
    try:
        odds(expression, target)
    except Refusal as refusal:
        if refusal.code == "too_large":
            return process_time() - start
    return float("inf")


def main() -> int:
    report = Report("Dice notation")
    exact_odds(report)
    rolling(report)
    cold_start(report)
    slowest = max(seconds_to_refuse(*request) for request in PAST_A_LIMIT)
    report.row("The slowest too_large", f"{slowest * 1e3:.0f} ms", "100 ms", slowest <= 0.1)
    return int(report.missed)


if __name__ == "__main__":
    sys.exit(main())
