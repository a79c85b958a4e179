"""Listening on a port, and running until stopped."""

import errno
import logging
import socket
from collections.abc import Callable

import uvicorn

from tablehand.core.refusal import Refusal
from tablehand.web import limits
from tablehand.web.app import create_app
from tablehand.web.guards import Guarded
from tablehand.web.hub import Hub


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            advice = (
                f"Port {port} is taken. If tablehand is already running, use that one; "
                f"otherwise start it with --port {port + 1}."
            )
        else:
            advice = f"Cannot listen on {host} port {port} ({error}). Try another --host or --port."
        raise Refusal("bad_value", advice) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Server(uvicorn.Server):
    ready: Callable[[], None]

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.ready()


def run(hub: Hub, listener: socket.socket, ready: Callable[[], None], *, verbose: bool) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("tablehand").setLevel(logging.INFO if verbose else logging.WARNING)
    config = uvicorn.Config(
        Guarded(create_app(hub)),
        # Its own lines hold whole paths, and so the GM's link and join codes.
        access_log=False,
        log_config=None,
        log_level=logging.WARNING,
        ws="websockets-sansio",
        ws_max_size=limits.SOCKET_MESSAGE,
        timeout_graceful_shutdown=2,
        timeout_keep_alive=30,
        server_header=False,
    )
    server = _Server(config)
    server.ready = ready
    server.run([listener])
