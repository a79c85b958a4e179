"""Refusals as HTTP: JSON for programs and the pages' script, a plain page for people."""

import logging
from typing import Any

from litestar import Request, Response
from litestar.exceptions import HTTPException

from tablehand.core.refusal import Code, Refusal
from tablehand.web.rendering import html

_log = logging.getLogger("tablehand")

_STATUS: dict[Code, int] = {"forbidden": 403, "unknown_name": 404, "too_large": 413, "storage": 503}
_FRAMEWORK: dict[int, tuple[Code, str]] = {
    404: ("unknown_name", "There is nothing at this address. Check the link."),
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


def error_body(refusal: Refusal) -> dict[str, Any]:
    return {"ok": False, "error": {"code": refusal.code, "message": refusal.message}}


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, HTTPException) and error.status_code < 500:
        extra = error.extra if isinstance(error.extra, list) else []
        detail = "; ".join(f"{one.get('key')}: {one.get('message')}" for one in extra)
        unread: tuple[Code, str] = "syntax", f"The request is malformed: {detail or error.detail}."
        return Denied(error.status_code, *_FRAMEWORK.get(error.status_code, unread))
    _log.error("A request failed", exc_info=error)
    return Denied(500, "storage", "The table hit a fault, and nothing was changed. Try again.")


def respond(request: Request[Any, Any, Any], error: Exception) -> Response[Any]:
    refusal = _as_refusal(error)
    status = status_of(refusal)
    headers = {"Retry-After": "5"} if status == 429 else {}
    accepts = request.headers.get("accept", "")
    if "text/html" in accepts and not request.scope["path"].startswith("/api"):
        return html("problem.html", {"message": refusal.message}, status)
    return Response(error_body(refusal), status_code=status, headers=headers)
