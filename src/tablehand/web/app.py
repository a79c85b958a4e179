"""The application: every route, behind the guards."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from litestar import Litestar, Response
from litestar.config.compression import CompressionConfig
from litestar.datastructures import State

from tablehand.web import assets
from tablehand.web.api import openapi
from tablehand.web.api import routes as api_routes
from tablehand.web.guards import limits
from tablehand.web.guards.errors import JsonRequest, as_refusal, respond
from tablehand.web.rooms.access import AnyRequest, seems_to_be_gm
from tablehand.web.rooms.background import run_in_background
from tablehand.web.rooms.hub import Hub
from tablehand.web.screens import routes as screen_routes
from tablehand.web.screens import site, taps


def _refuse(request: AnyRequest, error: Exception) -> Response[Any]:
    return respond(request, as_refusal(error, gm=seems_to_be_gm(request)))


def create_app(hub: Hub) -> Litestar:
    @asynccontextmanager
    async def background_work(_: Litestar) -> AsyncIterator[None]:
        task = asyncio.create_task(run_in_background(hub))
        yield
        task.cancel()

    return Litestar(
        [
            *api_routes.ROUTES,
            *openapi.ROUTES,
            *assets.ROUTES,
            *screen_routes.ROUTES,
            *taps.ROUTES,
            *site.ROUTES,
        ],
        state=State({"hub": hub}),
        lifespan=[background_work],
        exception_handlers={Exception: _refuse},
        request_class=JsonRequest,
        request_max_body_size=limits.PAGE_BODY,
        compression_config=CompressionConfig(
            "gzip", gzip_compress_level=5, exclude="^/api|/picture/"
        ),
        openapi_config=None,
        logging_config=None,
    )
