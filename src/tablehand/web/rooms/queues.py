"""Taking turns at a table. They wait here and not in threads, so a stuck table holds only one."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager

from tablehand.core.refusal import Refusal
from tablehand.store import database


class FairQueue:
    """A seat holds one place at a time, so its flood of requests delays others by only one."""

    def __init__(self, busy: Callable[[], Refusal]) -> None:
        self._busy = busy
        self._turn = asyncio.Lock()
        self._places: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    @asynccontextmanager
    async def turn(self, seat: str) -> AsyncIterator[None]:
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(2 * database.PATIENCE):
                    await held.enter_async_context(self._places[seat])
                    await held.enter_async_context(self._turn)
            except TimeoutError:
                raise self._busy() from None
            yield
