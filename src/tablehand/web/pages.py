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
from tablehand.web.hub import Hub, Listener
from tablehand.web.patches import Patcher
from tablehand.web.rendering import render
from tablehand.web.sockets import Socket, hear, hold, say, together, woken
from tablehand.web.visits import Form, Part, Visit, site

_TURN_SECONDS = 0.25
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


async def _in_turn(hub: Hub, draw: Callable[[], str]) -> str:
    """Threads share one core, so more at once would only delay commands. A slow one steps aside."""
    async with hub.drawing:
        drawing = asyncio.ensure_future(asyncio.to_thread(draw))
        try:
            await asyncio.wait([drawing], timeout=_TURN_SECONDS)
        except asyncio.CancelledError:
            drawing.cancel()
            raise
    return await drawing


async def keep_live(
    socket: Socket, guest: Guest, draw: Callable[[dict[str, str]], str], *, steady: bool = False
) -> None:
    """Send what is new in the page whenever it changes, and a heartbeat otherwise.

    A `steady` page changes only with news, so a heartbeat does not draw it again.
    """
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
        patcher, version = Patcher(), 0
        while True:
            news = await woken(listener)
            room.check_open()
            drawn_for, patch = asked, None
            if news or not steady:
                patch = patcher.patch(await _in_turn(guest.hub, partial(page_for, drawn_for.ui)))
            # A change that this viewer cannot see sends nothing, not even that it was made.
            if patch or drawn_for.version != version or not news:
                changed, version = {"patch": patch} if patch else {}, drawn_for.version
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

        is_phone = (name, admitted.viewer.role) == ("table", "player")
        await keep_live(socket, admitted, draw, steady=is_phone)

    await hold(socket, converse)


ROUTES = (screen, dialog, live)
