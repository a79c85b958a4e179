"""The OpenAPI document, made from the API's own shapes."""

from functools import cache
from importlib.metadata import version
from typing import Any

from litestar import get
from msgspec import Struct, json

from tablehand.web.api import schemas as shapes

_ERRORS = {
    400: "The request is malformed.",
    401: "There is no valid token.",
    403: "This token may not do that, the code is wrong, or the request is from another origin.",
    404: "There is no such campaign, or no such character to join as.",
    413: "The request is too large.",
    429: "Too many requests, or too many wrong join codes.",
    503: "The database is locked or away. Retry a command with the same key.",
}
_NAME = {"name": "name", "in": "path", "required": True, "schema": {"type": "string"}}
_LIVE = (
    "A WebSocket. Send a Hello first. It answers with the state, and then with a Reply after each "
    "change. Before it closes, it says why in a Refused."
)


def _content(shape: type[Struct]) -> dict[str, Any]:
    return {"application/json": {"schema": {"$ref": f"#/components/schemas/{shape.__name__}"}}}


def _operation(
    name: str, summary: str, body: type[Struct] | None, reply: type[Struct], *without: int
) -> dict[str, Any]:
    """`without` are the errors that it never gives."""
    responses = {"200": {"description": summary, "content": _content(reply)}} | {
        str(status): {"description": meaning, "content": _content(shapes.Refused)}
        for status, meaning in _ERRORS.items()
        if status not in without
    }
    operation = {"operationId": name, "summary": summary, "responses": responses}
    return operation | (
        {"requestBody": {"required": True, "content": _content(body)}} if body else {}
    )


@cache
def _document() -> dict[str, Any]:
    bodies = (shapes.NewCampaign, shapes.Join, shapes.Command, shapes.Hello)
    replies = (shapes.Founded, shapes.Seated, shapes.Reply, shapes.Refused)
    _, schemas = json.schema_components(
        (*bodies, *replies), ref_template="#/components/schemas/{name}"
    )
    create = _operation("create", "Create a campaign", shapes.NewCampaign, shapes.Founded, 404)
    join = _operation("join", "Take a hero's seat", shapes.Join, shapes.Seated, 401)
    command = _operation("command", "Run a line", shapes.Command, shapes.Reply)
    show = _operation("show", "The state, as `show` gives it", None, shapes.Reply, 400, 413)
    heard = {"101": {"description": "Its messages", "content": _content(shapes.Reply)}}
    live = {"operationId": "live", "summary": "Hear each change", "description": _LIVE}
    of_a_campaign = {
        "": {"get": show},
        "/join": {"post": join | {"security": []}},
        "/commands": {"post": command},
        "/live": {"get": live | {"responses": heard, "security": []}},
    }
    paths = {
        f"/api/campaigns/{{name}}{path}": methods | {"parameters": [_NAME]}
        for path, methods in of_a_campaign.items()
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "tablehand", "version": version("tablehand")},
        "paths": {"/api/campaigns": {"post": create}, **paths},
        "security": [{"token": []}],
        "components": {
            "schemas": schemas,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


@get("/api/openapi.json")
async def document() -> dict[str, Any]:
    return _document()


ROUTES = (document,)
