"""Listening on a port, and running until stopped."""

import asyncio
import errno
import logging
import socket
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import Any

import uvicorn

from tablehand.core.refusal import Refusal
from tablehand.web.app import create_app
from tablehand.web.guards import limits
from tablehand.web.guards.middleware import Guarded
from tablehand.web.rooms.hub import Hub

_THREADS = 64
"""Mostly they wait: for the disk, or for a database that is locked."""


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError, TypeError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            advice = (
                f"Port {port} is taken. If tablehand is already running, use that one; "
                f"otherwise start it with --port {port + 1}."
            )
        else:
            advice = f"Cannot listen on {host} port {port} ({error}). Try another --host or --port."
        raise Refusal("bad_value", advice) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # Or a phone that never reads keeps its connection.
        listener.setsockopt(
            socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 3 * 1000 * limits.STUCK_SECONDS
        )
    return listener


@contextmanager
def listening(host: str, port: int) -> Iterator[list[socket.socket]]:
    """`::` means every address, and the join links are IPv4, so it takes a socket of each kind."""
    with ExitStack() as held:
        listeners = [held.enter_context(listen(host, port))]
        if host == "::":
            listeners.append(held.enter_context(listen("0.0.0.0", listeners[0].getsockname()[1])))
        yield listeners


class _Server(uvicorn.Server):
    ready: Callable[[], None]

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))
        await super().startup(sockets)
        self.ready()


def _is_ours(record: logging.LogRecord) -> bool:
    """uvicorn reports a client's bad UTF-8 with a traceback, as if the fault were the server's."""
    return not (record.exc_info and isinstance(record.exc_info[1], UnicodeError))


def configured(app: Any) -> uvicorn.Config:
    return uvicorn.Config(
        app,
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


def run(
    hub: Hub, listeners: list[socket.socket], ready: Callable[[], None], *, verbose: bool
) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("tablehand").setLevel(logging.INFO if verbose else logging.WARNING)
    for name in ("uvicorn.error", "asyncio"):
        logging.getLogger(name).addFilter(_is_ours)
    server = _Server(configured(Guarded(create_app(hub), hub.address.public_url)))
    server.ready = ready
    # Windows' usual loop stops listening for good after one failed accept (CPython issue 93821).
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(server.serve(listeners))
