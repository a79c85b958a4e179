"""A campaign's screens and dialogs, and the socket that keeps a screen live."""

import asyncio

from litestar import MediaType, Response, get, websocket
from litestar.params import FromPath
from markupsafe import Markup

from tablehand.core.refusal import Refusal
from tablehand.web.live.pages import keep_live
from tablehand.web.live.sockets import Socket, hold
from tablehand.web.rooms.access import AnyRequest, Guest, admit, guest_in, origin_of
from tablehand.web.screens.page import Page
from tablehand.web.screens.site import DIALOGS, SCREENS, allowed
from tablehand.web.screens.story.shelves import showing


def _page(request: AnyRequest, guest: Guest) -> Page:
    return Page(guest, dict(request.query_params), origin=origin_of(request))


@get("/c/{campaign:str}/{name:str}", media_type=MediaType.HTML)
async def show_screen(request: AnyRequest, campaign: FromPath[str], name: FromPath[str]) -> str:
    guest = await admit(request, campaign)
    screen = allowed(SCREENS, name, guest)

    def draw() -> str:
        page = _page(request, guest)
        whole = Markup(screen.draw(page) + showing(page, name))
        context = {"title": screen.title, "screen": name, "live": whole}
        return page.render("screen.html", context)

    return await asyncio.to_thread(draw)


@get("/c/{campaign:str}/dialog/{name:str}")
async def show_dialog(
    request: AnyRequest, campaign: FromPath[str], name: FromPath[str]
) -> Response[str]:
    guest = await admit(request, campaign)
    dialog = allowed(DIALOGS, name, guest)
    text = await asyncio.to_thread(lambda: dialog.draw(_page(request, guest)))
    return Response(text, media_type=MediaType.HTML)


@websocket("/c/{campaign:str}/{name:str}/live")
async def live(socket: Socket, campaign: FromPath[str], name: FromPath[str]) -> None:
    async def converse() -> None:
        admitted = await admit(socket, campaign)
        screen = allowed(SCREENS, name, admitted)

        def draw(ui: dict[str, str]) -> str:
            guest = guest_in(socket, admitted.room)
            if guest is None or guest.viewer.role != admitted.viewer.role:
                raise Refusal("forbidden", "This seat has been freed. Scan the join code.")
            page = Page(guest, ui, origin=origin_of(socket))
            return screen.draw(page) + showing(page, name)

        await keep_live(socket, admitted, draw, refresh_seconds=screen.refresh_seconds)

    await hold(socket, converse)


ROUTES = (show_screen, show_dialog, live)
