"""A campaign's screens and dialogs, and the socket that keeps a screen live."""

import asyncio
from collections.abc import Mapping
from typing import TypeVar

from litestar import MediaType, Response, get, websocket
from litestar.params import FromPath
from markupsafe import Markup

from tablehand.core.refusal import Refusal
from tablehand.web.access import AnyRequest, Connection, Guest, admit, guest_in
from tablehand.web.errors import NOT_YOURS, NOTHING_HERE
from tablehand.web.live import keep_live
from tablehand.web.sockets import Socket, hold
from tablehand.web.visits import Form, Part, Visit, site

_P = TypeVar("_P", Part, Form)


def origin_of(connection: Connection) -> str:
    secure = connection.scope["scheme"] in ("https", "wss")
    return f"http{'s' * secure}://{connection.headers.get('host', '')}"


def allowed(parts: Mapping[str, _P], name: str, guest: Guest) -> _P:
    if name not in parts:
        raise Refusal("unknown_name", NOTHING_HERE)
    if guest.viewer.role not in parts[name].roles:
        raise Refusal("forbidden", NOT_YOURS)
    return parts[name]


def _visit(request: AnyRequest, guest: Guest) -> Visit:
    return Visit(guest, origin_of(request), dict(request.query_params))


@get("/c/{campaign:str}/{name:str}", media_type=MediaType.HTML)
async def screen(request: AnyRequest, campaign: FromPath[str], name: FromPath[str]) -> str:
    guest = await admit(request, campaign)
    part = allowed(site().screens, name, guest)

    def draw() -> str:
        visit = _visit(request, guest)
        context = {"title": part.title, "screen": name, "live": Markup(part.draw(visit))}
        return visit.render("screen.html", context)

    return await asyncio.to_thread(draw)


@get("/c/{campaign:str}/dialog/{name:str}")
async def dialog(
    request: AnyRequest, campaign: FromPath[str], name: FromPath[str]
) -> Response[str]:
    guest = await admit(request, campaign)
    part = allowed(site().dialogs, name, guest)
    text = await asyncio.to_thread(lambda: part.draw(_visit(request, guest)))
    return Response(text, media_type=MediaType.HTML)


@websocket("/c/{campaign:str}/{name:str}/live")
async def live(socket: Socket, campaign: FromPath[str], name: FromPath[str]) -> None:
    async def converse() -> None:
        admitted = await admit(socket, campaign)
        part = allowed(site().screens, name, admitted)

        def draw(ui: dict[str, str]) -> str:
            guest = guest_in(socket, admitted.room)
            if guest is None or guest.viewer.role != admitted.viewer.role:
                raise Refusal("forbidden", "This seat has been freed. Scan the join code.")
            return part.draw(Visit(guest, origin_of(socket), ui))

        await keep_live(socket, admitted, draw)

    await hold(socket, converse)


ROUTES = (screen, dialog, live)
