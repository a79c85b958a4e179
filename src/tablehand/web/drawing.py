"""Drawing live pages off the event loop, one at a time."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

_SHIFT_SECONDS = 0.01
_SLOW_SECONDS = 0.25
_THREADS = 16

_Page = Callable[[], str]


class Drawer:
    """Threads share one core, so more at once would only delay commands.

    One thread draws for a short shift, about one table's pages, and they are sent before the next.
    A page that is slow to draw is left to finish in its thread while the rest go on.
    """

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_THREADS)
        self._waiting: deque[tuple[_Page, asyncio.Future[str | Exception]]] = deque()
        self._drawn: deque[tuple[str | Exception, asyncio.Future[str | Exception]]] = deque()
        self._shifts: asyncio.Task[None] | None = None

    async def draw(self, page: _Page) -> str:
        wanted: asyncio.Future[str | Exception] = asyncio.Future()
        self._waiting.append((page, wanted))
        if self._shifts is None or self._shifts.done():
            self._shifts = asyncio.create_task(self._keep_shifts())
        if isinstance(drawn := await wanted, Exception):
            raise drawn
        return drawn

    async def _keep_shifts(self) -> None:
        while self._waiting:
            shift = asyncio.get_running_loop().run_in_executor(self._threads, self._work)
            shift.add_done_callback(lambda _: self._hand_over())
            await asyncio.wait([shift], timeout=_SLOW_SECONDS)
            self._hand_over()

    def _work(self) -> None:
        end = time.monotonic() + _SHIFT_SECONDS
        while time.monotonic() < end:
            try:
                page, wanted = self._waiting.popleft()
            except IndexError:
                return
            try:
                self._drawn.append((page(), wanted))
            except Exception as error:
                self._drawn.append((error, wanted))

    def _hand_over(self) -> None:
        while self._drawn:
            drawn, wanted = self._drawn.popleft()
            if not wanted.cancelled():
                wanted.set_result(drawn)
