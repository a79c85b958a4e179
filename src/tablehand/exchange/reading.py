"""Reading a file's characters one by one, so that a bad one is named and spoils no other."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.chance.sources import Chance
from tablehand.core.game import AnyGame
from tablehand.core.layouts.arrivals import SHEET_LIMIT, Arrival, Source, too_much
from tablehand.core.model.state import State
from tablehand.core.play import AnyPlay, Play
from tablehand.core.refusal import Refusal
from tablehand.exchange.formats import read_file
from tablehand.exchange.tidying import printable, tidied

Track = Callable[[Sequence[Any]], Iterable[Any]]
"""Goes through a sequence, and shows how far it has come."""


class Unread(Struct, frozen=True):
    refusal: Refusal
    source: Any


class Reading(Struct, frozen=True):
    arrivals: tuple[Arrival, ...]
    unread: tuple[Unread, ...]

    def whole(self) -> tuple[Arrival, ...]:
        """Every character of the file, or else the refusal of the first that is bad."""
        if self.unread:
            raise self.unread[0].refusal
        return self.arrivals


def read(
    game: AnyGame,
    state: State,
    data: bytes,
    *,
    most: int = SHEET_LIMIT,
    check: Callable[[Arrival], object] = lambda one: None,
    track: Track = iter,
) -> Reading:
    """Refuses a file with no character that can be read. `check` may refuse any one of them."""
    play: AnyPlay = Play(game, state, Chance())
    play.forced = True  # A file's unlisted skills and odd builds are the GM's own choice.
    try:
        parts = read_file(play, data)
    except Refusal as refusal:
        raise _printable(refusal) from None
    if len(parts) > most:
        raise too_much(most)
    arrivals = []
    unread = []
    for part in track(parts):
        found = isinstance(part, Source)
        try:
            one = tidied(replace(part.read(), source=part.content) if found else part)
            check(one)
            arrivals.append(one)
        except Refusal as refusal:
            placed = refusal.at(part.place) if found and part.place else refusal
            unread.append(Unread(_printable(placed), part.content if found else part.source))
    if not arrivals:
        raise unread[0].refusal
    return Reading(tuple(arrivals), tuple(unread))


def _printable(refusal: Refusal) -> Refusal:
    return Refusal(refusal.code, printable(refusal.reason))
