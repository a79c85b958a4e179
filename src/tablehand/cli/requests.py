"""What `roll` and `odds` are asked: numbers on the command line, or a stream of JSON."""

import json
import re
import sys
from collections.abc import Callable
from typing import NamedTuple

from tablehand.cli.output import print_json, refuse
from tablehand.core.refusal import Code, Refusal

STREAM = "-"

_WHOLE = re.compile("([-+−–]?)0*([0-9]+)")
_LONGEST_NUMBER = 100


class Request(NamedTuple):
    expr: str
    dice: list[int] | None
    at_least: int | None


def whole_number(text: str, option: str, code: Code) -> int:
    if len(text) > _LONGEST_NUMBER:
        raise Refusal("too_large", f"That is too long for {option}. Use a smaller number.")
    match = _WHOLE.fullmatch(text.strip())
    if match is None:
        raise Refusal(code, f'{option} cannot take "{text}". Use whole numbers.')
    return int(match[2]) if match[1] in ("", "+") else -int(match[2])


def answer_stream(answer: Callable[[Request], dict[str, object]]) -> None:
    """One reply for each line of standard input, whatever the line holds."""
    for line in sys.stdin.buffer:
        try:
            print_json(answer(_request(line)))
        except Refusal as refusal:
            refuse(refusal, as_json=True)


def _request(line: bytes) -> Request:
    try:
        fields = json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        fields = None
    if isinstance(fields, dict):
        expr, dice, at_least = map(fields.get, Request._fields)
        if (
            isinstance(expr, str)
            and (dice is None or (type(dice) is list and all(type(face) is int for face in dice)))
            and (at_least is None or type(at_least) is int)
        ):
            return Request(expr, dice, at_least)
    raise Refusal(
        "syntax", 'Send one JSON object a line, such as {"expr":"2d6","dice":[3,5],"at_least":7}.'
    )
