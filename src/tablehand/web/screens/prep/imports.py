"""Importing characters: a file or pasted text is previewed, and then brought in as one step."""

import asyncio
import secrets
from typing import Any
from weakref import WeakKeyDictionary

from litestar import post
from litestar.params import FromPath
from msgspec import Struct

from tablehand.core.layouts.arrivals import too_much
from tablehand.core.model.state import State
from tablehand.core.refusal import Refusal
from tablehand.exchange.formats import SIZE_LIMIT
from tablehand.exchange.imports import Plan, plan
from tablehand.web.rooms.access import AnyRequest, admit_gm
from tablehand.web.rooms.hub import Room
from tablehand.web.screens.page import Outcome, Page, Values, first
from tablehand.web.screens.prep import updates
from tablehand.web.screens.transfers import uploaded


class _Preview(Struct, frozen=True):
    id: str
    data: bytes
    state: State
    plan: Plan


# A file can be larger than a tap, so it waits here for the GM to confirm it.
_previews: WeakKeyDictionary[Room, _Preview] = WeakKeyDictionary()


def _preview(page: Page, data: bytes) -> str:
    state = page.present.state
    preview = _Preview(secrets.token_hex(8), data, state, plan(page.game, state, data))
    _previews[page.room] = preview
    return page.render("dialogs/import.html", {"id": preview.id, "plan": preview.plan})


@post("/c/{campaign:str}/import-file", status_code=200, request_max_body_size=None)
async def upload(request: AnyRequest, campaign: FromPath[str]) -> dict[str, Any]:
    guest = await admit_gm(request, campaign)
    data = await uploaded(request, SIZE_LIMIT, too_much())
    preview = updates.preview if request.query_params.get("update") else _preview
    return {"ok": True, "dialog": await asyncio.to_thread(preview, Page(guest, {}), data)}


def confirm(page: Page, values: Values) -> Outcome:
    preview = _previews.get(page.room)
    state = page.present.state
    if preview is None or preview.id != first(values, "id"):
        raise Refusal("stale", "This preview is out of date. Close it, and preview the file again.")
    # Someone may have taken one of its names meanwhile.
    lines = (preview.plan if state is preview.state else plan(page.game, state, preview.data)).lines
    if first(values, "hidden"):
        lines = tuple(
            one.having({"hidden": "yes"}) if one.verb in ("add", "set") else one for one in lines
        )
    return Outcome(lines, page.url("table"))


ROUTES = (upload,)
