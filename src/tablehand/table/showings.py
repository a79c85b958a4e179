"""Keeping what `Game.show` gave, since a command leaves most characters as they were."""

from collections.abc import Callable
from operator import attrgetter, methodcaller
from typing import Any, cast

from msgspec import Struct

from tablehand.core.play import AnyPlay

_Asked = list[tuple[Callable[[AnyPlay], object], object]]
"""Each question put to a play, with its answer."""


class _Watched:
    """Stands in for a play, and notes everything that is asked of it."""

    def __init__(self, play: AnyPlay, asked: _Asked) -> None:
        self._play = play
        self._asked = asked

    def __getattr__(self, name: str) -> Any:
        if callable(getattr(type(self._play), name, None)):
            return lambda *words, **keys: self._ask(methodcaller(name, *words, **keys))
        value = vars(self)[name] = self._ask(attrgetter(name))
        return value

    def _ask(self, question: Callable[[AnyPlay], object]) -> object:
        answer = question(self._play)
        self._asked.append((question, answer))
        return answer


class _Showing(Struct, frozen=True):
    character: Any
    asked: _Asked
    keys: dict[str, Any]

    def holds(self, play: AnyPlay, character: Any) -> bool:
        same = self.character is character
        try:
            return same and all(question(play) is answer for question, answer in self.asked)
        except KeyError:  # It asked about someone who has since left.
            return False


class Showings:
    """A state is frozen and `show` is pure, so the same answers give it the same keys."""

    def __init__(self, earlier: "Showings | None" = None) -> None:
        self._earlier = earlier._latest if earlier else {}
        self._latest: dict[str, _Showing] = {}

    def show(self, play: AnyPlay, character: Any) -> dict[str, Any]:
        name = character.name
        kept = self._latest.get(name) or self._earlier.get(name)
        if kept is None or not kept.holds(play, character):
            asked: _Asked = []
            keys = play.game.show(cast(AnyPlay, _Watched(play, asked)), character)
            kept = _Showing(character, asked, keys)
        self._latest[name] = kept
        return kept.keys
