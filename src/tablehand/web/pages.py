"""A campaign's screens and dialogs, and the socket that keeps a screen live."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import msgspec
from litestar import MediaType, Request, Response, get, websocket
from litestar.params import FromPath
from markupsafe import Markup
from msgspec import Struct, json

from tablehand.core.refusal import Refusal
from tablehand.web.access import Connection, Guest, admit, guest_by_cookie
from tablehand.web.hub import Listener
from tablehand.web.sockets import Socket, hear, hold, say, together, woken
from tablehand.web.visits import Form, Part, Visit, site

_P = TypeVar("_P", Part, Form)
_Request = Request[Any, Any, Any]


class _Asked(Struct):
    """A page's selections. The answer echoes `version`, so the page knows when it is current."""

    version: int = 0
    ui: dict[str, str] = {}


def origin_of(connection: Connection) -> str:
    secure = connection.scope["scheme"] in ("https", "wss")
    return f"http{'s' * secure}://{connection.headers.get('host', '')}"


def allowed(parts: Mapping[str, _P], name: str, guest: Guest) -> _P:
    if name not in parts:
        raise Refusal("unknown_name", "There is nothing at this address. Check the link.")
    if guest.viewer.role not in parts[name].roles:
        raise Refusal("forbidden", "That is not open to you. Ask the GM.")
    return parts[name]


def _visit(request: _Request, guest: Guest) -> Visit:
    return Visit(guest, origin_of(request), dict(request.query_params))


@get("/c/{campaign:str}/{name:str}", media_type=MediaType.HTML)
async def screen(request: _Request, campaign: FromPath[str], name: FromPath[str]) -> str:
    guest = await admit(request, campaign)
    part = allowed(site().screens, name, guest)

    def draw() -> str:
        visit = _visit(request, guest)
        context = {"title": part.title, "screen": name, "live": Markup(part.draw(visit))}
        return visit.render("screen.html", context)

    return await asyncio.to_thread(draw)


@get("/c/{campaign:str}/dialog/{name:str}")
async def dialog(request: _Request, campaign: FromPath[str], name: FromPath[str]) -> Response[str]:
    guest = await admit(request, campaign)
    part = allowed(site().dialogs, name, guest)
    text = await asyncio.to_thread(lambda: part.draw(_visit(request, guest)))
    return Response(text, media_type=MediaType.HTML)


async def keep_live(
    socket: Socket, listener: Listener, draw: Callable[[dict[str, str]], str]
) -> None:
    """Send the page whenever it differs from what was last sent, and a heartbeat otherwise."""
    asked = _Asked()

    async def listen() -> None:
        nonlocal asked
        while True:
            try:
                asked = json.decode(await hear(socket), type=_Asked)
            except msgspec.DecodeError:
                raise Refusal("syntax", "This page is out of date. Reload it.") from None
            listener.woken.set()

    async def speak() -> None:
        sent, version = "", 0
        while True:
            news = await woken(listener)
            listener.backlog.clear()
            drawn_for = asked
            page = await asyncio.to_thread(draw, drawn_for.ui)
            # A change that this viewer cannot see sends nothing, not even that it was made.
            if page != sent or drawn_for.version != version or not news:
                changed = {"html": page} if page != sent else {}
                sent, version = page, drawn_for.version
                await say(socket, {"version": version, **changed})

    await together(listen(), speak())


@websocket("/c/{campaign:str}/{name:str}/live")
async def live(socket: Socket, campaign: FromPath[str], name: FromPath[str]) -> None:
    def draw(ui: dict[str, str]) -> str:
        guest = guest_by_cookie(socket, campaign)
        if guest is None:
            raise Refusal("forbidden", "This seat has been freed. Scan the join code.")
        return allowed(site().screens, name, guest).draw(Visit(guest, origin_of(socket), ui))

    async def converse() -> None:
        guest = await admit(socket, campaign)
        allowed(site().screens, name, guest)
        with guest.hub.listening(guest.room, guest.viewer.seat) as listener:
            await keep_live(socket, listener, draw)

    await hold(socket, converse)


ROUTES = (screen, dialog, live)
