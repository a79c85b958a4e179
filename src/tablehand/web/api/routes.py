"""The API's routes, and the socket that tells of each change."""

import asyncio
import hmac

from litestar import MediaType, Response, Router, get, post, websocket
from litestar.params import FromQuery, JSONBody
from msgspec import json

from tablehand.core.language.values import Name
from tablehand.core.refusal import Refusal
from tablehand.store.gm_links import GmLinks, same_token
from tablehand.store.seats import is_seated
from tablehand.table.buttons.hands import hand_of
from tablehand.table.buttons.questions import questions_for
from tablehand.table.campaigns import Revision
from tablehand.table.creation import create_campaign
from tablehand.table.history.changes import apply
from tablehand.table.history.log import reading_the_log
from tablehand.table.history.results import Result, result_of
from tablehand.table.language.lines import check_line
from tablehand.table.packs.verbs import built_in_line
from tablehand.table.replies import Reply
from tablehand.table.viewing.views import View
from tablehand.web.api import schemas
from tablehand.web.api.schemas import Command, Founded, Hello, Join, NewCampaign, Seated, responses
from tablehand.web.guards import limits
from tablehand.web.guards.errors import Denied, decoded
from tablehand.web.live.sockets import Socket, hear, hold, say, together, woken
from tablehand.web.rooms import seating
from tablehand.web.rooms.access import (
    AnyRequest,
    Connection,
    Guest,
    address_of,
    as_code,
    bearer,
    check_guess,
    hub_of,
    pace,
    recognise,
    unrecognised,
)
from tablehand.web.rooms.hub import Hub, Listener, Room

_NO_TOKEN = "Send a valid token, as: Authorization: Bearer TOKEN"
_HELLO = 'Send {"token": "..."} as the first message.'
_STATUS = {"forbidden": 403, "storage": 503}
_BY_TOKEN: list[dict[str, list[str]]] = [{"token": []}]
_BACKLOG = 256
"""A socket that is further behind than this skips to the present."""


def _name(connection: Connection) -> str:
    """Litestar's path parameters are unquoted twice, which spoils a name such as `100%41`."""
    return [part for part in connection.scope["path"].split("/") if part][2]


def _room(connection: Connection) -> Room | None:
    hub = hub_of(connection)
    return hub.open(hub.store.find, _name(connection))


def _unknown(connection: Connection) -> Refusal:
    return Refusal("unknown_name", f'There is no campaign "{_name(connection)}". Check its name.')


def _is_at_a_campaign(hub: Hub, token: str) -> bool:
    return is_seated(hub.store, token) or GmLinks(hub.store).campaign_of(token) is not None


def _guest(connection: Connection, token: str) -> Guest | None:
    hub = hub_of(connection)
    room = _room(connection)
    guest = recognise(hub, room, token) if room else None
    if guest is None and (hub.is_main_token(token) or _is_at_a_campaign(hub, token)):
        if room:
            raise Refusal("forbidden", "That token is another campaign's. Join this one first.")
        raise _unknown(connection)
    return guest


async def _admit(connection: Connection, token: str) -> Guest:
    guest = await asyncio.to_thread(_guest, connection, token) if token else None
    if guest is None:
        raise unrecognised(connection, _NO_TOKEN)
    pace(connection, guest)
    return guest


async def _seated(connection: Connection, _: object) -> None:
    """A guard, so that a stranger is turned away before their body is read."""
    connection.state.guest = await _admit(connection, bearer(connection))


def _is_known(connection: Connection, token: str) -> bool:
    hub = hub_of(connection)
    displays = (hub.display_token(record) for record in hub.store.campaigns())
    return _is_at_a_campaign(hub, token) or any(same_token(token, one) for one in displays)


async def _gm(connection: Connection, _: object) -> None:
    hub = hub_of(connection)
    token = bearer(connection)
    if await asyncio.to_thread(hub.is_main_token, token):
        hub.allowances.gm.spend("")
        return
    stranger = unrecognised(connection, _NO_TOKEN)
    if await asyncio.to_thread(_is_known, connection, token):
        raise Refusal("forbidden", "Only the main GM link can create a campaign. Ask its holder.")
    raise stranger


def _respond(reply: Reply) -> Response[bytes]:
    status = _STATUS.get(reply.error.code, 200) if reply.error else 200
    return Response(json.encode(reply.as_dict()), status_code=status, media_type=MediaType.JSON)


def _reply(guest: Guest, present: Revision, result: Result) -> Reply:
    return Reply(guest.room.live.game, present.state, present.last.seq, guest.viewer, result)


@post(
    "/",
    guards=[_gm],
    status_code=200,
    operation_id="create",
    summary="Create a campaign",
    security=_BY_TOKEN,
    responses=responses(Founded, never=(404,)),
)
async def create(request: AnyRequest, data: JSONBody[NewCampaign]) -> Founded:
    hub = hub_of(request)
    lines = [check_line(built_in_line(pack)) for pack in data.packs]
    try:
        record = await asyncio.to_thread(create_campaign, hub.store, data.name, data.game, lines)
    except Refusal as refusal:
        if refusal.code == "unknown_name":
            raise Denied(400, refusal.code, refusal.message) from None
        raise
    return Founded(
        ok=True,
        name=record.name,
        game=record.game,
        join_code=record.join_code,
        display_token=hub.display_token(record),
    )


