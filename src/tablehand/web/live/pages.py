"""Keeping a page live over its socket."""

import asyncio
from collections.abc import Callable

from msgspec import Struct, json

from tablehand.core.refusal import Refusal
from tablehand.web.guards.errors import OUT_OF_DATE, TROUBLE, decoded
from tablehand.web.live.patches import Patcher
from tablehand.web.live.sockets import Socket, hear, say, together, woken
from tablehand.web.rendering import render
from tablehand.web.rooms.access import Guest, pace
from tablehand.web.rooms.hub import Listener

Draw = Callable[[dict[str, str]], str]
"""Gives the page for its selections."""


class _Asked(Struct):
    """A page's selections. The answer echoes `version`, so the page knows when it is current."""

    version: int = 0
    ui: dict[str, str] = {}


class _LivePage:
    def __init__(self, socket: Socket, guest: Guest, draw: Draw, listener: Listener) -> None:
        self._socket = socket
        self._guest = guest
        self._draw = draw
        self._listener = listener
        self._asked = _Asked()
        self._patcher = Patcher()
        self._banner = ""

    def _page(self, ui: dict[str, str]) -> str:
        """While the database is away, the page stays as it was, under a word of why."""
        try:
            page = self._draw(ui)
        except Refusal as refusal:
            page = self._patcher.page().removeprefix(self._banner)
            if refusal.code != "storage" or not page:
                raise
        trouble = self._guest.room.trouble
        message = trouble if self._guest.viewer.is_gm else TROUBLE
        self._banner = trouble and render("parts/trouble.html", {"message": message})
        return self._banner + page

    async def listen(self) -> None:
        while True:
            self._asked = decoded(await hear(self._socket), _Asked, OUT_OF_DATE)
            pace(self._socket, self._guest)
            self._listener.woken.set()

    async def speak(self) -> None:
        listener = self._listener
        loop = asyncio.get_running_loop()
        version = 0
        drawn_for = None
        while True:
            beat = not await woken(listener)
            self._guest.room.check_open()
            asked = self._asked
            patch = None
            # After each tap a page asks whether it is current, and mostly it is.
            if beat or drawn_for != (listener.news, asked.ui):
                drawn_for = listener.news, asked.ui
                page = await loop.run_in_executor(self._guest.hub.drawing, self._page, asked.ui)
                patch = self._patcher.patch(page)
            # A change that this viewer cannot see sends nothing, not even that it was made.
            if patch or asked.version != version or beat:
                version = asked.version
                changed = {"patch": patch} if patch else {}
                await say(self._socket, json.encode({"version": version, **changed}))


async def keep_live(socket: Socket, guest: Guest, draw: Draw) -> None:
    """Send what is new in the page whenever it changes, and a heartbeat otherwise."""
    with guest.room.listening(guest.viewer) as listener:
        page = _LivePage(socket, guest, draw, listener)
        await together(page.listen(), page.speak())
