"""The arguments of `roll` and `odds`, read by hand.

Loading cyclopts takes longer than either command does, and it would take `-d6+7` for an option.
"""

import re

from tablehand.cli.commands.odds import odds
from tablehand.cli.commands.roll import roll
from tablehand.cli.exit_status import run_command
from tablehand.cli.requests import whole_number
from tablehand.core.refusal import Refusal

_OPTIONS = {"roll": ("--dice", "--seed"), "odds": ("--at-least",)}
_LIKE_AN_OPTION = re.compile("--(?!df)[a-z]{2}")


def run(arguments: list[str]) -> int:
    return run_command(_dispatch, arguments)


def _dispatch(arguments: list[str]) -> None:
    command = arguments[0]
    rest = iter(arguments[1:])
    words: list[str] = []
    given: dict[str, str] = {}
    for argument in rest:
        name, equals, value = argument.partition("=")
        if name in _OPTIONS[command]:
            following = value if equals else next(rest, "--json")
            if following == "--json":
                raise Refusal("syntax", f"{name} needs a value. Type it after {name}.")
            given[name] = following
        elif argument not in ("--json", "--"):
            if _LIKE_AN_OPTION.match(argument):
                known = ", ".join(_OPTIONS[command])
                raise Refusal("syntax", f"{command} has no {name}. It takes {known} and --json.")
            words.append(argument)

    def number(name: str) -> int | None:
        return whole_number(given[name], name, "bad_value") if name in given else None

    expression = " ".join(words)
    as_json = "--json" in arguments
    if command == "roll":
        roll(expression, dice=given.get("--dice"), seed=number("--seed"), json=as_json)
    else:
        odds(expression, at_least=number("--at-least"), json=as_json)
