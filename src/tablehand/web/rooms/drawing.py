"""Drawing the live pages, one after another."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

_THREADS = 4
"""No more, since each thread keeps the memory of the largest page that it has drawn."""
_TURN_SECONDS = 0.05

Drawn = TypeVar("Drawn")


class DrawingQueue:
    """Python draws on one core, so pages that are drawn side by side all come out late.

    In a queue, the table that acted first is done first, and what its pages share is worked out
    once. They have threads of their own, so that they never hold up a command.
    """

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._threads = ThreadPoolExecutor(_THREADS)

    async def run(self, draw: Callable[[], Drawn]) -> Drawn:
        """A slow page gives up its turn, and goes on beside the next."""
        async with self._turn:
            drawing = asyncio.wrap_future(self._threads.submit(draw))
            try:
                await asyncio.wait([drawing], timeout=_TURN_SECONDS)
            except asyncio.CancelledError:
                drawing.cancel()  # Its socket has closed, so a failure is no longer news.
                raise
        return await drawing
