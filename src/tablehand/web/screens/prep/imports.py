"""Importing characters: a file is read, looked over and put right, and then brought in."""

import asyncio
import secrets
from collections.abc import Callable, Iterator, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from litestar import post
from litestar.params import FromPath
from msgspec import Struct

from tablehand.core.language.values import Number
from tablehand.core.layouts.arrivals import SHEET_LIMIT, Arrival, too_much
from tablehand.core.names import fold
from tablehand.core.refusal import Refusal
from tablehand.core.rules.sheets import names_in_use
from tablehand.exchange.formats import SIZE_LIMIT
from tablehand.exchange.imports import plan_of
from tablehand.exchange.review import Choice, Review, book_named, source_text
from tablehand.web.rooms.access import AnyRequest, admit_gm
from tablehand.web.rooms.hub import Room
from tablehand.web.screens.page import Outcome, Page, Values, first
from tablehand.web.screens.prep import updates
from tablehand.web.screens.prep.bestiary import bestiary_of
from tablehand.web.screens.transfers import uploaded

_PAGE = 20
_PROGRESS_STEP = 100


class _Preview(Struct, frozen=True):
    id: str
    book: str
    review: Review


class _Entry(Struct, frozen=True):
    at: int
    arrival: Arrival
    choice: Choice
    card: tuple[str, ...]
    source: str
    in_use: bool


# A file can be larger than a tap, so it waits here for the GM to confirm it.
_previews: WeakKeyDictionary[Room, _Preview] = WeakKeyDictionary()
_progress: WeakKeyDictionary[Room, tuple[int, int]] = WeakKeyDictionary()


def progress(page: Page) -> tuple[int, int] | None:
    """How many characters of a long file have been read, and how many it has."""
    return _progress.get(page.room)


@post("/c/{campaign:str}/import-file", status_code=200, request_max_body_size=None)
async def upload(request: AnyRequest, campaign: FromPath[str]) -> dict[str, Any]:
    guest = await admit_gm(request, campaign)
    data = await uploaded(request, SIZE_LIMIT, too_much())
    if request.query_params.get("update"):
        dialog = await asyncio.to_thread(updates.preview, Page(guest, {}), data)
        return {"ok": True, "dialog": dialog}
    book = book_named(request.query_params.get("file_name", ""))
    room = guest.room
    loop = asyncio.get_running_loop()
    try:
        dialog = await asyncio.to_thread(
            _read, Page(guest, {}), book, data, lambda: loop.call_soon_threadsafe(room.wake)
        )
    finally:
        if _progress.pop(room, None):
            room.wake()
    return {"ok": True, "dialog": dialog}


def _read(page: Page, book: str, data: bytes, redraw: Callable[[], object]) -> str:
    def track(parts: Sequence[Any]) -> Iterator[Any]:
        for done, part in enumerate(parts):
            if done and not done % _PROGRESS_STEP:
                _progress[page.room] = done, len(parts)
                redraw()
            yield part

    review = Review(page.game, page.present.state, data, track)
    preview = _previews[page.room] = _Preview(secrets.token_hex(8), book, review)
    return _dialog(page, preview, 0)


def _places(review: Review, start: int) -> range:
    return range(start, min(start + _PAGE, len(review.arrivals)))


def _dialog(page: Page, preview: _Preview, start: int) -> str:
    review = preview.review
    taken = names_in_use(page.play)
    entries = [
        _Entry(
            at,
            review.arrivals[at],
            review.choices[at],
            card=review.creatures[at].card,
            source=source_text(review.arrivals[at].source),
            in_use=fold(review.choices[at].name) in taken,
        )
        for at in _places(review, start)
    ]
    context = {
        "id": preview.id,
        "entries": entries,
        "start": start,
        "step": _PAGE,
        "count": len(review.arrivals),
        "fits_a_table": len(review.arrivals) <= SHEET_LIMIT,
        "unread": [(bad.refusal.reason, source_text(bad.source)) for bad in review.unread[:_PAGE]],
        "unread_count": len(review.unread),
        "labels": {field.key: field.label for field in page.game.fields(page.play, None)},
    }
    return page.render("prep/dialogs/import.html", context)


def confirm(page: Page, values: Values) -> Outcome:
    """Keep the changes made on one page of the preview. Then turn the page, or import."""
    preview = _previews.get(page.room)
    if preview is None or preview.id != first(values, "id"):
        raise Refusal("stale", updates.STALE_PREVIEW)
    review = preview.review
    place = Number(0, len(review.arrivals) - 1)
    for at in _places(review, place.read(first(values, "start"), "start")):
        review.choose(at, _choice(review, at, values))
    if turn_to := first(values, "turn_to"):
        return Outcome(dialog=_dialog(page, preview, place.read(turn_to, "turn_to")))
    if first(values, "bestiary"):
        bestiary_of(page).add(preview.book, (review.creatures[at] for at in review.wanted()))
        return Outcome(go=page.url("prep"))
    lines = plan_of(page.game, page.present.state, [*map(review.amended, review.wanted())]).lines
    if first(values, "hidden"):
        lines = tuple(
            one.having({"hidden": "yes"}) if one.verb in ("add", "set") else one for one in lines
        )
    return Outcome(lines, page.url("table"))


def _choice(review: Review, at: int, values: Values) -> Choice:
    guesses = enumerate(review.arrivals[at].guesses)
    agreed = values.get(f"guess.{at}", ())
    return Choice(
        first(values, f"name.{at}"),
        marks={key: key in values.get(f"mark.{at}", ()) for key in review.choices[at].marks},
        declined=frozenset(n for n, guess in guesses if guess.declinable and str(n) not in agreed),
        left_out=not first(values, f"wanted.{at}"),
    )


ROUTES = (upload,)
