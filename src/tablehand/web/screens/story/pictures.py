"""Pictures in and out: a portrait, an illustration, and the address of each."""

import asyncio
from collections.abc import Callable
from typing import Any

from litestar import Response, get, post
from litestar.params import FromPath
from msgspec.structs import replace

from tablehand.core.language.line import line
from tablehand.core.refusal import Refusal
from tablehand.table.pictures import BYTE_LIMIT, as_illustration, as_portrait, too_many_bytes
from tablehand.table.viewing.story import may_see_picture
from tablehand.web.rooms.access import AnyRequest, admit, admit_gm
from tablehand.web.screens.files import seated_page
from tablehand.web.screens.page import Page
from tablehand.web.screens.transfers import uploaded

# An id comes from the bytes, so a browser that has been given a picture may keep it.
_CACHING = {"cache-control": "private, max-age=604800, immutable"}


@get("/c/{campaign:str}/picture/{picture:str}")
async def show_picture(
    request: AnyRequest, campaign: FromPath[str], picture: FromPath[str]
) -> Response[bytes]:
    page = Page(await admit(request, campaign), {})

    def find() -> bytes | None:
        return page.room.live.pictures.get(picture) if may_see_picture(page.view, picture) else None

    body = await asyncio.to_thread(find)
    if body is None:
        raise Refusal("unknown_name", "There is no such picture. Reload the page.")
    return Response(body, media_type="image/jpeg", headers=_CACHING)


async def _keep(request: AnyRequest, page: Page, prepare: Callable[[bytes], bytes]) -> str:
    data = await uploaded(request, BYTE_LIMIT, too_many_bytes())
    return await asyncio.to_thread(lambda: page.room.live.pictures.keep(prepare(data)))


@post("/c/{campaign:str}/picture", status_code=200, request_max_body_size=None)
async def upload_illustration(request: AnyRequest, campaign: FromPath[str]) -> dict[str, Any]:
    """No one else can see it until a form puts it in the story."""
    page = Page(await admit_gm(request, campaign), {})
    picture = await _keep(request, page, as_illustration)
    return {"ok": True, "picture": picture, "address": page.picture_url(picture)}


def _portrayed(page: Page) -> str:
    """Whose portrait is asked for. A group of NPCs shares one."""
    character = page.own_character(page.ui.get("who", ""))
    return str((character.npc and character.group) or character.name)


def portrait_dialog(page: Page) -> str:
    context = {"portrayed": _portrayed(page), "name": page.ui["who"]}
    return page.render("story/dialogs/portrait.html", context)


@post("/c/{campaign:str}/portrait", status_code=200, request_max_body_size=None)
async def upload_portrait(request: AnyRequest, campaign: FromPath[str]) -> dict[str, Any]:
    page = await seated_page(request, campaign)
    portrayed = _portrayed(page)
    picture = await _keep(request, page, as_portrait)
    # Only the GM may name a picture, but a player who has just sent this one knows no secret.
    author = replace(page.viewer, role="gm")
    reply = await page.room.run([line("portrait", portrayed, picture=picture)], author, None)
    if reply.refusal:
        raise reply.refusal
    return {"ok": True}


ROUTES = (show_picture, upload_illustration, upload_portrait)
