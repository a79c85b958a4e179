"""A campaign's links, and the pieces of its pages that are drawn again and again."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any
from urllib.parse import urlencode

from markupsafe import Markup
from msgspec import json
from msgspec.structs import replace

from tablehand.core.language.line import Line
from tablehand.core.play import AnyPlay
from tablehand.table.buttons import ShownButton
from tablehand.web.portraits import Portrait, portrait_of
from tablehand.web.rendering import macro

_CACHED = 300
"""Enough for the buttons, rows and feed entries on one table's pages."""


class _Arguments(bytes):
    """A macro's arguments, compared by their JSON, since a dict among them cannot be hashed."""

    values: tuple[Any, ...]


class Fragments:
    def __init__(self, campaign: str) -> None:
        self._campaign = campaign
        self._cached = lru_cache(_CACHED)(self._draw)

    def url(self, path: str = "table", /, **query: object) -> str:
        given = urlencode({key: value for key, value in query.items() if value is not None})
        address = f"/c/{self._campaign}/{path}"
        return f"{address}?{given}" if given else address

    def form_url(self, line: Line) -> str:
        """The form of the line's verb, filled in from it."""
        return self.url("dialog/verb", line=json.encode(line).decode())

    def card_url(self, line: Line) -> str:
        return self.url("dialog/card", line=json.encode(line).decode())

    def portrait(self, play: AnyPlay, name: str) -> Portrait:
        monogram = portrait_of(play.characters, name)
        character = play.characters.get(name)
        if character and character.portrait and play.sees(name):
            return replace(monogram, address=self.url(f"picture/{character.portrait}"))
        return monogram

    def draw(self, template: str, name: str, *values: object) -> Markup:
        """Call a macro. It sees nothing but its arguments, so its result can be cached by them."""
        arguments = _Arguments(json.encode(values))
        arguments.values = values
        drawn = self._cached(template, name, arguments)
        del arguments.values  # The cache keeps its key, and would keep all of these with it.
        return drawn

    def macros(self, template: str) -> Callable[..., Markup]:
        """`draw`, for a page that calls many of one template's macros."""
        return partial(self.draw, template)

    def button(self, button: ShownButton, style: str = "", shortcut: str | int = "") -> Markup:
        return self.draw("parts/pieces.html", "button", button, style, shortcut)

    def _draw(self, template: str, name: str, arguments: _Arguments) -> Markup:
        return macro(template, name)(self, *arguments.values)
