"""The application: every route, behind the guards."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from litestar import Litestar, Router
from litestar.config.compression import CompressionConfig
from litestar.datastructures import State
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme

from tablehand.web import api, assets, home, joining, pages, taps
from tablehand.web.errors import respond
from tablehand.web.hub import Hub
from tablehand.web.visits import site


def create_app(hub: Hub) -> Litestar:
    @asynccontextmanager
    async def watching(_: Litestar) -> AsyncIterator[None]:
        task = asyncio.create_task(hub.watch())
        yield
        task.cancel()

    routes = [route for module in (assets, home, joining, pages, taps) for route in module.ROUTES]
    description = OpenAPIConfig(
        title="tablehand",
        version=version("tablehand"),
        path="/api",
        render_plugins=[JsonRenderPlugin(path="/openapi.json")],
        components=Components(security_schemes={"token": SecurityScheme("http", scheme="bearer")}),
        security=[{"token": []}],
    )
    return Litestar(
        [
            api.ROUTER,
            Router("/", route_handlers=[*routes, *site().routes], include_in_schema=False),
        ],
        state=State({"hub": hub}),
        lifespan=[watching],
        exception_handlers={Exception: respond},
        compression_config=CompressionConfig("gzip", gzip_compress_level=5, exclude="^/api"),
        openapi_config=description,
        logging_config=None,
    )
