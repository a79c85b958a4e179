"""The campaigns that this server has open, and who is listening to each."""

import asyncio
import hashlib
import hmac
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count

from tablehand.core.language.line import Line
from tablehand.core.model.state import State
from tablehand.core.refusal import Refusal
from tablehand.core.rules.renaming import renamed_between
from tablehand.store import CampaignRecord, Store
from tablehand.store.gm_links import GmLinks, same_token
from tablehand.store.seats import Seat, Seats
from tablehand.table.campaigns import LiveCampaign
from tablehand.table.language.verbs import Odds
from tablehand.table.replies import Reply
from tablehand.table.viewing.viewers import DISPLAY, Viewer
from tablehand.table.viewing.views import View
from tablehand.web.fragments import Fragments
from tablehand.web.guards import limits
from tablehand.web.guards.errors import Denied
from tablehand.web.network import Address
from tablehand.web.rooms.drawing import DrawingQueue
from tablehand.web.rooms.queues import FairQueue

_SOCKETS = {
    "gm": limits.SOCKETS_OF_THE_GM,
    "player": limits.SOCKETS_PER_SEAT,
    "display": limits.SOCKETS_WITHOUT_A_SEAT,
}
_READINGS = count()


class Listener:
    """One socket. It is only woken, and fetches the news itself, so a slow one delays no one."""

    def __init__(self, seat: str) -> None:
        self.seat = seat
        self.woken = asyncio.Event()
        self.news = 0
        """How often it has been told that something has changed."""

    def wake(self) -> None:
        self.news += 1
        self.woken.set()


class Room:
    """An open campaign with its seats. Only `run`, `wake` and `listening` suit the event loop."""

    def __init__(self, store: Store, record: CampaignRecord) -> None:
        self.store = store
        self.record = record
        self.live = LiveCampaign(store, record)
        self.seats: list[Seat] = []
        self.gm_tokens: list[str] = []
        """Read together with the seats."""
        self.farewells: dict[str, str] = {}
        """Why each of the latest seats to end did so, by the hash of its token."""
        self.listeners: set[Listener] = set()
        self.used = time.monotonic()
        self.woken_at = 0
        self.deleted = False
        self.trouble = ""
        """What is wrong with the database, in words for the GM."""
        self._reading = -1
        self._reading_lock = threading.Lock()
        self.building = threading.Lock()
        """Held while a player makes a hero, so that those made together are each counted."""
        self._commands = FairQueue(self._busy)
        self._odds = FairQueue(self._busy)
        self._readings = FairQueue(self._busy)
        self._public_view = View(self.live.game, self.live.present.state, DISPLAY)
        self.fragments = Fragments(record.id)

    def read_seats(self) -> None:
        reading = next(_READINGS)
        record = self.store.by_id(self.record.id)
        self.deleted = record is None
        self.check_open()
        self.keep_seats(record or self.record, reading)

    def keep_seats(self, record: CampaignRecord, reading: int) -> None:
        """Of two threads' readings the later begun stands, so a freed seat never comes back."""
        seats = Seats(self.store, record.id).all()
        gm_tokens = GmLinks(self.store).tokens_at(record.id)
        with self._reading_lock:
            if reading > self._reading:
                self._reading = reading
                self.record = record
                self.seats = seats
                self.gm_tokens = gm_tokens

    def check_open(self) -> None:
        if self.deleted:
            raise Refusal("unknown_name", "This campaign has been deleted. Ask the GM.")

    def catch_up(self) -> None:
        """Looking first means that readers do not take turns at the database."""
        if self.store.head(self.record.id) != self.live.present.last.seq:
            self.live.refresh()

    def try_writing(self) -> None:
        with self.store.writing(self.record.id):
            pass
        self.catch_up()

    def public_view(self, state: State) -> View:
        """What everyone may see. It is one object for each state, so work can be cached by it."""
        view = self._public_view
        if view.state is not state:
            view = self._public_view = View(self.live.game, state, DISPLAY)
        return view

    def wake(self) -> None:
        """Have every socket look again."""
        self.woken_at = self.live.present.last.seq
        for listener in self.listeners:
            listener.wake()

    @contextmanager
    def listening(self, viewer: Viewer) -> Iterator[Listener]:
        """Each seat has its own share, so that no one can crowd another out."""
        if sum(other.seat == viewer.seat for other in self.listeners) >= _SOCKETS[viewer.role]:
            raise Denied(429, "too_large", "Too many pages are open on this table. Close some.")
        listener = Listener(viewer.seat)
        self.listeners.add(listener)
        try:
            yield listener
        finally:
            self.listeners.discard(listener)

    async def run(
        self, command: str | Sequence[Line], viewer: Viewer, key: str | None, *, real: bool = False
    ) -> Reply:
        """Commands, odds and other readings queue apart, so that none waits for another kind."""
        if not (viewer.is_gm or isinstance(command, str) or len(command) <= limits.LINES_PER_TAP):
            raise Refusal("too_large", "That is too much for one step. Do it in parts.")
        reading = self.live.reading_verb(command)
        queue = self._odds if reading is Odds else self._readings if reading else self._commands
        async with queue.turn(viewer.seat):
            before = self.live.present
            reply = await asyncio.to_thread(self.live.run, command, viewer, key=key, real=real)
            if renamed_between(before.state, self.live.present.state):
                await asyncio.to_thread(self.read_seats)
        if failed := reply.error and reply.error.code == "storage":
            self.trouble = self.trouble or reply.text
        if failed or self.live.present is not before:
            self.wake()
        return reply

    def _busy(self) -> Refusal:
        busy = "The table is busy, so nothing was done. Try again."
        return Refusal("storage", self.trouble or busy)


class Hub:
    def __init__(self, store: Store, port: int, host: str, public_url: str = "") -> None:
        self.store = store
        self.address = Address(host, port, public_url)
        self.gm_token = store.gm_token()
        """As it was last read. Only `is_main_token` knows whether it has been replaced since."""
        self.signing_key = GmLinks(store).signing_key()
        self.allowances = limits.Allowances()
        self.on_new_campaign: Callable[[CampaignRecord], None] = lambda record: None
        self.drawing = DrawingQueue()
        self.rooms: dict[str, Room] = {}

    def is_main_token(self, token: str) -> bool:
        """Off the event loop. Whether it is that of the GM link which opens every campaign."""
        if not token:
            return False
        self.gm_token = current = self.store.gm_token()
        return same_token(token, current)

    def display_token(self, record: CampaignRecord) -> str:
        """A display shows the join code, so its token lasts only as long as that code."""
        message = f"{record.id} {record.join_code}".encode()
        return hmac.new(self.signing_key.encode(), message, hashlib.sha256).hexdigest()[:32]

    def open(self, find: Callable[[str], CampaignRecord | None], text: str) -> Room | None:
        """Off the event loop. The room that one of the store's look-ups finds, up to date."""
        reading = next(_READINGS)
        record = find(text)
        if record is None:
            return None
        room = self.rooms.get(record.id) or self.rooms.setdefault(
            record.id, Room(self.store, record)
        )
        room.used = time.monotonic()
        room.keep_seats(record, reading)
        room.catch_up()
        return room
