"""`tablehand roll`."""

from random import Random

from tablehand import notation
from tablehand.cli.output import print_json
from tablehand.cli.requests import STREAM, Request, answer_stream, whole_number


def roll(
    expression: str, /, *, dice: str | None = None, seed: int | None = None, json: bool = False
) -> None:
    """Roll dice, such as 4d6kh3+2 or s8t6.

    Parameters
    ----------
    expression
        Dice notation, or - to answer one JSON request for each line of input.
    dice
        The faces of real dice, from left to right: 3,5,6.
    seed
        Makes the roll repeat.
    json
        Print JSON, for programs.
    """
    if expression == STREAM:
        seeds = Random(seed)

        def answer(request: Request) -> dict[str, object]:
            return _reply(notation.roll(request.expr, request.dice, seeds.getrandbits(64)))

        answer_stream(answer)
        return
    rolled = notation.roll(expression, None if dice is None else _faces(dice), seed)
    if json:
        print_json(_reply(rolled))
    else:
        print(rolled.text)


def _faces(text: str) -> list[int]:
    return [whole_number(face, "--dice", "bad_dice") for face in text.split(",")] if text else []


def _reply(rolled: notation.Rolled) -> dict[str, object]:
    return {"ok": True} | {k: v for k, v in rolled._asdict().items() if v is not None}
