"""A file sent to the browser, and one received from it."""

import asyncio
import re
from tempfile import SpooledTemporaryFile
from urllib.parse import quote

from litestar import Response

from tablehand.core.refusal import Refusal
from tablehand.web.guards import limits
from tablehand.web.rooms.access import AnyRequest

_NOT_IN_A_NAME = re.compile(r'[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069"*/:<>?\\|]')
_NOT_PLAIN = re.compile(r"[^A-Za-z0-9 ._-]")


def download(data: bytes, name: str, ending: str, media_type: str) -> Response[bytes]:
    """`name` is anyone's text. It is given twice (RFC 6266): in plain ASCII, and in full."""
    stem = " ".join(_NOT_IN_A_NAME.sub(" ", name).split()).strip(". ") or "tablehand"
    plain = _NOT_PLAIN.sub("_", stem)
    full = quote(stem, safe="")
    header = f"attachment; filename=\"{plain}.{ending}\"; filename*=UTF-8''{full}.{ending}"
    return Response(data, media_type=media_type, headers={"content-disposition": header})


async def uploaded(request: AnyRequest, limit: int, too_much: Refusal) -> bytes:
    """The body. Its route sets no size of its own, so that the refusal can name the limit."""
    if (request.content_length or 0) > limit:
        raise too_much
    # A body may not say how long it is, so it stays out of memory until it is known to fit.
    with SpooledTemporaryFile(limits.PAGE_BODY) as spool:
        async for chunk in request.stream():
            if spool.tell() + len(chunk) > limit:
                raise too_much
            spool.write(chunk)
        spool.seek(0)
        body = await asyncio.to_thread(spool.read)
    if not body:
        raise Refusal("syntax", "There is nothing in that. Choose a file that is not empty.")
    return body
