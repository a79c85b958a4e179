"""A view whose work is remembered, since a command leaves most of every page as it was."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar
from urllib.parse import quote_plus

from tablehand.core.game import AnyGame
from tablehand.table.viewing.viewers import DISPLAY, Viewer
from tablehand.table.viewing.views import View
from tablehand.web.memory import Memory

_P = ParamSpec("_P")
_T = TypeVar("_T")
_quoted = lru_cache(maxsize=1024)(quote_plus)


class Sight(View):
    def __init__(self, game: AnyGame, memory: Memory, viewer: Viewer, campaign: str) -> None:
        super().__init__(game, memory.watched.state, viewer)
        self.memory = memory
        self._campaign = campaign
        self._public = Sight(game, memory, DISPLAY, campaign) if viewer.role == "player" else None

    @property
    def shared(self) -> "Sight":
        """As all with this clearance see it, so that one drawing serves every phone."""
        return self._public or self

    def url(self, path: str = "table", /, **query: object) -> str:
        given = [
            f"{key}={_quoted(str(value))}" for key, value in query.items() if value is not None
        ]
        return f"/c/{self._campaign}/{path}{'?' if given else ''}{'&'.join(given)}"

    def remembers(self, work: Callable[..., object], *given: object) -> bool:
        """Whether some `remembered` work would be spared."""
        return self.memory.find((work, self.viewer, given[:1]), given) is not None

    def kept(self, slot: str, *given: object, caller: Callable[[], str]) -> str:
        """`remembered` for a template's `call` block, which names every variable that it uses."""
        return self.memory.recall((slot, self.viewer), lambda *_: caller(), self, *given)


def remembered(work: Callable[Concatenate[Sight, _P], _T]) -> Callable[Concatenate[Sight, _P], _T]:
    """Do the work again only when its arguments differ, or something that it read has changed.

    It may depend on nothing else, and may return no character. Each viewer has a slot for each
    value of the argument after the sight, so that must be one of few, such as a name.
    """

    @wraps(work)
    def recalled(sight: Sight, /, *given: Any) -> _T:
        return sight.memory.recall((recalled, sight.viewer, given[:1]), work, sight, *given)

    return recalled  # type: ignore[return-value]  # Arguments are given by position.
