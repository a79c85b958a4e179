"""The API's socket, which tells of each change."""

import asyncio

from litestar import websocket
from msgspec import json

from tablehand.core.refusal import Refusal
from tablehand.table.campaigns import Revision
from tablehand.table.history.changes import apply
from tablehand.table.history.log import reading_the_log
from tablehand.table.history.results import Result, result_of
from tablehand.table.replies import Reply
from tablehand.web.api.schemas import Hello
from tablehand.web.api.tokens import (
    admit_bearer,
)
from tablehand.web.guards import limits
from tablehand.web.guards.errors import decoded
from tablehand.web.live.sockets import Socket, hear, hold, say, together, woken
from tablehand.web.rooms.access import (
    Guest,
    pace,
    recognise,
)
from tablehand.web.rooms.hub import Listener, Room

_HELLO = 'Send {"token": "..."} as the first message.'
_BACKLOG = 256
"""A socket that is further behind than this skips to the present."""


def reply_for(guest: Guest, present: Revision, result: Result) -> Reply:
    return Reply(guest.room.live.game, present.state, present.last.seq, guest.viewer, result)


def _news(guest: Guest, present: Revision) -> bytes:
    return json.encode(reply_for(guest, present, result_of(present.last)).as_dict())


def _missed_between(room: Room, told: Revision, present: Revision) -> list[Revision]:
    """Off the event loop."""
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
    await say(socket, json.encode(reply_for(guest, told, Result()).as_dict()))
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
            for missed in await asyncio.to_thread(_missed_between, room, told, present):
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
        guest = await admit_bearer(socket, token)
        with guest.room.listening(guest.viewer) as listener:
            await together(_speak(socket, guest, token, listener), listen(guest))

    await hold(socket, converse)
