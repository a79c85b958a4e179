"""What the API takes and gives. The OpenAPI document is made from these."""

from typing import Annotated, Any

from litestar.openapi import ResponseSpec
from msgspec import UNSET, Meta, Struct, UnsetType

from tablehand.table.buttons.moves import ShownButton
from tablehand.table.history.corrections import Difference
from tablehand.table.history.results import Error

_Keys = dict[str, Any]


class NewCampaign(Struct):
    name: str
    game: Annotated[str, Meta(description="As `tablehand play --game` takes it.")]
    packs: Annotated[list[str], Meta(description="Built-in packs, by name.")] = []


class Founded(Struct):
    ok: bool
    name: str
    game: str
    join_code: str
    display_token: Annotated[str, Meta(description="Read-only, until the join code changes.")]


class Join(Struct):
    code: str
    character: str


class Seated(Struct):
    ok: bool
    token: str


class Command(Struct):
    line: Annotated[str, Meta(description="One line of the table language.")]
    key: Annotated[
        str | None, Meta(description="A key that this seat has used before is not run again.")
    ] = None


class Hello(Struct):
    """The first message on a socket."""

    token: str


class Refused(Struct):
    ok: bool
    error: Error


class Reply(Struct):
    """The table language's reply, as this viewer may see it."""

    ok: Annotated[bool, Meta(description="Whether the command was carried out.")]
    seq: Annotated[int, Meta(description="The entry of the log after which this is the state.")]
    text: Annotated[str, Meta(description="What happened, with the working.")]
    roll: Annotated[_Keys | None, Meta(description="`total`, `success` and the game's keys.")]
    pending: Annotated[list[_Keys], Meta(description="Open questions, oldest first.")]
    characters: Annotated[dict[str, _Keys], Meta(description="By name, with the game's fields.")]
    table: Annotated[_Keys, Meta(description="`round`, `order`, `turn`, `rules` and the game's.")]
    error: Error | UnsetType = UNSET
    odds: Annotated[dict[str, str], Meta(description="Exact fractions.")] | UnsetType = UNSET
    problems: list[dict[str, str]] | UnsetType = UNSET
    differences: list[Difference] | UnsetType = UNSET


class Move(Struct):
    label: str
    line: Annotated[str, Meta(description="The command that it sends.")]
    detail: Annotated[str, Meta(description="Its targets, modifiers and cost, in words.")]
    odds: str
    complete: Annotated[bool, Meta(description="False if the line still lacks a choice.")]
    problem: Annotated[str, Meta(description="Why it would be refused, if it would be.")]

    @classmethod
    def of(cls, button: ShownButton) -> "Move":
        return cls(
            label=button.label,
            line=str(button.line),
            detail=button.detail,
            odds=button.odds,
            complete=not button.ask,
            problem=button.problem,
        )


class Asked(Struct):
    id: str
    actor: str
    prompt: str
    answers: list[Move]


class Moves(Struct):
    ok: bool
    moves: Annotated[list[Move], Meta(description="The character's likeliest moves.")]
    questions: Annotated[list[Asked], Meta(description="Those that this token may answer.")]


_ERRORS = {
    400: "The request is malformed.",
    401: "There is no valid token.",
    403: "This token may not do that, the code is wrong, or the request is from another origin.",
    404: "There is no such campaign, or no such character to join as.",
    413: "The request is too large.",
    429: "Too many requests, or too many wrong join codes.",
    503: "The database is locked or away. Retry a command with the same key.",
}


def responses(reply: type[Struct], *, never: tuple[int, ...] = ()) -> dict[int, ResponseSpec]:
    """What a route answers: `reply`, or any error but those that it `never` gives."""
    errors = {
        status: ResponseSpec(Refused, description=meaning, generate_examples=False)
        for status, meaning in _ERRORS.items()
        if status not in never
    }
    return {200: ResponseSpec(reply, description="The answer.", generate_examples=False), **errors}
