"""What a screen, a dialog or a form is given, and what a form gives back."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from tablehand.core.language.line import Line
from tablehand.core.refusal import Refusal
from tablehand.table.viewing.views import View
from tablehand.web.portraits import Portrait
from tablehand.web.rendering import render
from tablehand.web.rooms.access import Guest

Values = Mapping[str, list[str]]
"""A form's fields. A list, since several boxes can share a name."""


class Posted(Struct):
    """A form sent from Home or the join page."""

    form: str
    values: dict[str, list[str]] = {}


class Page:
    """One viewer's page. All that it shows comes from `view`, the state as they may see it."""

    def __init__(self, guest: Guest, ui: Mapping[str, str], *, origin: str = "") -> None:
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

    def portrait(self, name: str) -> Portrait:
        return self.fragments.portrait(self.play, name)

    def picture_url(self, picture: str) -> str:
        return self.url(f"picture/{picture}")

    def render(self, template: str, context: Mapping[str, Any]) -> str:
        common = {
            "page": self,
            "game": self.game,
            "gm": self.viewer.is_gm,
            "campaign": self.room.record,
            "button": self.fragments.button,
        }
        return render(template, {**common, **context})


class Outcome(Struct, frozen=True):
    """What a form comes to: lines to run as one step, then somewhere to go."""

    lines: Sequence[Line] = ()
    go: str | None = None
    dialog: str = ""
    """Shown in place of the form, when there is more to see or ask before anything is done."""


def first(values: Values, key: str) -> str:
    return next(iter(values.get(key, ())), "")
