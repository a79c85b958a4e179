"""What the server does unasked: hearing other writers, noticing faults end, and backing up."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

from msgspec import Struct

from tablehand.core.refusal import Refusal
from tablehand.store import CampaignRecord
from tablehand.store.gm_links import GmLinks
from tablehand.store.seats import Seat, seats_at
from tablehand.web.network import lan_addresses
from tablehand.web.rooms.hub import Hub, Room

_log = logging.getLogger("tablehand")

_POLL_SECONDS = 0.2
_SEATS_SECONDS = 1
_RETRY_SECONDS = 1
_NETWORK_SECONDS = 4
_HOUSEKEEPING_SECONDS = 60
_IDLE_SECONDS = 3600


class _Seating(Struct, frozen=True):
    """All that decides who is let into a room."""

    record: CampaignRecord | None
    seats: list[Seat]
    gm_tokens: tuple[str, str | None]


class _Duties:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._store = hub.store
        self._addresses = lan_addresses(hub.address.host)
        self._seatings: dict[str, _Seating] = {}

    def _with_listeners(self) -> dict[str, Room]:
        return {name: room for name, room in list(self._hub.rooms.items()) if room.listeners}

    async def hear_commands(self) -> None:
        """Those that other servers and terminals write."""
        rooms = self._with_listeners()
        try:
            heads = await asyncio.to_thread(self._store.heads, rooms) if rooms else {}
        except Refusal as refusal:
            for room in rooms.values():
                _report(room, refusal.message)
            raise
        for name, head in heads.items():
            room = rooms[name]
            if head != room.live.present.last.seq:
                # First, so that a link which was replaced before this news does not hear it.
                await _attempt(room, room.read_seats)
                await _attempt(room, room.catch_up)
            if room.live.present.last.seq != room.woken_at:
                room.wake()

    async def hear_seats(self) -> None:
        """Changes made elsewhere to seats, codes, GM links and campaigns."""
        rooms = self._with_listeners()
        earlier = self._seatings
        self._seatings = await asyncio.to_thread(self._read_seatings, rooms) if rooms else {}
        for name, seating in self._seatings.items():
            if seating != earlier.get(name):
                await _attempt(rooms[name], rooms[name].read_seats)
                rooms[name].wake()

    def _read_seatings(self, rooms: dict[str, Room]) -> dict[str, _Seating]:
        records = {record.id: record for record in self._store.campaigns()}
        seats = seats_at(self._store, rooms)
        main = self._store.gm_token()
        own = GmLinks(self._store).own_tokens()
        return {
            name: _Seating(records.get(name), seats[name], gm_tokens=(main, own.get(name)))
            for name in rooms
        }

    async def watch_network(self) -> None:
        """The join code's picture holds the laptop's address, which changes with its network."""
        addresses = await asyncio.to_thread(lan_addresses, self._hub.address.host)
        if addresses != self._addresses:
            self._addresses = addresses
            for room in self._with_listeners().values():
                room.wake()

    async def retry_storage(self) -> None:
        troubled = [room for room in list(self._hub.rooms.values()) if room.trouble]
        for room in troubled:
            if await _attempt(room, room.try_writing):
                _log.warning("%s can be played again.", room.record.name)
                _report(room, "")

    async def close_idle_rooms(self) -> None:
        for name, room in list(self._hub.rooms.items()):
            if room.listeners:
                room.used = time.monotonic()
            elif room.deleted or time.monotonic() - room.used > _IDLE_SECONDS:
                del self._hub.rooms[name]

    async def back_up(self) -> None:
        await asyncio.to_thread(self._store.back_up_if_due)


async def _attempt(room: Room, work: Callable[[], None]) -> bool:
    """One campaign's fault is shown at its own table, and does not stop the others."""
    try:
        await asyncio.to_thread(work)
    except Refusal as refusal:
        if refusal.code == "storage":
            if refusal.message != room.trouble:
                _log.warning("%s: %s", room.record.name, refusal.message)
            _report(room, refusal.message)
        return False
    return True


def _report(room: Room, trouble: str) -> None:
    if trouble != room.trouble:
        room.trouble = trouble
        room.wake()


async def _every(seconds: float, duty: Callable[[], Awaitable[None]]) -> None:
    """A fault that repeats is logged once."""
    logged = ""
    while True:
        try:
            await duty()
            logged = ""
        except Exception as error:  # Whatever it was, the next round may go better.
            if str(error) != logged:
                _log.warning("%s", error, exc_info=not isinstance(error, Refusal))
            logged = str(error)
        await asyncio.sleep(seconds)


async def run_in_background(hub: Hub) -> None:
    duties = _Duties(hub)
    await asyncio.gather(
        _every(_POLL_SECONDS, duties.hear_commands),
        _every(_SEATS_SECONDS, duties.hear_seats),
        _every(_NETWORK_SECONDS, duties.watch_network),
        _every(_RETRY_SECONDS, duties.retry_storage),
        _every(_HOUSEKEEPING_SECONDS, duties.close_idle_rooms),
        _every(_HOUSEKEEPING_SECONDS, duties.back_up),
    )
