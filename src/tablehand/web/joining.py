"""From the join code to a seat."""

import asyncio
import re
from typing import Any
from urllib.parse import urlencode

from litestar import MediaType, Request, Response, get, post, websocket
from litestar.params import FromPath
from litestar.response import Redirect
from markupsafe import Markup
from msgspec import Struct

from tablehand.core.refusal import Refusal
from tablehand.store.seats import Seat
from tablehand.table.viewers import DISPLAY
from tablehand.table.views import View
from tablehand.web import limits, seating
from tablehand.web.access import (
    DISPLAY_COOKIE,
    SEAT_COOKIE,
    Connection,
    address_of,
    hub_of,
    recognise,
    sign_in,
)
from tablehand.web.hub import Hub, Room
from tablehand.web.pages import keep_live
from tablehand.web.rendering import html, render
from tablehand.web.sockets import Socket, hold
from tablehand.web.visits import Values, first

_Request = Request[Any, Any, Any]
_WRONG_CODE = "That join code is not in use. Ask the GM for tonight's."


class _Posted(Struct):
    form: str
    values: dict[str, list[str]] = {}


def as_code(typed: str) -> str:
    return re.sub("[^0-9A-Z]", "", typed.upper())


def _find(hub: Hub, code: str) -> Room | None:
    record = hub.store.by_join_code(as_code(code))
    room = hub.room(record) if record else None
    if room:
        room.read_seats()
        room.live.refresh()
    return room


async def room_for(connection: Connection, code: str) -> Room:
    hub, address = hub_of(connection), address_of(connection)
    hub.allowances.others.spend(address)
    hub.allowances.guesses.check(address)
    room = await asyncio.to_thread(_find, hub, code)
    if room is None:
        hub.allowances.guesses.spend(address)
        raise Refusal("forbidden", _WRONG_CODE)
    return room


def _seat(connection: Connection, room: Room) -> Seat | None:
    token = connection.cookies.get(SEAT_COOKIE + room.record.id, "")
    guest = recognise(hub_of(connection), room, token)
    return guest.seat if guest else None


def _draw(connection: Connection, room: Room) -> str:
    game, seat = room.live.game, _seat(connection, room)
    heroes = [
        one.name for one in View(game, room.live.present.state, DISPLAY).seen() if not one.npc
    ]
    own = [name for name in heroes if seat and name in seat.characters]
    taken = {name for name in heroes if seating.holder(room, name)}
    context = {"heroes": heroes, "own": own, "taken": taken}
    return render("join.html", {"game": game, "campaign": room.record, **context})


@get("/join/{code:str}", media_type=MediaType.HTML)
async def page(request: _Request, code: FromPath[str]) -> Response[Any]:
    room = await room_for(request, code)
    seat, characters = _seat(request, room), room.live.present.state.characters
    if seat and any(name in characters for name in seat.characters) and not request.url.query:
        return Redirect(f"/c/{room.record.id}/table")
    live = Markup(await asyncio.to_thread(_draw, request, room))
    return html("joining.html", {"game": room.live.game, "campaign": room.record, "live": live})


def _sit(request: _Request, room: Room, form: str, values: Values) -> tuple[str, str, str | None]:
    """Where to go, and a cookie to set with its token."""
    campaign, host, seat = room.record.id, request.headers.get("host", ""), _seat(request, room)
    if form == "display":
        return "display", DISPLAY_COOKIE + campaign, hub_of(request).display_token(room.record)
    if form == "build":
        name, token = seating.build(room, seat, first(values, "name"), host)
        return f"sheet?{urlencode({'who': name})}", SEAT_COOKIE + campaign, token
    token = seating.take(room, seat, first(values, "name"), host, ask=True)
    return "table", SEAT_COOKIE + campaign, token


@post("/join/{code:str}", status_code=200, request_max_body_size=limits.API_BODY)
async def sit(request: _Request, code: FromPath[str], data: _Posted) -> Response[Any]:
    room = await room_for(request, code)
    screen, cookie, token = await asyncio.to_thread(_sit, request, room, data.form, data.values)
    room.announce(room.live.present)
    room.wake()
    response = Response({"ok": True, "go": f"/c/{room.record.id}/{screen}"})
    if token:
        sign_in(request, response, cookie, token)
    return response


@websocket("/join/{code:str}/live")
async def live(socket: Socket, code: FromPath[str]) -> None:
    def draw(_: dict[str, str]) -> str:
        room = _find(hub_of(socket), code)
        if room is None:
            raise Refusal("forbidden", _WRONG_CODE)
        return _draw(socket, room)

    async def converse() -> None:
        with hub_of(socket).listening(await room_for(socket, code), "") as listener:
            await keep_live(socket, listener, draw)

    await hold(socket, converse)


ROUTES = (page, sit, live)
