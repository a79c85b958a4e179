"""Templates: the pages' own, and each game's under its name."""

from collections.abc import Callable, Mapping, MutableMapping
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
from litestar import MediaType, Response
from markupsafe import Markup
from msgspec import json

from tablehand.core.chance.cards import SUITS, card_name
from tablehand.core.language.line import Line, as_text, line
from tablehand.core.names import counted, listed, signed
from tablehand.games import all_games
from tablehand.table.language.odds import percent
from tablehand.web.prose import as_html


def sending(*lines: Line) -> str:
    """The value of a button's `data-send`."""
    return json.encode({"lines": lines}).decode()


def submitting(form: str, **values: str) -> str:
    """The `data-send` of a button that stands for a whole form."""
    listed_values = {name: [value] for name, value in values.items()}
    return json.encode({"form": form, "values": listed_values}).decode()


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a ChainMap, which it copies slowly for every template and import."""
        return {**self.globals, **(d or {})}


@cache
def _environment() -> Environment:
    games: dict[str, BaseLoader] = {
        game.name: FileSystemLoader(str(game.folder / "templates")) for game in all_games()
    }
    environment = _Environment(
        loader=ChoiceLoader([PackageLoader("tablehand.web"), PrefixLoader(games)]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {
        "line": line,
        "sending": sending,
        "submitting": submitting,
        "suits": SUITS,
    }
    environment.filters |= {
        "as_text": as_text,
        "card_name": card_name,
        "counted": counted,
        "first": lambda items: next(iter(items), None),
        "hex": lambda text: text.encode().hex(),
        "json": lambda value: json.encode(value).decode(),
        "kind": lambda field: type(field.kind).__name__,
        "listed": listed,
        "markdown": as_html,
        "percent": percent,
        "signed": signed,
    }
    # To include one that is missing, Jinja would look on the disk again every time.
    environment.globals["templates"] = frozenset(environment.list_templates())
    return environment


def render(template: str, context: Mapping[str, Any]) -> str:
    return _environment().get_template(template).render(context)


@cache
def macro(template: str, name: str) -> Callable[..., Markup]:
    found: Callable[..., Markup] = getattr(_environment().get_template(template).module, name)
    return found


def html(template: str, context: Mapping[str, Any], status: int = 200) -> Response[str]:
    return Response(render(template, context), media_type=MediaType.HTML, status_code=status)
