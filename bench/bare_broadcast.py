"""The peer of the load benchmark: the same stack, with no tokens, rules, views or storage.

Given a file, it prints its port. Each post sends the file's text, with SEQ replaced by a count, to
each socket at that table.
"""

import sys
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any

import uvicorn
from litestar import Litestar, Request, WebSocket, post, websocket
from litestar.exceptions import WebSocketDisconnect
from litestar.params import FromPath

from tablehand.web.server import configured, listen


def main(payload: str) -> None:
    tables: defaultdict[str, list[WebSocket[Any, Any, Any]]] = defaultdict(list)
    counts: Counter[str] = Counter()

    @post("/{name:str}/commands", status_code=200)
    async def command(request: Request[Any, Any, Any], name: FromPath[str]) -> str:
        await request.json()
        counts[name] += 1
        message = payload.replace("SEQ", str(counts[name]))
        for socket in tables[name]:
            await socket.send_text(message)
        return f'{{"ok":true,"seq":{counts[name]}}}'

    @websocket("/{name:str}/live")
    async def live(socket: WebSocket[Any, Any, Any], name: FromPath[str]) -> None:
        await socket.accept()
        with suppress(WebSocketDisconnect):
            await socket.receive_text()
            tables[name].append(socket)
            await socket.send_text(payload.replace("SEQ", "0"))
            await socket.receive_text()

    listener = listen("127.0.0.1", 0)
    print(listener.getsockname()[1], flush=True)
    uvicorn.Server(configured(Litestar([command, live], logging_config=None))).run([listener])


if __name__ == "__main__":
    main(Path(sys.argv[1]).read_text(encoding="utf-8"))
