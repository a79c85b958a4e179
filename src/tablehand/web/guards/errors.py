"""Refusals as HTTP: JSON for programs and the pages' script, a plain page for people."""

import logging
from typing import Any, TypeVar

from litestar import Request, Response
from litestar.exceptions import HTTPException, InternalServerException
from msgspec import DecodeError, json

from tablehand.core.refusal import Code, Refusal
from tablehand.web.rendering import html

_log = logging.getLogger("tablehand")

TROUBLE = "The table cannot use its database just now. Tell the GM, and wait a moment."

OUT_OF_DATE = "This page is out of date. Reload it."
NOTHING_HERE = "There is nothing at this address. Check the link."
NOT_YOURS = "That is not open to you. Ask the GM."

_T = TypeVar("_T")
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "5"}}
_STATUS: dict[Code, int] = {"forbidden": 403, "unknown_name": 404, "too_large": 413, "storage": 503}
_FRAMEWORK: dict[int, tuple[Code, str]] = {
    404: ("unknown_name", NOTHING_HERE),
    405: ("syntax", "This address does not take that method. See /api/openapi.json."),
    413: ("too_large", "That is too much to send at once. Send less."),
}


class Denied(Refusal):
    """A refusal whose status is not the usual one for its code."""

    def __init__(self, status: int, code: Code, message: str) -> None:
        super().__init__(code, message)
        self.status = status


def status_of(refusal: Refusal) -> int:
    return refusal.status if isinstance(refusal, Denied) else _STATUS.get(refusal.code, 400)


def decoded(data: str | bytes, shape: type[_T], advice: str) -> _T:
    try:
        return json.decode(data, type=shape)
    except (DecodeError, UnicodeError, RecursionError):
        raise Refusal("syntax", advice) from None


class JsonRequest(Request[Any, Any, Any]):
    """Litestar's own reading of a body takes bad UTF-8 and deep nesting for faults of ours."""

    async def json(self) -> Any:
        return decoded(await self.body(), dict, "The body is malformed. Send one JSON object.")


def as_refusal(error: Exception, *, gm: bool) -> Refusal:
    if isinstance(error, Refusal):
        # A fault of storage names files and hosts.
        return Refusal("storage", TROUBLE) if error.code == "storage" and not gm else error
    if isinstance(error, HTTPException) and error.status_code < 500:
        extra = error.extra if isinstance(error.extra, list) else []
        detail = "; ".join(f"{one.get('key')}: {one.get('message')}" for one in extra)
        unread: tuple[Code, str] = "syntax", f"The request is malformed ({detail or 'its body'})."
        return Denied(error.status_code, *_FRAMEWORK.get(error.status_code, unread))
    if isinstance(error, InternalServerException) and "disconnected" in error.detail:
        return Refusal("syntax", "The request was cut short. Send it again.")
    _log.error("A request failed", exc_info=error)
    return Denied(500, "storage", "The table hit a fault. Look at the feed before you try again.")


def respond(request: Request[Any, Any, Any], refusal: Refusal) -> Response[Any]:
    status = status_of(refusal)
    if "text/html" in request.headers.get("accept", "") and not _is_api(request):
        return html("problem.html", {"message": refusal.message}, status)
    return Response(refusal.as_dict(), status_code=status, headers=_HEADERS.get(status))


def _is_api(request: Request[Any, Any, Any]) -> bool:
    return request.scope["path"].split("/")[1:2] == ["api"]
