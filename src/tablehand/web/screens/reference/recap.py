"""The Recap screen: a night as this viewer may see it, as a page and as Markdown."""

import asyncio
import re
from weakref import WeakKeyDictionary

from litestar import Response, get
from litestar.params import FromPath
from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.model.facts import Audience
from tablehand.core.refusal import Refusal
from tablehand.table.history.log import Entry, Log
from tablehand.table.reports.ledger import parts_of
from tablehand.table.reports.nights import nights
from tablehand.table.reports.recap import Recap, recap_of
from tablehand.table.reports.recap_markdown import as_markdown
from tablehand.table.viewing.viewers import DISPLAY
from tablehand.web.rooms.access import AnyRequest
from tablehand.web.screens.files import seated_page
from tablehand.web.screens.page import Page
from tablehand.web.screens.transfers import download

_KEPT = 16


class _Wanted(Struct, frozen=True):
    """The last night played that is no later than game night `night`, or than act `until`."""

    clearance: Audience
    night: int | None
    until: int | None


class _Found(Struct, frozen=True):
    seq: int
    """The entry up to which it is known to hold."""
    recap: Recap | None = None
    number: int = 0
    earlier: int | None = None
    """The `until` of the night before."""
    latest: bool = True


_found: WeakKeyDictionary[Log, dict[_Wanted, _Found]] = WeakKeyDictionary()


def _wanted(page: Page) -> _Wanted:
    def number(key: str) -> int | None:
        text = page.ui.get(key, "")
        return int(text) if re.fullmatch("[0-9]{1,9}", text) else None

    viewer = DISPLAY if page.ui.get("for") == "players" else page.viewer
    return _Wanted(viewer.clearance(page.play.settings), number("night"), number("until"))


def _search(page: Page, wanted: _Wanted) -> _Found:
    seq = page.present.last.seq
    played = nights(page.room.live, page.present, wanted.clearance)
    for later, night in enumerate(played):
        if night.number <= (wanted.night or night.number) and night.last <= (wanted.until or seq):
            recap = recap_of(page.game, night, wanted.clearance)
            earlier = next(played, None)
            return _Found(
                seq,
                recap=recap,
                number=night.number,
                earlier=earlier.last if earlier else None,
                latest=not later,
            )
    return _Found(seq)


def _still_holds(page: Page, wanted: _Wanted, found: _Found) -> bool:
    """Play leaves a past night as it was. Only a rewind or the journal can reach it."""
    log = page.room.live.log
    since = range(found.seq + 1, page.present.last.seq + 1)
    past = not found.latest and (wanted.until or (wanted.night or 0) < page.play.table.night)
    return not since or (bool(past) and all(_is_play(log.entry(seq)) for seq in since))


def _is_play(entry: Entry) -> bool:
    return entry.kind == "command" and all(change.part != "story" for change in entry.changes)


def _find(page: Page) -> _Found:
    wanted = _wanted(page)
    kept = _found.setdefault(page.room.live.log, {})
    found = kept.get(wanted)
    if found is None or not _still_holds(page, wanted, found):
        found = _search(page, wanted)
    if len(kept) >= _KEPT:
        kept.clear()
    kept[wanted] = replace(found, seq=max(found.seq, page.present.last.seq))
    return found


def screen(page: Page) -> str:
    wanted = _wanted(page)
    context = {"found": _find(page), "wanted": wanted, "parts_of": parts_of}
    return page.render("reference/recap.html", context)


@get("/c/{campaign:str}/recap-file")
async def markdown(request: AnyRequest, campaign: FromPath[str]) -> Response[bytes]:
    page = await seated_page(request, campaign)
    recap = (await asyncio.to_thread(_find, page)).recap
    name = page.room.record.name
    if recap is None:
        raise Refusal("unknown_name", "Nothing was played on that night. Choose another.")
    text = as_markdown(name, recap)
    return download(text.encode(), f"{name} {recap.title.lower()}", "md", "text/markdown")


ROUTES = (markdown,)
