"""Keeping a page live over its socket."""

import time
from collections.abc import Callable
from functools import partial

from msgspec import Struct, json

from tablehand.core.refusal import Refusal
from tablehand.web.guards.errors import OUT_OF_DATE, TROUBLE, decoded
from tablehand.web.live.patches import Patch, Patcher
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
    def __init__(
        self, socket: Socket, guest: Guest, draw: Draw, listener: Listener, refresh_seconds: float
    ) -> None:
        self._socket = socket
        self._guest = guest
        self._draw = draw
        self._listener = listener
        self._refresh_seconds = refresh_seconds
        self._refresh_at = 0.0
        self._asked = _Asked()
        self._drawn_for: tuple[int, dict[str, str]] | None = None
        self._patcher = Patcher()
        self._banner = ""

    def _page(self, ui: dict[str, str]) -> str:
        """While the database is away, the page stays as it was, under a banner that says why."""
        try:
            page = self._draw(ui)
            self._refresh_at = time.monotonic() + self._refresh_seconds
        except Refusal as refusal:
            page = self._patcher.page().removeprefix(self._banner)
            if refusal.code != "storage" or not page:
                raise
            self._refresh_at = 0.0
        trouble = self._guest.room.trouble
        message = trouble if self._guest.viewer.is_gm else TROUBLE
        self._banner = render("parts/trouble.html", {"message": message}) if trouble else ""
        return self._banner + page

    def _patch(self, ui: dict[str, str]) -> Patch | None:
        # Noted only now, so that one drawing serves for all the news that came while it waited.
        self._drawn_for = self._listener.news, ui
        return self._patcher.patch(self._page(ui))

    async def listen(self) -> None:
        while True:
            self._asked = decoded(await hear(self._socket), _Asked, OUT_OF_DATE)
            pace(self._socket, self._guest)
            self._listener.woken.set()

    async def speak(self) -> None:
        listener = self._listener
        version = 0
        while True:
            heartbeat = not await woken(listener)
            self._guest.room.check_open()
            asked = self._asked
            patch = None
            refresh = heartbeat and time.monotonic() >= self._refresh_at
            # After each tap a page asks whether it is current, which mostly needs no drawing.
            if refresh or self._drawn_for != (listener.news, asked.ui):
                patch = await self._guest.hub.drawing.run(partial(self._patch, asked.ui))
            # A change that this viewer cannot see sends nothing, not even that it was made.
            if patch or asked.version != version or heartbeat:
                version = asked.version
                changed = {"patch": patch} if patch else {}
                await say(self._socket, json.encode({"version": version, **changed}))


async def keep_live(
    socket: Socket, guest: Guest, draw: Draw, *, refresh_seconds: float = 0
) -> None:
    """Send what is new in the page whenever it changes, and a heartbeat otherwise.

    Some of what a page shows is outside the log, so a heartbeat draws it again too, once
    `refresh_seconds` have passed since it was last drawn.
    """
    with guest.room.listening(guest.viewer) as listener:
        page = _LivePage(socket, guest, draw, listener, refresh_seconds)
        await together(page.listen(), page.speak())
