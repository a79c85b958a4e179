"""Files in and out: a whole campaign, a character, the roster, and pages to print."""

import asyncio
from importlib.util import find_spec
from typing import Any, cast, get_args

from litestar import MediaType, Response, get, post
from litestar.params import FromPath

from tablehand.core.language.values import OneOf
from tablehand.core.refusal import Refusal
from tablehand.exchange import printing
from tablehand.exchange.characters import character_file
from tablehand.exchange.rosters import roster_file
from tablehand.table import workers
from tablehand.table.history.exports import (
    EXPORT_LIMIT,
    export_campaign,
    export_too_large,
    restore_campaign,
)
from tablehand.web.access import AnyRequest, admit, admit_gm, gm_only, hub_of
from tablehand.web.errors import NOT_YOURS
from tablehand.web.transfers import download, uploaded
from tablehand.web.visits import SEATED, Feature, Visit

HAS_PDF = find_spec("typst") is not None
_PRINTED = OneOf(("sheet", "blank", "cards", "handout"))
_PAPERS = OneOf(get_args(printing.Paper))


async def seated_visit(request: AnyRequest, campaign: str) -> Visit:
    guest = await admit(request, campaign)
    if guest.viewer.role not in SEATED:
        raise Refusal("forbidden", NOT_YOURS)
    return Visit(guest, "", dict(request.query_params))


@get("/c/{campaign:str}/export")
async def export(request: AnyRequest, campaign: FromPath[str]) -> Response[bytes]:
    room = (await admit_gm(request, campaign)).room
    # Made whole first, so that a fault is a message and not half a file.
    data = await asyncio.to_thread(b"".join, export_campaign(room.store, room.record))
    return download(data, room.record.name, "jsonl", "application/jsonl")


@post("/restore", guards=[gm_only], status_code=200, request_max_body_size=None)
async def restore(request: AnyRequest) -> dict[str, Any]:
    hub, name = hub_of(request), request.query_params.get("name", "").strip()
    data = await uploaded(request, EXPORT_LIMIT, export_too_large())
    record = await asyncio.to_thread(restore_campaign, hub.store, data, name or None)
    hub.on_founding(record)
    return {"ok": True, "go": f"/c/{record.id}/table"}


@get("/c/{campaign:str}/character-file")
async def character(request: AnyRequest, campaign: FromPath[str]) -> Response[bytes]:
    visit = await seated_visit(request, campaign)
    name = visit.own_character(visit.ui.get("who", "")).name
    return download(character_file(visit.view, name), name, "json", MediaType.JSON)


@get("/c/{campaign:str}/roster-file")
async def roster(request: AnyRequest, campaign: FromPath[str]) -> Response[bytes]:
    visit = Visit(await admit_gm(request, campaign), "", {})
    data = await asyncio.to_thread(roster_file, visit.view)
    return download(data, f"{visit.room.record.name} roster", "csv", "text/csv")


def _document(visit: Visit) -> printing.Document:
    view, campaign, gm = visit.view, visit.room.record.name, visit.viewer.is_gm
    what = _PRINTED.read(visit.ui.get("what", "sheet"), "what")
    names = [visit.own_character(who).name] if (who := visit.ui.get("who")) else []
    if what == "handout":
        return printing.handout(view, campaign)
    if not (gm or (what == "sheet" and names)):
        raise Refusal("forbidden", "You can print your own sheet and the house rules. Ask the GM.")
    if what == "blank":
        return printing.blank_sheet(view, campaign)
    return (printing.cards if what == "cards" else printing.sheets)(view, names, campaign)


@get("/c/{campaign:str}/print")
async def printed(request: AnyRequest, campaign: FromPath[str]) -> Response[Any]:
    visit = await seated_visit(request, campaign)
    paper = cast(printing.Paper, _PAPERS.read(visit.ui.get("paper", "a4"), "paper"))
    document = await asyncio.to_thread(_document, visit)
    if visit.ui.get("as") != "pdf":
        page = await asyncio.to_thread(printing.as_html, document, paper)
        return Response(page, media_type=MediaType.HTML)
    making = workers.QUEUE.submit(workers.call, printing.as_pdf, document, paper)
    return download(await asyncio.wrap_future(making), document.title, "pdf", "application/pdf")


FEATURE = Feature(routes=(export, restore, character, roster, printed))
