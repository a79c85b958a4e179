"""The application: every route, behind the guards."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from litestar import Litestar, Response
from litestar.config.compression import CompressionConfig
from litestar.datastructures import State

from tablehand.web import api, assets, home, joining, limits, openapi, pages, taps
from tablehand.web.access import AnyRequest, has_gm_token
from tablehand.web.errors import JsonRequest, as_refusal, respond
from tablehand.web.hub import Hub
from tablehand.web.visits import site
from tablehand.web.watching import watch


def _refuse(request: AnyRequest, error: Exception) -> Response[Any]:
    return respond(request, as_refusal(error, gm=has_gm_token(request)))


def create_app(hub: Hub) -> Litestar:
    @asynccontextmanager
    async def watching(_: Litestar) -> AsyncIterator[None]:
        task = asyncio.create_task(watch(hub))
        yield
        task.cancel()

    modules = (api, assets, home, joining, openapi, pages, taps)
    routes = [route for module in modules for route in module.ROUTES]
    return Litestar(
        [*routes, *site().routes],
        state=State({"hub": hub}),
        lifespan=[watching],
        exception_handlers={Exception: _refuse},
        request_class=JsonRequest,
        request_max_body_size=limits.PAGE_BODY,
        compression_config=CompressionConfig("gzip", gzip_compress_level=5, exclude="^/api"),
        openapi_config=None,
        logging_config=None,
    )
