"""`tablehand odds`."""

from tablehand import notation
from tablehand.cli.output import print_json
from tablehand.cli.requests import STREAM, Request, answer_stream
from tablehand.cli.terminal.bars import bar, percentage
from tablehand.core.refusal import Refusal

_LONGEST_FRACTION = 40


def odds(expression: str, /, *, at_least: int | None = None, json: bool = False) -> None:
    """The exact odds of dice, such as 3d6 or s8+1, with a histogram.

    Parameters
    ----------
    expression
        Dice notation, or - to answer one JSON request for each line of input.
    at_least
        Also give the chance of this total or more.
    json
        Print JSON, for programs.
    """
    if expression == STREAM:

        def answer(request: Request) -> dict[str, object]:
            target = at_least if request.at_least is None else request.at_least
            return _reply(notation.odds(request.expr, target))

        answer_stream(answer)
        return
    found = notation.odds(expression, at_least)
    if json:
        print_json(_reply(found))
    else:
        print(_headline(found), _histogram(expression), sep="\n\n")


def _reply(found: notation.Odds) -> dict[str, object]:
    chance = None if found.at_least is None else str(found.at_least)
    return {"ok": True} | found._asdict() | {"at_least": chance}


def _headline(found: notation.Odds) -> str:
    span = f"{found.min} or more" if found.max is None else f"{found.min} to {found.max}"
    text = f"{found.reading}: {span}, mean {found.mean:.9g}"
    if found.at_least is not None:
        text += f"\nAt least {found.target}: {percentage(found.at_least)}"
        if 1 < len(exactly := str(found.at_least)) <= _LONGEST_FRACTION:
            text += f" ({exactly})"
    return text


def _histogram(expression: str) -> str:
    try:
        bars = notation.chart(expression).bars
    except Refusal:
        return "There are too many totals to draw."
    tallest = max(each.chance for each in bars)
    width = max(len("Total"), *(len(each.label) for each in bars))
    rows = [
        f"{label:>{width}}  {percentage(chance):>7}  {percentage(at_least):>8}  "
        f"{bar(chance / tallest)}".rstrip()
        for label, chance, at_least in bars
    ]
    return "\n".join([f"{'Total':>{width}}   Chance  At least", *rows])
