"""A campaign's screens and dialogs, and the socket that keeps a screen live."""

import asyncio
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from litestar import MediaType, Response, get, websocket
from litestar.params import FromPath
from markupsafe import Markup
from msgspec import Struct, json

from tablehand.core.refusal import Refusal
from tablehand.web.access import AnyRequest, Connection, Guest, admit, guest_in, pace
from tablehand.web.errors import NOT_YOURS, NOTHING_HERE, OUT_OF_DATE, TROUBLE, decoded
from tablehand.web.hub import Listener
from tablehand.web.patches import Patcher
from tablehand.web.rendering import render
from tablehand.web.sockets import Socket, hear, hold, say, together, woken
from tablehand.web.visits import Form, Part, Visit, site

_P = TypeVar("_P", Part, Form)


class _Asked(Struct):
    """A page's selections. The answer echoes `version`, so the page knows when it is current."""

    version: int = 0
    ui: dict[str, str] = {}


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


async def keep_live(socket: Socket, guest: Guest, draw: Callable[[dict[str, str]], str]) -> None:
    """Send what is new in the page whenever it changes, and a heartbeat otherwise."""
    room, asked, drawn = guest.room, _Asked(), ""

    def page_for(ui: dict[str, str]) -> str:
        """While the database is away, the page stays as it was, under a word of why."""
        nonlocal drawn
        try:
            drawn = draw(ui)
        except Refusal as refusal:
            if refusal.code != "storage" or not drawn:
                raise
        trouble = room.trouble and (room.trouble if guest.viewer.is_gm else TROUBLE)
        return (render("parts/trouble.html", {"message": trouble}) if trouble else "") + drawn

    async def listen(listener: Listener) -> None:
        nonlocal asked
        while True:
            asked = decoded(await hear(socket), _Asked, OUT_OF_DATE)
            pace(socket, guest)
            listener.woken.set()

    async def speak(listener: Listener) -> None:
        patcher, version, drawn_for = Patcher(), 0, None
        while True:
            beat = not await woken(listener)
            room.check_open()
            latest, patch = asked, None
            # After each tap a page asks whether it is current, and mostly it is.
            if beat or drawn_for != (listener.news, latest.ui):
                drawn_for = listener.news, latest.ui
                patch = patcher.patch(await guest.hub.drawer.draw(partial(page_for, latest.ui)))
            # A change that this viewer cannot see sends nothing, not even that it was made.
            if patch or latest.version != version or beat:
                changed, version = {"patch": patch} if patch else {}, latest.version
                await say(socket, json.encode({"version": version, **changed}))

    with room.listening(guest.viewer) as listener:
        await together(listen(listener), speak(listener))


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
