"""Files in and out: a whole campaign, a character, the roster, and pages to print."""

import asyncio
from importlib.util import find_spec
from typing import Any, cast, get_args

from litestar import MediaType, Response, get, post
from litestar.params import FromPath

from tablehand.core.language.values import OneOf
from tablehand.core.refusal import Refusal
from tablehand.exchange import printing, rendering
from tablehand.exchange.characters import character_file
from tablehand.exchange.rosters import roster_file
from tablehand.exchange.take_home import to_take_home
from tablehand.table import workers
from tablehand.table.history.exports import (
    EXPORT_LIMIT,
    export_campaign,
    export_too_large,
    restore_campaign,
)
from tablehand.web.guards.errors import NOT_YOURS
from tablehand.web.rooms.access import AnyRequest, admit, admit_gm, gm_only, hub_of
from tablehand.web.screens.page import Page
from tablehand.web.screens.transfers import download, uploaded

HAS_PDF = find_spec("typst") is not None
_PRINTED = OneOf(("sheet", "blank", "cards", "handout"))
_PAPERS = OneOf(get_args(rendering.Paper))


async def seated_page(request: AnyRequest, campaign: str) -> Page:
    guest = await admit(request, campaign)
    if guest.viewer.role == "display":
        raise Refusal("forbidden", NOT_YOURS)
    return Page(guest, dict(request.query_params))


@get("/c/{campaign:str}/export")
async def export(request: AnyRequest, campaign: FromPath[str]) -> Response[bytes]:
    room = (await admit_gm(request, campaign)).room
    # Made whole first, so that a fault is a message and not half a file.
    data = await asyncio.to_thread(b"".join, export_campaign(room.store, room.record))
    return download(data, room.record.name, "jsonl", "application/jsonl")


@post("/restore", guards=[gm_only], status_code=200, request_max_body_size=None)
async def restore(request: AnyRequest) -> dict[str, Any]:
    hub = hub_of(request)
    name = request.query_params.get("name", "").strip()
    data = await uploaded(request, EXPORT_LIMIT, export_too_large())
    record = await asyncio.to_thread(restore_campaign, hub.store, data, name or None)
    hub.on_new_campaign(record)
    return {"ok": True, "go": f"/c/{record.id}/table"}


@get("/c/{campaign:str}/character-file")
async def character(request: AnyRequest, campaign: FromPath[str]) -> Response[bytes]:
    page = await seated_page(request, campaign)
    name = page.own_character(page.ui.get("who", "")).name
    return download(character_file(page.view, name), name, "json", MediaType.JSON)


@get("/c/{campaign:str}/roster-file")
async def roster(request: AnyRequest, campaign: FromPath[str]) -> Response[bytes]:
    page = Page(await admit_gm(request, campaign), {})
    data = await asyncio.to_thread(roster_file, page.view)
    return download(data, f"{page.room.record.name} roster", "csv", "text/csv")


def _document(page: Page) -> rendering.Document:
    view = page.view
    campaign = page.room.record.name
    gm = page.viewer.is_gm
    what = _PRINTED.read(page.ui.get("what", "sheet"), "what")
    names = [page.own_character(who).name] if (who := page.ui.get("who")) else []
    if what == "handout":
        return printing.handout(view, campaign)
    if not (gm or (what == "sheet" and names)):
        raise Refusal("forbidden", "You can print your own sheet and the house rules. Ask the GM.")
    if what == "blank":
        return printing.blank_sheet(view, campaign)
    return printing.cards(view, names, campaign) if what == "cards" else _sheets(page, names)


def _sheets(page: Page, names: list[str]) -> rendering.Document:
    sheets = printing.sheets(page.view, names, page.room.record.name)
    return printing.with_portraits(sheets, page.view, page.room.live.pictures)


@get("/c/{campaign:str}/take-home")
async def taken_home(request: AnyRequest, campaign: FromPath[str]) -> Response[bytes]:
    page = await seated_page(request, campaign)
    name = page.own_character(page.ui.get("who", "")).name
    data = await asyncio.to_thread(lambda: to_take_home(_sheets(page, [name]), page.view))
    return download(data, name, "html", MediaType.HTML)


@get("/c/{campaign:str}/print")
async def printed(request: AnyRequest, campaign: FromPath[str]) -> Response[Any]:
    page = await seated_page(request, campaign)
    paper = cast(rendering.Paper, _PAPERS.read(page.ui.get("paper", "a4"), "paper"))
    document = await asyncio.to_thread(_document, page)
    if page.ui.get("as") != "pdf":
        text = await asyncio.to_thread(rendering.as_html, document, paper)
        return Response(text, media_type=MediaType.HTML)
    making = workers.QUEUE.submit(workers.call, rendering.as_pdf, document, paper)
    return download(await asyncio.wrap_future(making), document.title, "pdf", "application/pdf")


ROUTES = (export, restore, character, roster, printed, taken_home)
