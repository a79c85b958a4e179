"""How much work one step of several lines may ask of the table."""

import time
from collections.abc import Sequence

from tablehand.core.chance.dice import Faces, Throw
from tablehand.core.chance.sources import Chance
from tablehand.core.refusal import Refusal
from tablehand.table.viewing.viewers import Viewer

DICE = 10_000
PLAYER_SECONDS = 0.5
"""Of this thread's own work. The GM has no such limit, since a long import may need more."""


class Budget(Chance):
    """The table's dice, counted. It is checked between lines, so one line is never refused."""

    def __init__(self, source: Chance, viewer: Viewer) -> None:
        self._source = source
        self._is_timed = not viewer.is_gm
        self._began = time.thread_time()
        self._dice = 0

    def roll(self, throw: Throw) -> Faces:
        self._dice += len(throw.dice)
        return self._source.roll(throw)

    def card(self, deck: Sequence[str], name: str) -> str:
        return self._source.card(deck, name)

    def check(self) -> None:
        is_late = self._is_timed and time.thread_time() - self._began >= PLAYER_SECONDS
        if is_late or self._dice >= DICE:
            raise Refusal("too_large", "That is too much for one step. Do it in parts.")
