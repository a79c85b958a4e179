"""The life of a socket: one task listens while another speaks, and either may end it."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

from litestar import WebSocket
from litestar.exceptions import WebSocketDisconnect
from msgspec import json

from tablehand.core.refusal import Refusal
from tablehand.web.errors import error_body
from tablehand.web.hub import Listener

Socket = WebSocket[Any, Any, Any]

BEAT_SECONDS = 4
_STUCK_SECONDS = 20
_POLICY_VIOLATION, _TRY_LATER = 1008, 1013


async def say(socket: Socket, message: object) -> None:
    async with asyncio.timeout(_STUCK_SECONDS):
        await socket.send_text(message if isinstance(message, str) else json.encode(message))


async def hear(socket: Socket) -> str | bytes:
    event = await socket.receive()
    if event["type"] != "websocket.receive":
        raise WebSocketDisconnect(detail="The other end has gone.")
    return event.get("text") or event.get("bytes") or ""


async def woken(listener: Listener) -> bool:
    """Waits for news, or for the next heartbeat. Gives whether there was news."""
    with suppress(TimeoutError):
        async with asyncio.timeout(BEAT_SECONDS):
            await listener.woken.wait()
    news = listener.woken.is_set()
    listener.woken.clear()
    return news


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
    await socket.accept()
    # However the other end goes, there is no one left to tell.
    with suppress(WebSocketDisconnect, TimeoutError, OSError):
        try:
            await conversation()
        except Refusal as refusal:
            await say(socket, error_body(refusal))
            passing = refusal.code in ("storage", "too_large")
            await socket.close(_TRY_LATER if passing else _POLICY_VIOLATION)
