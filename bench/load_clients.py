"""The clients of the load benchmark. They do as little as they can, since they share its cores."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from time import perf_counter
from uuid import uuid4

from msgspec import Struct, json
from websockets.asyncio.client import ClientConnection, connect

from tablehand.core.language.line import Line

_PATIENCE_SECONDS = 60


class Command(Struct):
    """One tap, and what came of it."""

    lines: list[Line]
    patches: list[list[str]]
    """What each page was sent."""
    seconds: float | None
    """From the tap until the last page was complete. None if it changed no page."""


class Page:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._patches: list[tuple[float, bytes]] = []
        self._version = 0
        self._current = asyncio.Event()
        self._listening = asyncio.create_task(self._listen())

    async def _listen(self) -> None:
        while True:
            message = await self._socket.recv(decode=False)
            if b'"patch":' in message:
                self._patches.append((perf_counter(), message))
            if re.match(rb'\{"version":%d\b' % self._version, message):
                self._current.set()

    async def take_patches(self) -> list[tuple[float, bytes]]:
        """Those since last asked, each with its time, once the server says the page is current."""
        self._version += 1
        self._current.clear()
        await self._socket.send(json.encode({"version": self._version}), text=True)
        await asyncio.wait_for(self._current.wait(), _PATIENCE_SECONDS)
        patches = self._patches
        self._patches = []
        return patches

    def close(self) -> None:
        self._listening.cancel()
        self._socket.transport.abort()


class Table:
    """An open page for each cookie. The first is the GM's, who taps."""

    def __init__(self, port: int, campaign: str, cookies: list[str]) -> None:
        self._port = port
        self._path = f"/c/{campaign}"
        self._cookies = cookies
        self._pages: list[Page] = []

    async def open(self) -> None:
        for cookie in self._cookies:
            socket = await connect(
                f"ws://127.0.0.1:{self._port}{self._path}/table/live",
                additional_headers={"cookie": cookie},
                proxy=None,
                ping_interval=None,
                open_timeout=_PATIENCE_SECONDS,
            )
            self._pages.append(Page(socket))
            await self._pages[-1].take_patches()

    def close(self) -> None:
        for page in self._pages:
            page.close()

    async def play(
        self, taps: Iterable[list[Line]], *, every: float, after: float = 0
    ) -> list[Command]:
        """A tap `every` so many seconds, but never before the last one's pages are complete."""
        commands = []
        async with self._connection() as streams:
            await asyncio.sleep(after)
            for lines in taps:
                start = perf_counter()
                await self._post(streams, "tap", {"lines": lines, "key": uuid4().hex})
                await asyncio.sleep(start + every - perf_counter())
                heard = await asyncio.gather(*(page.take_patches() for page in self._pages))
                waits = [time - start for patches in heard for time, _ in patches]
                texts = [[patch.decode() for _, patch in patches] for patches in heard]
                commands.append(Command(lines, texts, max(waits, default=None)))
        return commands

    async def replay(self, commands: list[Command], *, every: float) -> list[Command]:
        """Have the bare server send what tablehand sent for these commands."""
        async with self._connection() as streams:
            await self._post(streams, "script", [command.patches for command in commands])
        return await self.play([command.lines for command in commands], every=every)

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[tuple[asyncio.StreamReader, asyncio.StreamWriter]]:
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        yield reader, writer
        writer.close()

    async def _post(
        self, streams: tuple[asyncio.StreamReader, asyncio.StreamWriter], route: str, data: object
    ) -> None:
        reader, writer = streams
        body = json.encode(data)
        head = (
            f"POST {self._path}/{route} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Cookie: {self._cookies[0]}\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        writer.write(head.encode() + body)
        length = re.search(rb"content-length: (\d+)", await reader.readuntil(b"\r\n\r\n"))
        assert length
        await reader.readexactly(int(length[1]))
