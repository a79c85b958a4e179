"""One folder a game. A game is found by being here, and is loaded only when it is played."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from tablehand.core.game import AnyGame
from tablehand.core.names import look_up


def game_names() -> list[str]:
    return [folder.name.replace("_", "-") for folder in iter_modules(__path__) if folder.ispkg]


@cache
def load_game(name: str) -> AnyGame:
    folder = look_up("game", name, game_names()).replace("-", "_")
    game: AnyGame = import_module(f"{__name__}.{folder}").GAME
    return game


def all_games() -> list[AnyGame]:
    return [load_game(name) for name in game_names()]
