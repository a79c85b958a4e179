"""Printing for programs and for people."""

import json
import sys

from tablehand.core.refusal import Refusal

REFUSED = 2
"""The exit status of a command that was refused."""


def print_json(value: object) -> None:
    print(json.dumps(value, separators=(",", ":")), flush=True)


def refuse(refusal: Refusal, *, as_json: bool) -> int:
    """Report a refusal, and give the exit status for it."""
    if as_json:
        print_json(refusal.as_dict())
    else:
        print(refusal.message, file=sys.stderr)
    return REFUSED
