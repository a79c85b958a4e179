"""GM links: following one, listing them at Home, and replacing the main one."""

import asyncio
from typing import Any

from litestar import Response, get
from litestar.params import FromPath
from litestar.response import Redirect
from msgspec import Struct

from tablehand.store.gm_links import GmLinks
from tablehand.web.rooms.access import (
    OLD_GM_LINK,
    OWN_GM_COOKIE,
    AnyRequest,
    gm_cookie,
    hub_of,
    origin_of,
    sign_in,
    unrecognised,
)

ON_HOME = "/?open=gm-links"


class Shown(Struct, frozen=True):
    main: str
    own: dict[str, str]
    """By campaign id."""
    is_open: bool


def shown(request: AnyRequest) -> Shown:
    """Off the event loop."""
    hub = hub_of(request)
    start = f"{hub.address.to_share(origin_of(request))}/gm/"
    own = GmLinks(hub.store).own_tokens()
    return Shown(
        main=start + request.cookies[gm_cookie(hub)],
        own={campaign: start + token for campaign, token in own.items()},
        is_open=request.query_params.get("open") == "gm-links",
    )


def replace_main(request: AnyRequest) -> Response[Any]:
    """Off the event loop. The browser that asked stays signed in."""
    hub = hub_of(request)
    response = Response({"ok": True, "go": ON_HOME})
    sign_in(request, response, gm_cookie(hub), GmLinks(hub.store).replace_main())
    return response


@get("/gm/{token:str}")
async def follow(request: AnyRequest, token: FromPath[str]) -> Response[Any]:
    hub = hub_of(request)
    if await asyncio.to_thread(hub.is_main_token, token):
        response = Redirect("/")
        sign_in(request, response, gm_cookie(hub), token)
    elif campaign := await asyncio.to_thread(GmLinks(hub.store).campaign_of, token):
        response = Redirect(f"/c/{campaign}/table")
        sign_in(request, response, OWN_GM_COOKIE + campaign, token)
    else:
        raise unrecognised(request, OLD_GM_LINK)
    return response