@post(
    "/{name:str}/join",
    status_code=200,
    operation_id="join",
    summary="Take a hero's seat",
    responses=responses(Seated, never=(401,)),
)
async def join(request: AnyRequest, data: JSONBody[Join]) -> Seated:
    hub_of(request).allowances.others.spend(address_of(request))
    room = await asyncio.to_thread(_room, request)
    if room is None:
        raise _unknown(request)
    check_guess(request, right=hmac.compare_digest(as_code(data.code), room.record.join_code))
    token = await asyncio.to_thread(
        seating.take, room, seat=None, typed=data.character, host="", ask=False
    )
    assert token
    room.wake()
    return Seated(ok=True, token=token)


@post(
    "/{name:str}/commands",
    guards=[_seated],
    status_code=200,
    operation_id="command",
    summary="Run a line",
    security=_BY_TOKEN,
    responses=responses(schemas.Reply),
)
async def command(request: AnyRequest, data: JSONBody[Command]) -> Response[bytes]:
    guest: Guest = request.state.guest
    reply = await guest.room.run(data.line, guest.viewer, data.key)
    await asyncio.sleep(0)  # The sockets that it woke go first: a whole table waits on them.
    return _respond(reply)


@get(
    "/{name:str}",
    guards=[_seated],
    operation_id="show",
    summary="The state, as `show` gives it",
    security=_BY_TOKEN,
    responses=responses(schemas.Reply, never=(413,)),
)
async def show(request: AnyRequest) -> Response[bytes]:
    guest: Guest = request.state.guest
    return _respond(_reply(guest, guest.room.live.present, Result()))


@get(
    "/{name:str}/moves",
    guards=[_seated],
    sync_to_thread=True,
    operation_id="moves",
    summary="What a phone would offer",
    security=_BY_TOKEN,
    responses=responses(schemas.Moves, never=(413,)),
)
def moves(request: AnyRequest, character: FromQuery[str | None] = None) -> schemas.Moves:
    guest: Guest = request.state.guest
    view = View(guest.room.live.game, guest.room.live.present.state, guest.viewer)
    offered = []
    if character is not None:
        one = view.play.characters[Name().look_up(view.play, [character])]
        if not guest.viewer.runs(one):
            raise Refusal("forbidden", "That is not your character. Name your own.")
        offered = hand_of(view, one).moves
    asked = [
        schemas.Asked(one.id, one.actor, one.wording, list(map(schemas.Move.of, one.answers)))
        for one in questions_for(view)
    ]
    return schemas.Moves(ok=True, moves=list(map(schemas.Move.of, offered)), questions=asked)


def _news(guest: Guest, present: Revision) -> bytes:
    return json.encode(_reply(guest, present, result_of(present.last)).as_dict())


def _between(room: Room, told: Revision, present: Revision) -> list[Revision]:
    """Off the event loop. The states that a socket has missed."""
    missed = []
    state = told.state
    with reading_the_log():
        for seq in range(told.last.seq + 1, present.last.seq):
            entry = room.live.log.entry(seq)
            state = apply(room.live.game, state, entry.changes)
            missed.append(Revision(state, entry))
    return missed


async def _speak(socket: Socket, guest: Guest, token: str, listener: Listener) -> None:
    room = guest.room
    told = room.live.present
    await say(socket, json.encode(_reply(guest, told, Result()).as_dict()))
    while True:
        await woken(listener)
        room.check_open()
        seated = recognise(guest.hub, room, token)
        present = room.live.present
        if seated is None:
            raise Refusal(
                "forbidden", "This seat has been freed, or its link replaced. Join again."
            )
        behind = present.last.seq - told.last.seq
        if 1 < behind <= _BACKLOG:
            for missed in await asyncio.to_thread(_between, room, told, present):
                await say(socket, _news(seated, missed))
                await asyncio.sleep(0)
        if behind:
            await say(socket, _news(seated, present))
        told = present


@websocket("/{name:str}/live")
async def live(socket: Socket) -> None:
    async def listen(guest: Guest) -> None:
        while True:
            await hear(socket)
            pace(socket, guest)

    async def converse() -> None:
        try:
            async with asyncio.timeout(limits.FIRST_MESSAGE_SECONDS):
                token = decoded(await hear(socket), Hello, _HELLO).token
        except TimeoutError:
            raise Refusal("syntax", _HELLO) from None
        guest = await _admit(socket, token)
        with guest.room.listening(guest.viewer) as listener:
            await together(_speak(socket, guest, token, listener), listen(guest))

    await hold(socket, converse)


ROUTES = (
    Router(
        "/api/campaigns",
        route_handlers=[create, join, command, show, moves, live],
        request_max_body_size=limits.API_BODY,
    ),
)
