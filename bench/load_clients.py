"""The clients of the load benchmark. They do as little as they can, since they share its cores."""

import asyncio
import re
from collections.abc import Callable
from time import perf_counter

from msgspec import Struct, json
from websockets.asyncio.client import ClientConnection, connect

SEQ = re.compile(rb'(?<="seq":)\d+|(?<="entry-)\d+')
"""Which commands a message tells of: an API message's seq, or the entries in a page's patch."""
_PATIENCE_SECONDS = 60
_LAST_WORD_SECONDS = 1


class Seat(Struct):
    """How one client opens its socket."""

    path: str
    hello: dict[str, object]
    cookie: str = ""


class Plan(Struct):
    seats: list[Seat]
    path: str
    headers: dict[str, str]
    command: Callable[[bytes], dict[str, object]]
    """The next body to post, given what the first client has heard of the last command."""
    redraws: bool = False
    """Whether the first client says hello again after each reply, as a page that taps does."""


class Client:
    def __init__(self, socket: ClientConnection, first: bytes) -> None:
        self.messages = [first]
        self.seq = int(next(iter(SEQ.findall(first)), 0))
        self.heard: dict[int, float] = {}
        self._socket = socket
        self._task = asyncio.create_task(self._listen())

    async def _listen(self) -> None:
        while True:
            message = await self._socket.recv(decode=False)
            now = perf_counter()
            if new := [seq for seq in map(int, SEQ.findall(message)) if seq > self.seq]:
                self.heard |= dict.fromkeys(new, now)
                self.seq = max(new)
                self.messages.append(message)

    async def say(self, message: dict[str, object]) -> None:
        await self._socket.send(json.encode(message), text=True)

    def close(self) -> None:
        self._task.cancel()
        self._socket.transport.abort()


class Table:
    """Six sockets, and one kept-alive connection that posts."""

    def __init__(self, port: int, plan: Plan) -> None:
        self.clients: list[Client] = []
        self._port, self._plan = port, plan
        self._sent: dict[int, float] = {}
        self._seq = 0

    async def open(self) -> None:
        for seat in self._plan.seats:
            url, headers = f"ws://127.0.0.1:{self._port}{seat.path}", {"cookie": seat.cookie}
            options = {"proxy": None, "ping_interval": None, "open_timeout": _PATIENCE_SECONDS}
            socket = await connect(url, additional_headers=headers, **options)
            await socket.send(json.encode(seat.hello), text=True)
            self.clients.append(Client(socket, await socket.recv(decode=False)))
        self._seq = self.clients[0].seq

    async def play(self, seconds: int, offset: float) -> None:
        """A command a second. One sent late, behind a slow reply, is timed from when it was due."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        start = perf_counter() + offset
        headers = "".join(f"{name}: {value}\r\n" for name, value in self._plan.headers.items())
        for due in (start + second for second in range(seconds)):
            late = perf_counter() > due
            await asyncio.sleep(due - perf_counter())
            first = self.clients[0]
            body = json.encode(self._plan.command(first.messages[-1] * (first.seq == self._seq)))
            sent = due if late else perf_counter()
            head = f"POST {self._plan.path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{headers}"
            writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
            length = re.search(rb"content-length: (\d+)", await reader.readuntil(b"\r\n\r\n"))
            assert length
            reply = await reader.readexactly(int(length[1]))
            if reply.startswith(b'{"ok":true'):
                told = SEQ.search(reply)
                seq = int(told[0]) if told else self._seq + 1
                if seq > self._seq:
                    self._seq, self._sent[seq] = seq, sent
            if self._plan.redraws:
                await first.say({"version": self._seq})
        writer.close()

    async def waits(self) -> list[float]:
        """For each command since last asked, the seconds from its tap to the last client told.

        A `settle` may add nothing to a feed, and is then not timed. No two come in a row.
        """
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while any(client.seq < self._seq - 1 for client in self.clients):
                await asyncio.sleep(0.05)
        await asyncio.sleep(_LAST_WORD_SECONDS)
        sent, self._sent = self._sent, {}
        told = {seq: [one.heard[seq] for one in self.clients if seq in one.heard] for seq in sent}
        return [max(times) - sent[seq] for seq, times in told.items() if times]

    def close(self) -> None:
        for client in self.clients:
            client.close()
