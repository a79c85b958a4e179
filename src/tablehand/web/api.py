"""The HTTP API, for bots, stream overlays and tests."""

import asyncio
import hmac
from typing import Any

import msgspec
from litestar import Request, Response, Router, get, post, websocket
from litestar.params import FromPath
from msgspec import Struct, json

from tablehand.core.refusal import Refusal
from tablehand.store.seats import is_seated
from tablehand.table.campaigns import Present
from tablehand.table.founding import found
from tablehand.table.packs import built_in_line
from tablehand.table.replies import Reply, Result
from tablehand.web import limits, seating
from tablehand.web.access import (
    Connection,
    Guest,
    address_of,
    hub_of,
    pace,
    recognise,
    unrecognised,
)
from tablehand.web.errors import Denied
from tablehand.web.hub import Hub, Listener, Room
from tablehand.web.joining import as_code
from tablehand.web.sockets import Socket, hear, hold, say, together, woken

_Request = Request[Any, Any, Any]
_Json = dict[str, Any]
_NO_TOKEN = "Send a valid token, as: Authorization: Bearer TOKEN"
_FIRST_MESSAGE_SECONDS = 10
_STATUS = {"forbidden": 403, "storage": 503}


class NewCampaign(Struct):
    name: str
    game: str
    packs: list[str] = []


class Join(Struct):
    code: str
    character: str


class Command(Struct):
    line: str
    key: str | None = None


class _Hello(Struct):
    token: str


def _bearer(connection: Connection) -> str:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def _room(hub: Hub, name: str) -> Room | None:
    record = hub.store.find(name) if name.isprintable() else None
    room = hub.room(record) if record else None
    if room:
        room.read_seats()
    return room


def _guest(connection: Connection, name: str, token: str) -> Guest | None:
    hub = hub_of(connection)
    room = _room(hub, name)
    guest = recognise(hub, room, token) if room else None
    if guest is None and (hub.is_gm(token) or is_seated(hub.store, token)):
        if room:
            raise Refusal("forbidden", "That token is another campaign's. Join this one first.")
        raise Refusal("unknown_name", f'There is no campaign "{name}". Check its name.')
    return guest


async def _admit(connection: Connection, token: str) -> Guest:
    guest = await asyncio.to_thread(_guest, connection, connection.path_params["name"], token)
    if guest is None:
        raise unrecognised(connection, _NO_TOKEN)
    pace(connection, guest)
    return guest


async def _seated(connection: Connection, _: object) -> None:
    """A guard, so that a stranger is turned away before their body is read."""
    connection.state.guest = await _admit(connection, _bearer(connection))


async def _gm(connection: Connection, _: object) -> None:
    hub, token = hub_of(connection), _bearer(connection)
    if hub.is_gm(token):
        hub.allowances.gm.spend("")
    elif await asyncio.to_thread(is_seated, hub.store, token):
        raise Refusal("forbidden", "Only the GM can create a campaign. Ask them.")
    else:
        raise unrecognised(connection, _NO_TOKEN)


def _respond(reply: Reply) -> Response[_Json]:
    status = _STATUS.get(reply.error.code, 200) if reply.error else 200
    return Response(reply.as_dict(), status_code=status)


@post("/", guards=[_gm], status_code=200, summary="Create a campaign")
async def create(request: _Request, data: NewCampaign) -> _Json:
    hub = hub_of(request)
    lines = [built_in_line(pack) for pack in data.packs]
    try:
        record = await asyncio.to_thread(found, hub.store, data.name, data.game, lines)
    except Refusal as refusal:
        if refusal.code == "unknown_name":
            raise Denied(400, refusal.code, refusal.message) from None
        raise
    keys = {"join_code": record.join_code, "display_token": hub.display_token(record)}
    return {"ok": True, "name": record.name, "game": record.game, **keys}


@post("/{name:str}/join", status_code=200, summary="Take a hero's seat", security=[{}])
async def join(request: _Request, name: FromPath[str], data: Join) -> _Json:
    hub, address = hub_of(request), address_of(request)
    hub.allowances.others.spend(address)
    hub.allowances.guesses.check(address)
    room = await asyncio.to_thread(_room, hub, name)
    if room is None:
        raise Refusal("unknown_name", f'There is no campaign "{name}". Check its name.')
    if not hmac.compare_digest(as_code(data.code).encode(), room.record.join_code.encode()):
        hub.allowances.guesses.spend(address)
        raise Refusal("forbidden", "That is not the join code. Ask the GM for it.")
    token = await asyncio.to_thread(seating.take, room, None, data.character, "", ask=False)
    room.wake()
    return {"ok": True, "token": token}


@post("/{name:str}/commands", guards=[_seated], status_code=200, summary="Run a line")
async def command(request: _Request, name: FromPath[str], data: Command) -> Response[_Json]:
    guest: Guest = request.state.guest
    return _respond(await guest.room.run(data.line, guest.viewer, data.key))


@get("/{name:str}", guards=[_seated], summary="The state, as `show` gives it")
async def show(request: _Request, name: FromPath[str]) -> Response[_Json]:
    guest: Guest = request.state.guest
    return _respond(await guest.room.run("show", guest.viewer, None))


def _news(guest: Guest, present: Present, *, first: bool = False) -> _Json:
    entry = present.last
    result = Result() if first else Result(facts=entry.notice)
    if entry.kind == "command" and not first:
        result = Result(facts=entry.acts[0].facts, roll=entry.acts[0].roll)
    return Reply(guest.room.live.game, present.state, entry.seq, guest.viewer, result).as_dict()


@websocket("/{name:str}/live")
async def live(socket: Socket, name: FromPath[str]) -> None:
    async def speak(guest: Guest, token: str, listener: Listener) -> None:
        room = guest.room
        present = await asyncio.to_thread(room.live.refresh)
        await say(socket, _news(guest, present, first=True))
        while True:
            if not await woken(listener):
                await _read_seats(room)
            seated = recognise(guest.hub, room, token)
            if seated is None:
                raise Refusal("forbidden", "This seat has been freed. Join again.")
            while listener.backlog:
                newer = listener.backlog.popleft()
                if newer.last.seq > present.last.seq:
                    present = newer
                    await say(socket, _news(seated, present))

    async def listen() -> None:
        while True:
            await hear(socket)

    async def converse() -> None:
        try:
            async with asyncio.timeout(_FIRST_MESSAGE_SECONDS):
                token = json.decode(await hear(socket), type=_Hello).token
        except (msgspec.DecodeError, TimeoutError):
            raise Refusal("syntax", 'Send {"token": "..."} as the first message.') from None
        guest = await _admit(socket, token)
        with guest.hub.listening(guest.room, guest.viewer.seat) as listener:
            await together(speak(guest, token, listener), listen())

    await hold(socket, converse)


async def _read_seats(room: Room) -> None:
    """A database that is away for a moment is no reason to drop a listener."""
    try:
        await asyncio.to_thread(room.read_seats)
    except Refusal as refusal:
        if refusal.code != "storage":
            raise


ROUTER = Router(
    "/api/campaigns",
    route_handlers=[create, join, command, show, live],
    request_max_body_size=limits.API_BODY,
    include_in_schema=True,
)
