"""The OpenAPI document, which Litestar makes from the API's routes."""

from functools import cache
from importlib.metadata import version
from typing import Any

from litestar import Litestar, get
from litestar.openapi import OpenAPIConfig
from litestar.openapi.spec import Components, SecurityScheme

from tablehand.web.api import routes

_SOCKET = (
    'There is also a WebSocket at `/api/campaigns/{name}/live`. Send `{"token": "..."}` first. '
    "It answers with the state, and then with a Reply after each change. Before it closes, it "
    "says why in a Refused."
)


@cache
def _document() -> dict[str, Any]:
    """Made by an application of the API alone, since the pages' routes are private."""
    config = OpenAPIConfig(
        title="tablehand",
        version=version("tablehand"),
        description=_SOCKET,
        components=Components(security_schemes={"token": SecurityScheme("http", scheme="bearer")}),
    )
    api = Litestar(routes.ROUTES, openapi_config=config, logging_config=None)
    return api.openapi_schema.to_schema()


@get("/api/openapi.json", sync_to_thread=True)
def document() -> dict[str, Any]:
    return _document()


ROUTES = (document,)
