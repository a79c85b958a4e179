"""Drawing live pages off the event loop, one at a time."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future

_SHIFT_SECONDS = 0.25


class Drawer:
    """Threads share one core, so more at once would only delay commands.

    One thread takes the pages in turn for a shift, and then another takes over. So a page that is
    slow to draw holds up the rest for no longer than that.
    """

    def __init__(self) -> None:
        self._waiting: deque[tuple[Callable[[], str], Future[str]]] = deque()
        self._shifts: asyncio.Task[None] | None = None
        self._shift = 0

    async def draw(self, page: Callable[[], str]) -> str:
        drawn: Future[str] = Future()
        self._waiting.append((page, drawn))
        if self._shifts is None or self._shifts.done():
            self._shifts = asyncio.create_task(self._keep_shifts())
        return await asyncio.wrap_future(drawn)

    async def _keep_shifts(self) -> None:
        while self._waiting:
            self._shift += 1
            thread = asyncio.get_running_loop().run_in_executor(None, self._work, self._shift)
            await asyncio.wait([thread], timeout=_SHIFT_SECONDS)

    def _work(self, shift: int) -> None:
        while shift == self._shift:
            try:
                page, drawn = self._waiting.popleft()
            except IndexError:
                return
            if drawn.set_running_or_notify_cancel():
                try:
                    drawn.set_result(page())
                except Exception as error:
                    drawn.set_exception(error)
