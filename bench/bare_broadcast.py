"""The peer of the load benchmark: the same stack, with no tokens, rules, views or storage.

It prints its port. It is told beforehand what each socket was sent for each command, and then each
tap sends the next command's messages again.
"""

from collections import defaultdict, deque
from contextlib import suppress
from typing import Any

import uvicorn
from litestar import Litestar, Request, WebSocket, post, websocket
from litestar.exceptions import WebSocketDisconnect
from litestar.params import FromPath

from tablehand.web.server import configured, listen

Socket = WebSocket[Any, Any, Any]

_sockets: defaultdict[str, list[Socket]] = defaultdict(list)
_scripts: defaultdict[str, deque[list[list[str]]]] = defaultdict(deque)


@post("/c/{table:str}/script")
async def script(request: Request[Any, Any, Any], table: FromPath[str]) -> dict[str, bool]:
    _scripts[table].extend(await request.json())
    return {"ok": True}


@post("/c/{table:str}/tap")
async def tap(request: Request[Any, Any, Any], table: FromPath[str]) -> dict[str, bool]:
    await request.json()
    for socket, messages in zip(_sockets[table], _scripts[table].popleft(), strict=True):
        for message in messages:
            await socket.send_text(message)
    return {"ok": True}


@websocket("/c/{table:str}/table/live")
async def live(socket: Socket, table: FromPath[str]) -> None:
    await socket.accept()
    _sockets[table].append(socket)
    with suppress(WebSocketDisconnect):
        while True:
            await socket.send_text(await socket.receive_text())


if __name__ == "__main__":
    listener = listen("127.0.0.1", 0)
    print(listener.getsockname()[1], flush=True)
    uvicorn.Server(configured(Litestar([script, tap, live], logging_config=None))).run([listener])
