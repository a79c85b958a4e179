"""What a command came to, apart from the state that it left."""

from typing import Any

from msgspec import Struct

from tablehand.core.model.facts import Fact
from tablehand.core.names import fold
from tablehand.core.refusal import Code
from tablehand.table.history.log import Entry
from tablehand.table.language.verbs import Amend


class Error(Struct, frozen=True):
    """Why a command was refused."""

    code: Code
    message: str


class Result(Struct, frozen=True, omit_defaults=True):
    """All of a reply but the state. A retry is answered from this."""

    error: Error | None = None
    facts: tuple[Fact, ...] = ()
    roll: int | None = None
    keys: dict[str, Any] = {}


def result_of(entry: Entry) -> Result:
    """What an entry tells: the command that it played, or else what it took back or put back."""
    if entry.kind == "command" or (entry.line and fold(entry.line.verb) == Amend.verb):
        return Result(facts=entry.acts[0].facts, roll=entry.acts[0].roll)
    return Result(facts=entry.notice)
