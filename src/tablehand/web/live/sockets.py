"""The life of a socket: one task listens while another speaks, and either may end it."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

from litestar import WebSocket
from litestar.exceptions import WebSocketDisconnect
from msgspec import json

from tablehand.web.guards import limits
from tablehand.web.guards.errors import as_refusal
from tablehand.web.rooms.access import seems_to_be_gm
from tablehand.web.rooms.hub import Listener

Socket = WebSocket[Any, Any, Any]

BEAT_SECONDS = 4
_GONE = (WebSocketDisconnect, TimeoutError, OSError)
"""However the other end goes, there is no one left to tell."""
_POLICY_VIOLATION = 1008
_TRY_LATER = 1013


async def say(socket: Socket, message: bytes) -> None:
    async with asyncio.timeout(limits.STUCK_SECONDS):
        await socket.send_text(message)


async def hear(socket: Socket) -> str | bytes:
    event = await socket.receive()
    if event["type"] != "websocket.receive":
        raise WebSocketDisconnect(detail="The other end has gone.")
    return event.get("text") or event.get("bytes") or ""


async def woken(listener: Listener) -> bool:
    """Waits for news, or for the next heartbeat. Gives whether it was woken."""
    with suppress(TimeoutError):
        async with asyncio.timeout(BEAT_SECONDS):
            await listener.woken.wait()
    was_woken = listener.woken.is_set()
    listener.woken.clear()
    return was_woken


async def together(*halves: Coroutine[Any, Any, None]) -> None:
    tasks = [asyncio.create_task(half) for half in halves]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    await asyncio.gather(*done)


async def hold(socket: Socket, conversation: Callable[[], Awaitable[None]]) -> None:
    """Accept, converse, and close with the reason if there is one."""
    with suppress(*_GONE):
        await socket.accept()
        try:
            await conversation()
        except _GONE:
            raise
        except Exception as error:
            refusal = as_refusal(error, gm=seems_to_be_gm(socket))
            await say(socket, json.encode(refusal.as_dict()))
            passing = refusal.code in ("storage", "too_large")
            await socket.close(_TRY_LATER if passing else _POLICY_VIOLATION)
