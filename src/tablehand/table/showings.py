"""Keeping what `Game.show` gave, since a command leaves most characters as they were."""

from types import FunctionType, MethodType
from typing import Any, cast

from msgspec import Struct

from tablehand.core.play import AnyPlay


class _Watched:
    """Stands in for a play, and keeps in its own attributes each part of it that is read."""

    __slots__ = ("__dict__", "_play")

    def __init__(self, play: AnyPlay) -> None:
        self._play = play

    def __getattr__(self, name: str) -> Any:
        if isinstance(method := getattr(type(self._play), name, None), FunctionType):
            return MethodType(method, self)
        value = vars(self)[name] = getattr(self._play, name)
        return value


class _Showing(Struct, frozen=True):
    character: Any
    read: dict[str, Any]
    keys: dict[str, Any]


class Showings:
    """A state is frozen and `show` is pure, so what read the same things gives the same keys."""

    def __init__(self, earlier: "Showings | None" = None) -> None:
        self._earlier = earlier._made if earlier else {}
        self._made: dict[str, list[_Showing]] = {}

    def show(self, play: AnyPlay, character: Any) -> dict[str, Any]:
        made = self._made.setdefault(character.name, [])
        for kept in (*made, *self._earlier.get(character.name, ())):
            if kept.character is character and all(
                getattr(play, name) is value for name, value in kept.read.items()
            ):
                break
        else:
            watched = _Watched(play)
            keys = play.game.show(cast(AnyPlay, watched), character)
            kept = _Showing(character, vars(watched), keys)
        made.append(kept)
        return kept.keys
