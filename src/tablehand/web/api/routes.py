"""The API's routes."""

import asyncio
import hmac

from litestar import MediaType, Response, Router, get, post
from litestar.params import FromQuery, JSONBody
from msgspec import json

from tablehand.core.language.values import Name
from tablehand.core.refusal import Refusal
from tablehand.table.buttons.hands import hand_of
from tablehand.table.buttons.questions import questions_for
from tablehand.table.creation import create_campaign
from tablehand.table.history.results import Result
from tablehand.table.language.lines import check_line
from tablehand.table.packs.verbs import built_in_line
from tablehand.table.replies import Reply
from tablehand.table.viewing.views import View
from tablehand.web.api import schemas
from tablehand.web.api.changes import live, reply_for
from tablehand.web.api.schemas import Command, Founded, Join, NewCampaign, Seated, responses
from tablehand.web.api.tokens import (
    main_gm_only,
    no_such_campaign,
    room_named,
    token_holder_only,
)
from tablehand.web.guards import limits
from tablehand.web.guards.errors import Denied
from tablehand.web.rooms import seating
from tablehand.web.rooms.access import (
    AnyRequest,
    Guest,
    address_of,
    as_code,
    check_guess,
    hub_of,
)

_STATUS = {"forbidden": 403, "storage": 503}
_BY_TOKEN: list[dict[str, list[str]]] = [{"token": []}]


def _respond(reply: Reply) -> Response[bytes]:
    status = _STATUS.get(reply.error.code, 200) if reply.error else 200
    return Response(json.encode(reply.as_dict()), status_code=status, media_type=MediaType.JSON)


@post(
    "/",
    guards=[main_gm_only],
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
    room = await asyncio.to_thread(room_named, request)
    if room is None:
        raise no_such_campaign(request)
    check_guess(request, right=hmac.compare_digest(as_code(data.code), room.record.join_code))
    token = await asyncio.to_thread(
        seating.take, room, seat=None, typed=data.character, host="", ask=False
    )
    assert token
    room.wake()
    return Seated(ok=True, token=token)


@post(
    "/{name:str}/commands",
    guards=[token_holder_only],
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
    guards=[token_holder_only],
    operation_id="show",
    summary="The state, as `show` gives it",
    security=_BY_TOKEN,
    responses=responses(schemas.Reply, never=(413,)),
)
async def show(request: AnyRequest) -> Response[bytes]:
    guest: Guest = request.state.guest
    return _respond(reply_for(guest, guest.room.live.present, Result()))


@get(
    "/{name:str}/moves",
    guards=[token_holder_only],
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


ROUTES = (
    Router(
        "/api/campaigns",
        route_handlers=[create, join, command, show, moves, live],
        request_max_body_size=limits.API_BODY,
    ),
)
