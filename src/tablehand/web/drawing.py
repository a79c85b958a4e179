"""Drawing live pages off the event loop, one at a time."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

_SHIFT_SECONDS = 0.01
_BEHIND_SECONDS = 0.02
_QUIET_SECONDS = 0.01
"""Long enough for a command that is on its way to arrive."""
_SLOW_SECONDS = 0.25
_PUT_OFF_SECONDS = 5
_THREADS = 16

_Page = Callable[[bool], str]
"""Is told whether the server is behind."""
_Wanted = asyncio.Future[str | Exception]


class Haste:
    """While the server is behind, a page's news goes out first, and its slow work follows."""

    def __init__(self) -> None:
        self.put_off = False
        self._hurried = False
        self._since = 0.0
        self._last: tuple[object, str] | None = None

    def begin(self, *, hurried: bool) -> None:
        """Before each drawing of the page."""
        if not self.put_off:
            self._since = time.monotonic()
        self._hurried = hurried and time.monotonic() - self._since < _PUT_OFF_SECONDS
        self.put_off = False

    def puts_off(self) -> bool:
        """Asked before slow work. If so, the page is drawn again later."""
        self.put_off |= self._hurried
        return self._hurried

    def slow_part(self, subject: object, draw: Callable[[], str], *, ready: bool) -> str:
        """It stays as it was if it is put off: never when `ready`, or about another `subject`."""
        if ready or not (self._last and self._last[0] == subject and self.puts_off()):
            self._last = subject, draw()
        return self._last[1]


class Drawer:
    """Threads share one core, so more at once would only delay commands.

    One thread draws for a short shift, about one table's pages, and they are sent before the next.
    A page that is slow to draw is left to finish in its thread while the rest go on.
    """

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_THREADS)
        self._waiting: deque[tuple[_Page, _Wanted, float]] = deque()
        self._drawn: deque[tuple[str | Exception, _Wanted]] = deque()
        self._later: list[Callable[[], None]] = []
        self._shifts: asyncio.Task[None] | None = None

    async def draw(self, page: _Page) -> str:
        wanted: _Wanted = asyncio.Future()
        self._waiting.append((page, wanted, time.monotonic()))
        self._start()
        if isinstance(drawn := await wanted, Exception):
            raise drawn
        return drawn

    def when_idle(self, wake: Callable[[], None]) -> None:
        if wake not in self._later:
            self._later.append(wake)
        self._start()

    def _start(self) -> None:
        if self._shifts is None or self._shifts.done():
            self._shifts = asyncio.create_task(self._keep_shifts())

    async def _keep_shifts(self) -> None:
        while self._waiting or self._later:
            if self._waiting:
                shift = asyncio.get_running_loop().run_in_executor(self._threads, self._work)
                shift.add_done_callback(lambda _: self._hand_over())
                await asyncio.wait([shift], timeout=_SLOW_SECONDS)
                self._hand_over()
            else:
                await asyncio.sleep(_QUIET_SECONDS)
                if not self._waiting:
                    self._later.pop(0)()
                    await asyncio.sleep(0)

    def _work(self) -> None:
        end = time.monotonic() + _SHIFT_SECONDS
        while (now := time.monotonic()) < end:
            try:
                page, wanted, since = self._waiting.popleft()
            except IndexError:
                return
            try:
                self._drawn.append((page(now - since > _BEHIND_SECONDS), wanted))
            except Exception as error:
                self._drawn.append((error, wanted))

    def _hand_over(self) -> None:
        while self._drawn:
            drawn, wanted = self._drawn.popleft()
            if not wanted.cancelled():
                wanted.set_result(drawn)
