"""The campaigns that this server has open, and who is listening to each."""

import asyncio
import hashlib
import hmac
import logging
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from tablehand.core.line import Line
from tablehand.core.refusal import Refusal
from tablehand.store import CampaignRecord, Store
from tablehand.store.seats import Seat, Seats
from tablehand.table.campaigns import LiveCampaign, Present
from tablehand.table.replies import Reply
from tablehand.table.viewers import Viewer
from tablehand.web import limits
from tablehand.web.errors import Denied

_log = logging.getLogger("tablehand")

_POLL_SECONDS = 0.2
_BACKUP_SECONDS = 60
_IDLE_SECONDS = 3600
_BACKLOG = 64


class Listener:
    """One socket's place in the queue. A slow one drops old states, and delays no one."""

    def __init__(self, seat: str) -> None:
        self.seat = seat
        self.backlog: deque[Present] = deque(maxlen=_BACKLOG)
        self.woken = asyncio.Event()


class Room:
    """An open campaign with its seats. Make it, and call `read_seats`, off the event loop."""

    def __init__(self, store: Store, record: CampaignRecord) -> None:
        self.store = store
        self.record = record
        self.live = LiveCampaign(store, record)
        self.seats: list[Seat] = Seats(store, record.id).all()
        self.listeners: set[Listener] = set()
        self.used = time.monotonic()
        self._announced = self.live.present.last.seq

    def read_seats(self) -> None:
        record = self.store.by_id(self.record.id)
        if record is None:
            raise Refusal("unknown_name", "This campaign has been deleted. Ask the GM.")
        self.record, self.seats = record, Seats(self.store, record.id).all()

    def announce(self, present: Present) -> None:
        if present.last.seq > self._announced:
            self._announced = present.last.seq
            for listener in self.listeners:
                listener.backlog.append(present)
            self.wake()

    def wake(self) -> None:
        """Have every page look again, after a change that is not in the log."""
        for listener in self.listeners:
            listener.woken.set()

    async def run(
        self, command: str | Sequence[Line], viewer: Viewer, key: str | None, *, real: bool = False
    ) -> Reply:
        def work() -> tuple[Reply, Present]:
            return self.live.run(command, viewer, key=key, real=real), self.live.present

        reply, present = await asyncio.to_thread(work)
        self.announce(present)
        return reply


class Hub:
    def __init__(self, store: Store, port: int, host: str) -> None:
        self.store = store
        self.port = port
        self.host = host
        self.gm_token = store.gm_token()
        self.allowances = limits.Allowances()
        self.on_founding: Callable[[CampaignRecord], None] = lambda record: None
        self.rooms: dict[str, Room] = {}

    def is_gm(self, token: str) -> bool:
        return hmac.compare_digest(token.encode(errors="replace"), self.gm_token.encode())

    def display_token(self, record: CampaignRecord) -> str:
        """A display shows the join code, so its token lasts only as long as that code."""
        message = f"{record.id} {record.join_code}".encode()
        return hmac.new(self.gm_token.encode(), message, hashlib.sha256).hexdigest()[:32]

    def room(self, record: CampaignRecord) -> Room:
        """Off the event loop."""
        room = self.rooms.get(record.id) or self.rooms.setdefault(
            record.id, Room(self.store, record)
        )
        room.record, room.used = record, time.monotonic()
        return room

    @contextmanager
    def listening(self, room: Room, seat: str) -> Iterator[Listener]:
        everywhere = sum(len(other.listeners) for other in list(self.rooms.values()))
        own = sum(listener.seat == seat for listener in room.listeners)
        seated = any(other.id == seat for other in room.seats)
        if (
            everywhere >= limits.SOCKETS
            or len(room.listeners) >= limits.SOCKETS_PER_CAMPAIGN
            or (seated and own >= limits.SOCKETS_PER_SEAT)
        ):
            raise Denied(429, "too_large", "Too many pages are open on this table. Close some.")
        listener = Listener(seat)
        room.listeners.add(listener)
        try:
            yield listener
        finally:
            room.listeners.discard(listener)

    async def watch(self) -> None:
        """Hear what other servers and terminals write, and keep the backups."""
        backed_up, trouble = 0.0, ""
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            try:
                for room in await asyncio.to_thread(self._catch_up):
                    room.announce(room.live.present)
                if time.monotonic() - backed_up > _BACKUP_SECONDS:
                    backed_up = time.monotonic()
                    await asyncio.to_thread(self.store.back_up_if_due)
                trouble = ""
            except Refusal as refusal:
                if refusal.message != trouble:
                    _log.warning("%s", refusal.message)
                trouble = refusal.message

    def _catch_up(self) -> list[Room]:
        now, heard = time.monotonic(), []
        for room in list(self.rooms.values()):
            if room.listeners:
                room.used = now
                heard.append(room)
            elif now - room.used > _IDLE_SECONDS:
                self.rooms.pop(room.record.id, None)
        heads = self.store.heads([room.record.id for room in heard]) if heard else {}
        for room in heard:
            if heads.get(room.record.id, 0) > room.live.present.last.seq:
                room.live.refresh()
        return heard
