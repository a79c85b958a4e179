"""One look at a campaign's page, and the parts of the site that answer it."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from msgspec import Struct

from tablehand.core.language.line import Line
from tablehand.core.refusal import Refusal
from tablehand.table.viewing.views import View
from tablehand.web import screens
from tablehand.web.access import Guest
from tablehand.web.rendering import render

GM, SEATED, ANYONE = ("gm",), ("gm", "player"), ("gm", "player", "display")

Values = Mapping[str, list[str]]
"""A form's fields. A list, since several boxes can share a name."""


class Posted(Struct):
    """A form sent from Home or the join page."""

    form: str
    values: dict[str, list[str]] = {}


class Visit:
    """Everything on a page comes from `view`, the state as this viewer may see it."""

    def __init__(self, guest: Guest, origin: str, ui: Mapping[str, str]) -> None:
        self.hub = guest.hub
        self.room = guest.room
        self.seat = guest.seat
        self.viewer = guest.viewer
        self.origin = origin
        self.ui = ui
        """What this page has selected or filled in: its query string, kept by the script."""
        self.present = guest.room.live.present
        self.game = guest.room.live.game
        self.view = View(self.game, self.present.state, self.viewer)
        self.shared_view = (
            self.view if self.viewer.is_gm else self.room.public_view(self.view.state)
        )
        """For what is the same to everyone with this clearance, and so is worked out once."""
        self.play = self.view.play
        self.fragments = guest.room.fragments
        self.url = self.fragments.url

    def own_character(self, name: str) -> Any:
        character = self.play.characters.get(name)
        if character is None or not self.play.sees(name):
            raise Refusal("unknown_name", "That character is no longer at the table. Go back.")
        if not self.viewer.runs(character):
            raise Refusal("forbidden", "That is not your character. Ask the GM.")
        return character

    def render(self, template: str, context: Mapping[str, Any]) -> str:
        common = {
            "visit": self,
            "game": self.game,
            "gm": self.viewer.is_gm,
            "campaign": self.room.record,
            "button": self.fragments.button,
        }
        return render(template, {**common, **context})


class Part(Struct, frozen=True):
    """A screen, which is kept live, or a dialog. `draw` runs off the event loop."""

    roles: tuple[str, ...]
    draw: Callable[[Visit], str]
    title: str = ""


class Outcome(Struct, frozen=True):
    """What a form comes to: lines to run as one step, then somewhere to go."""

    lines: Sequence[Line] | str = ()
    go: str | None = None


class Form(Struct, frozen=True):
    """`submit` runs off the event loop, and may change what is outside the log itself."""

    roles: tuple[str, ...]
    submit: Callable[[Visit, Values], Outcome]


class Feature(Struct, frozen=True):
    """What one module of `screens` adds to the site, as its `FEATURE`."""

    screens: dict[str, Part] = {}
    dialogs: dict[str, Part] = {}
    forms: dict[str, Form] = {}
    routes: tuple[Any, ...] = ()


@cache
def site() -> Feature:
    modules = (
        import_module(f"{screens.__name__}.{m.name}") for m in iter_modules(screens.__path__)
    )
    features: list[Feature] = [module.FEATURE for module in modules if hasattr(module, "FEATURE")]
    return Feature(
        {name: part for feature in features for name, part in feature.screens.items()},
        {name: part for feature in features for name, part in feature.dialogs.items()},
        {name: form for feature in features for name, form in feature.forms.items()},
        tuple(route for feature in features for route in feature.routes),
    )


def first(values: Values, key: str) -> str:
    return next(iter(values.get(key, ())), "")
