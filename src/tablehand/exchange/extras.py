"""The modules that a game's folder may hold for the sake of files and paper."""

from typing import cast

from tablehand.core.arrivals import Readers
from tablehand.core.game import AnyGame
from tablehand.core.layouts.paper import Layouts
from tablehand.core.refusal import Refusal


def readers_of(game: AnyGame) -> Readers | None:
    return cast(Readers | None, game.module("sheet.imports"))


def layouts_of(game: AnyGame) -> Layouts:
    layouts = game.module("screens.printing")
    if layouts is None:
        raise Refusal("bad_value", f"{game.title} has no printed sheet. Export its roster instead.")
    return cast(Layouts, layouts)


def other_game(played: AnyGame, wanted: str) -> Refusal:
    return Refusal("bad_value", f"This campaign plays {played.title}. Choose a {wanted} one.")
