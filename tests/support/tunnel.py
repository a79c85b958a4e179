"""A proxy on loopback that behaves like a tunnel: TLS outside, plain HTTP to the table."""

import asyncio
import ssl
import subprocess
import threading
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress

from tests.support.server import Server

HOST = "table.test"
"""The tests' browser takes this name for loopback."""


def _certificate(folder):
    pem = folder / "tunnel.pem"
    request = f"req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN={HOST}"
    command = ["openssl", *request.split(), "-keyout", pem, "-out", pem]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    return context


async def _pour(reader, writer):
    with closing(writer), suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)


class Tunnel:
    """Tunnels differ in what they tell the table. This one tells as little as any does."""

    def __init__(self, *, keeps_host):
        self.keeps_host = keeps_host
        self.server = None

    @contextmanager
    def running(self, folder):
        started = Future()
        thread = threading.Thread(target=asyncio.run, args=[self._listen(folder, started)])
        thread.start()
        self.port, stop = started.result(timeout=30)
        self.url = f"https://{HOST}:{self.port}"
        try:
            yield
        finally:
            stop()
            thread.join()

    async def _listen(self, folder, started):
        loop, stopped = asyncio.get_running_loop(), asyncio.Event()
        listener = await asyncio.start_server(self._carry, "127.0.0.1", ssl=_certificate(folder))
        port = listener.sockets[0].getsockname()[1]
        started.set_result((port, lambda: loop.call_soon_threadsafe(stopped.set)))
        with closing(listener):
            await stopped.wait()

    async def _carry(self, from_phone, to_phone):
        with closing(to_phone), suppress(OSError, EOFError, asyncio.CancelledError):
            head = await from_phone.readuntil(b"\r\n\r\n")
            from_table, to_table = await asyncio.open_connection("127.0.0.1", self.server.port)
            to_table.write(self._passed_on(head.decode()).encode())
            await asyncio.gather(_pour(from_phone, to_table), _pour(from_table, to_phone))

    def _passed_on(self, head):
        request, *lines = head.strip().split("\r\n")
        headers = {name.lower(): value for name, value in (one.split(": ", 1) for one in lines)}
        if not self.keeps_host:
            headers["host"] = f"127.0.0.1:{self.server.port}"
        if "upgrade" not in headers:
            headers["connection"] = "close"  # So that each request's head comes through here.
        return "\r\n".join([request, *map(": ".join, headers.items()), "\r\n"])


@contextmanager
def tunnelled(folder, *, keeps_host, tell_the_table=True):
    """A tunnel, with a server of its own behind it."""
    tunnel = Tunnel(keeps_host=keeps_host)
    with tunnel.running(folder):
        option = ["--public-url", f"{tunnel.url}/"] if tell_the_table else []
        tunnel.server = Server(folder / "table.db", folder / "server.log", *option)
        try:
            yield tunnel
        finally:
            tunnel.server.kill()
    assert "Traceback" not in tunnel.server.log.read_text()
