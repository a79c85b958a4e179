"""Templates: the pages' own, and each game's under its name."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from jinja2 import (
    BaseLoader,
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PackageLoader,
    PrefixLoader,
    StrictUndefined,
)
from jinja2.runtime import Macro
from litestar import MediaType, Response
from msgspec import json

from tablehand.core.cards import SUITS, card_name
from tablehand.core.line import Line, as_text, line
from tablehand.core.names import counted, listed, signed
from tablehand.games import all_games
from tablehand.table.odds import percent

_PIECES_KEPT = 10_000
_DRAWN: dict[tuple[str, bytes], str] = {}


def sending(*lines: Line) -> str:
    """The value of a button's `data-send`."""
    return json.encode({"lines": lines}).decode()


def _reused(macro: Macro, value: object) -> str:
    """A macro's HTML for a value that it alone depends on. Most of a page is as it last was."""
    key = macro.name, json.encode(value)
    drawn = _DRAWN.get(key)
    if drawn is None:
        if len(_DRAWN) >= _PIECES_KEPT:
            _DRAWN.clear()
        drawn = _DRAWN[key] = macro(value)
    return drawn


@cache
def _environment() -> Environment:
    games: dict[str, BaseLoader] = {
        game.name: FileSystemLoader(str(game.folder / "templates")) for game in all_games()
    }
    environment = Environment(
        loader=ChoiceLoader([PackageLoader("tablehand.web"), PrefixLoader(games)]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {"line": line, "reused": _reused, "sending": sending, "suits": SUITS}
    environment.filters |= {
        "as_text": as_text,
        "card_name": card_name,
        "counted": counted,
        "first": lambda items: next(iter(items), None),
        "json": lambda value: json.encode(value).decode(),
        "kind": lambda field: type(field.kind).__name__,
        "listed": listed,
        "percent": percent,
        "signed": signed,
    }
    return environment


def render(template: str, context: Mapping[str, Any]) -> str:
    return _environment().get_template(template).render(context)


def html(template: str, context: Mapping[str, Any], status: int = 200) -> Response[str]:
    return Response(render(template, context), media_type=MediaType.HTML, status_code=status)
