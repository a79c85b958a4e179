"""The clients of the load benchmark. They do as little as they can, since they share its cores."""

import asyncio
import re
from collections.abc import Callable
from time import perf_counter

from msgspec import Struct, json
from websockets.asyncio.client import ClientConnection, connect

SEQ = re.compile(rb'(?<="seq":)\d+|(?<="entry-)\d+')
"""Which command a message tells of: an API message's seq, or the top entry in a page's patch."""
_PATIENCE_SECONDS = 60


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
    """The next body to post, given the last reply."""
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
            if (match := SEQ.search(message)) and int(match[0]) > self.seq:
                # A page that is behind is sent only the latest, which tells of all before it.
                self.heard |= dict.fromkeys(range(self.seq + 1, int(match[0]) + 1), now)
                self.seq = int(match[0])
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
        self._reply = b""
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
            body, late = json.encode(self._plan.command(self._reply)), perf_counter() > due
            await asyncio.sleep(due - perf_counter())
            sent = due if late else perf_counter()
            head = f"POST {self._plan.path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{headers}"
            writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
            length = re.search(rb"content-length: (\d+)", await reader.readuntil(b"\r\n\r\n"))
            assert length
            self._reply = await reader.readexactly(int(length[1]))
            if self._reply.startswith(b'{"ok":true'):
                told = SEQ.search(self._reply)
                seq = int(told[0]) if told else self._seq + 1
                if seq > self._seq:
                    self._seq, self._sent[seq] = seq, sent
            if self._plan.redraws:
                await self.clients[0].say({"version": self._seq})
        writer.close()

    async def waits(self) -> list[float]:
        """For each command since last asked, the seconds from its tap to the last client."""
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while any(client.seq < self._seq for client in self.clients):
                await asyncio.sleep(0.05)
        sent, self._sent = self._sent, {}
        return [max(one.heard[seq] for one in self.clients) - at for seq, at in sent.items()]

    def close(self) -> None:
        for client in self.clients:
            client.close()
