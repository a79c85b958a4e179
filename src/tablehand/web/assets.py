"""Stylesheets and scripts, read once and served from memory."""

import hashlib
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from litestar import Response, get
from litestar.params import FromPath

from tablehand.core.refusal import Refusal
from tablehand.exchange.rendering import STYLESHEET
from tablehand.games import all_games
from tablehand.web.rooms.access import AnyRequest

_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml", "woff2": "font/woff2"}


def _files_in(folder: Traversable) -> list[Traversable]:
    return sorted((file for file in folder.iterdir() if file.is_file()), key=lambda file: file.name)


@cache
def _assets() -> dict[str, tuple[bytes, str]]:
    """Each with its ETag, by its path under /static."""
    folder = files("tablehand.web") / "static"
    found = {file.name: file.read_bytes() for file in _files_in(folder)}
    found |= {f"vendor/{file.name}": file.read_bytes() for file in _files_in(folder / "vendor")}
    # A later sheet overrules an earlier one, so what every page shares comes first.
    shared = [*_files_in(folder / "styles" / "shared"), *_files_in(folder / "styles" / "table")]
    styles = [*shared, *_files_in(folder / "styles")]
    styles += [game.folder / "templates" / "game.css" for game in all_games()]
    found["site.css"] = b"\n".join(style.read_bytes() for style in styles if style.is_file())
    found["print.css"] = STYLESHEET.read_bytes()
    return {
        name: (data, f'"{hashlib.sha256(data).hexdigest()[:16]}"') for name, data in found.items()
    }


@get("/static/{name:path}", sync_to_thread=True)
def asset(request: AnyRequest, name: FromPath[str]) -> Response[bytes]:
    name = name.lstrip("/")
    if name not in _assets():
        raise Refusal("unknown_name", "There is no such file. Reload the page.")
    data, tag = _assets()[name]
    if request.headers.get("if-none-match") == tag:
        return Response(b"", status_code=304, headers={"etag": tag})
    kind = _TYPES.get(name.rpartition(".")[2], "text/plain")
    return Response(data, media_type=kind, headers={"etag": tag})


ROUTES = (asset,)
