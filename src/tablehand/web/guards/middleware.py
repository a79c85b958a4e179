"""What every request passes through: the origin check, the security headers, and the log."""

import logging
import time
from collections import Counter
from typing import Any
from urllib.parse import urlsplit

from msgspec import json

from tablehand.core.refusal import Refusal
from tablehand.web.guards import limits
from tablehand.web.guards.errors import Denied, status_of

_log = logging.getLogger("tablehand.requests")

_Message = dict[str, Any]
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]
_ANOTHER_SITE = (
    "That came from another site. Open the table's own page. "
    "If this is a tunnel to it, the GM must start tablehand with --public-url."
)
_HEADER_MESSAGES = ("http.response.start", "websocket.http.response.start", "websocket.accept")


def _host_and_port(authority: bytes) -> tuple[str, int | None] | None:
    """None if it is malformed. A browser leaves out a usual port, and a proxy may not."""
    try:
        parts = urlsplit(f"//{authority.decode('ascii')}")
        return parts.hostname or "", None if parts.port in (80, 443) else parts.port
    except ValueError:
        return None


def _objection(scope: _Message) -> Refusal | None:
    """Phones on plain HTTP send no Sec-Fetch-Site, so Origin is all there is to go by."""
    headers = dict(scope["headers"])
    host = _host_and_port(headers.get(b"host", b""))
    origin = headers.get(b"origin")
    if host is None:
        return Refusal("syntax", "The Host header is malformed. Check the address.")
    if origin is not None and (not host[0] or _host_and_port(origin.partition(b"://")[2]) != host):
        return Refusal("forbidden", _ANOTHER_SITE)
    return None


def _as_sent(scope: _Message, public_url: str) -> _Message:
    """A tunnel may put its own Host on a request, and may not say that it came over TLS."""
    scheme, _, host = public_url.partition("://")
    signs = {(b"origin", public_url.encode()), (b"host", host.encode())}
    if not public_url or signs.isdisjoint(scope["headers"]):
        return scope
    others = [(name, value) for name, value in scope["headers"] if name != b"host"]
    return scope | {
        "scheme": scheme if scope["type"] == "http" else scheme.replace("http", "ws"),
        "headers": [*others, (b"host", host.encode())],
    }


async def _turn_away(scope: _Message, send: Any, refusal: Refusal) -> None:
    kind = "http.response" if scope["type"] == "http" else "websocket.http.response"
    headers = [(b"content-type", b"application/json")]
    await send({"type": f"{kind}.start", "status": status_of(refusal), "headers": headers})
    await send({"type": f"{kind}.body", "body": json.encode(refusal.as_dict())})


class Guarded:
    """Wraps the whole application, so that errors and static files are covered too."""

    def __init__(self, app: Any, public_url: str = "") -> None:
        self._app = app
        self._public_url = public_url
        self._sockets: Counter[str] = Counter()

    async def __call__(self, scope: _Message, receive: Any, send: Any) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        start = time.perf_counter()
        scope = _as_sent(scope, self._public_url)
        address = (scope["client"] or [""])[0]
        caching = b"no-cache" if scope["path"].startswith("/static/") else b"no-store"

        async def send_guarded(message: _Message) -> None:
            if message["type"] in _HEADER_MESSAGES:
                message["headers"] = [*message["headers"], *_HEADERS]
                if b"cache-control" not in dict(message["headers"]):
                    message["headers"].append((b"cache-control", caching))
                # The route's pattern, not its path: a path can hold the GM's token or a join code.
                method = scope.get("method", "SOCKET")
                route = scope.get("path_template", "?")
                status = message.get("status", 101)
                taken = (time.perf_counter() - start) * 1e3
                _log.info("%s %s %s %d %.0f ms", address, method, route, status, taken)
            await send(message)

        if refusal := _objection(scope):
            await _turn_away(scope, send_guarded, refusal)
        elif scope["type"] == "http":
            await self._app(scope, receive, send_guarded)
        else:
            await self._socket(address, scope, receive, send_guarded)

    async def _socket(self, address: str, scope: _Message, receive: Any, send: Any) -> None:
        """Counted from the handshake, before anyone has said who they are."""
        sockets = self._sockets
        if sockets.total() >= limits.SOCKETS or sockets[address] >= limits.SOCKETS_PER_ADDRESS:
            crowded = Denied(429, "too_large", "Too many sockets are open. Close some.")
            await _turn_away(scope, send, crowded)
            return
        sockets[address] += 1
        try:
            await self._app(scope, receive, send)
        finally:
            sockets[address] -= 1
            if not sockets[address]:
                del sockets[address]
