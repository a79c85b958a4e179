"""What every request passes through: the origin check, the security headers, and the log."""

import logging
import time
from typing import Any
from urllib.parse import urlsplit

from msgspec import json

from tablehand.core.refusal import Refusal
from tablehand.web.errors import error_body

_log = logging.getLogger("tablehand.requests")

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]
_FOREIGN = Refusal("forbidden", "That came from another site. Open the table's own page.")


def _is_foreign(scope: dict[str, Any]) -> bool:
    """Phones on plain HTTP send no Sec-Fetch-Site, so Origin is all there is to go by."""
    headers = dict(scope["headers"])
    origin = headers.get(b"origin")
    if origin is None:
        return False
    try:
        return bool(urlsplit(origin.lower()).netloc != headers.get(b"host", b"?").lower())
    except ValueError:
        return True


class Guarded:
    """Wraps the whole application, so that errors and static files are covered too."""

    def __init__(self, app: Any) -> None:
        self._app = app

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] == "websocket" and _is_foreign(scope):
            await send({"type": "websocket.close", "code": 1008})
        elif scope["type"] == "http":
            await self._http(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _http(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        start = time.perf_counter()
        caching = b"no-cache" if scope["path"].startswith("/static/") else b"no-store"

        async def send_guarded(message: dict[str, Any]) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS, (b"cache-control", caching)]
                # The route's pattern, not its path: a path can hold the GM's token or a join code.
                route, taken = scope.get("path_template", "?"), time.perf_counter() - start
                _log.info(
                    "%s %s %d %.0f ms", scope["method"], route, message["status"], taken * 1e3
                )
            await send(message)

        if _is_foreign(scope):
            headers = [(b"content-type", b"application/json")]
            await send_guarded({"type": "http.response.start", "status": 403, "headers": headers})
            await send({"type": "http.response.body", "body": json.encode(error_body(_FOREIGN))})
        else:
            await self._app(scope, receive, send_guarded)
