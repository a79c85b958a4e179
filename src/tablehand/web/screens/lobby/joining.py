"""From the join code to a seat."""

import asyncio
from typing import Any
from urllib.parse import urlencode

from litestar import MediaType, Response, get, post, websocket
from litestar.params import FromPath, JSONBody
from litestar.response import Redirect
from markupsafe import Markup

from tablehand.core.refusal import Refusal
from tablehand.store.seats import Seat
from tablehand.store.sqlite import SqliteFile
from tablehand.table.viewing.viewers import DISPLAY
from tablehand.table.viewing.views import View
from tablehand.web.guards import limits
from tablehand.web.live.pages import keep_live
from tablehand.web.live.sockets import Socket, hold
from tablehand.web.portraits import portrait_of
from tablehand.web.rendering import html, render
from tablehand.web.rooms import seating
from tablehand.web.rooms.access import (
    DISPLAY_COOKIE,
    SEAT_COOKIE,
    WRONG_CODE,
    AnyRequest,
    Connection,
    Guest,
    address_of,
    as_code,
    check_guess,
    hub_of,
    recognise,
    sign_in,
)
from tablehand.web.rooms.hub import Room
from tablehand.web.screens.page import Posted, Values, first


async def _room_for(connection: Connection, code: str) -> Room:
    hub = hub_of(connection)
    hub.allowances.others.spend(address_of(connection))
    room = await asyncio.to_thread(hub.open, hub.store.by_join_code, as_code(code))
    check_guess(connection, right=room is not None)
    assert room
    return room


def _seat(connection: Connection, room: Room) -> Seat | None:
    token = connection.cookies.get(SEAT_COOKIE + room.record.id, "")
    guest = recognise(hub_of(connection), room, token)
    return guest.seat if guest else None


def _draw(connection: Connection, room: Room) -> str:
    game = room.live.game
    seat = _seat(connection, room)
    view = View(game, room.live.present.state, DISPLAY)
    # Monograms only: a picture is served to those who are already at the table.
    heroes = {
        one.name: portrait_of(view.play.characters, one.name) for one in view.seen() if not one.npc
    }
    own = [name for name in heroes if seat and name in seat.characters]
    taken = {name for name in heroes if seating.holder(room, name)}
    context = {"heroes": heroes, "own": own, "taken": taken}
    return render("lobby/join.html", {"game": game, "campaign": room.record, **context})


@get("/join/{code:str}", media_type=MediaType.HTML)
async def page(request: AnyRequest, code: FromPath[str]) -> Response[Any]:
    room = await _room_for(request, code)
    seat = _seat(request, room)
    characters = room.live.present.state.characters
    if seat and any(name in characters for name in seat.characters) and not request.url.query:
        return Redirect(f"/c/{room.record.id}/table")
    live = Markup(await asyncio.to_thread(_draw, request, room))
    return html(
        "lobby/joining.html", {"game": room.live.game, "campaign": room.record, "live": live}
    )


def _laptop_address(request: AnyRequest) -> str:
    """Empty unless the phone came straight to the one machine that serves this database.

    Through a proxy, or with several servers, an address that is not ours has not gone away.
    """
    own, _ = request.scope["server"] or ("", None)
    direct = request.headers.get("host", "").partition(":")[0] == own
    return own if direct and isinstance(hub_of(request).store.database, SqliteFile) else ""


def _sit(request: AnyRequest, room: Room, form: str, values: Values) -> tuple[str, str, str | None]:
    """The screen to go to, the cookie to set, and its token unless the phone has one already."""
    campaign = room.record.id
    host = _laptop_address(request)
    seat = _seat(request, room)
    if form == "display":
        return "display", DISPLAY_COOKIE + campaign, hub_of(request).display_token(room.record)
    if form == "build":
        name, token = seating.build(room, seat, first(values, "name"), host)
        return f"builder?{urlencode({'who': name})}", SEAT_COOKIE + campaign, token
    token = seating.take(room, seat, first(values, "name"), host, ask=True)
    return "table", SEAT_COOKIE + campaign, token


@post("/join/{code:str}", status_code=200, request_max_body_size=limits.API_BODY)
async def sit(request: AnyRequest, code: FromPath[str], data: JSONBody[Posted]) -> Response[Any]:
    room = await _room_for(request, code)
    screen, cookie, token = await asyncio.to_thread(_sit, request, room, data.form, data.values)
    room.wake()
    response = Response({"ok": True, "go": f"/c/{room.record.id}/{screen}"})
    if token:
        sign_in(request, response, cookie, token)
    return response


@websocket("/join/{code:str}/live")
async def live(socket: Socket, code: FromPath[str]) -> None:
    async def converse() -> None:
        room = await _room_for(socket, code)

        def draw(*_: object) -> str:
            if room.record.join_code != as_code(code):
                raise Refusal("forbidden", WRONG_CODE)
            return _draw(socket, room)

        await keep_live(socket, Guest(hub_of(socket), room, DISPLAY), draw)

    await hold(socket, converse)


ROUTES = (page, sit, live)
