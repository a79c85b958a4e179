"""Who sits at a campaign's table. Seats are outside the log, so no undo frees one."""

import hashlib
import secrets
import uuid
from collections.abc import Collection, Mapping

from msgspec import Struct, json
from msgspec.structs import replace

from tablehand.store.store import Store


class Seat(Struct, frozen=True):
    id: str
    token_hash: str
    characters: tuple[str, ...] = ()
    asking: str | None = None
    """The character that this phone has asked the GM to move from another phone."""
    host: str = ""
    """The laptop's own address, if that is where the phone found the table."""


_DECODER = json.Decoder(Seat)


def token_hash(token: str) -> str:
    """Only this is stored, so a copy of the database holds no player's token."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def new_seat(host: str) -> tuple[Seat, str]:
    token = secrets.token_urlsafe(24)
    return Seat(uuid.uuid4().hex[:12], token_hash(token), host=host), token


class Seats:
    def __init__(self, store: Store, campaign: str) -> None:
        self._run = store.database.run
        self._campaign = campaign

    def all(self) -> list[Seat]:
        rows = self._run("SELECT body FROM seats WHERE campaign = ? ORDER BY id", self._campaign)
        return [_DECODER.decode(body) for (body,) in rows]

    def keep(self, seat: Seat) -> None:
        self._run(
            "INSERT INTO seats VALUES (?, ?, ?, ?) "
            "ON CONFLICT (id) DO UPDATE SET body = excluded.body",
            seat.id,
            self._campaign,
            seat.token_hash,
            json.encode(seat).decode(),
        )

    def follow(self, names: Mapping[str, str]) -> None:
        """After a renaming. A claim on the new name's earlier bearer, who has left, lapses."""
        for seat in self.all():
            held = tuple(names.get(n, n) for n in seat.characters if n not in names.values())
            asking = seat.asking and names.get(seat.asking, seat.asking)
            if (held, asking) != (seat.characters, seat.asking):
                self.keep(replace(seat, characters=held, asking=asking))

    def free(self, seat: str) -> None:
        self._run("DELETE FROM seats WHERE campaign = ? AND id = ?", self._campaign, seat)


def seats_at(store: Store, campaigns: Collection[str]) -> dict[str, list[Seat]]:
    """Each campaign's `Seats.all`, in one query that is cheap enough to poll."""
    seats: dict[str, list[Seat]] = {campaign: [] for campaign in campaigns}
    marks = ", ".join("?" * len(seats))
    query = f"SELECT campaign, body FROM seats WHERE campaign IN ({marks}) ORDER BY id"
    for campaign, body in store.database.run(query, *seats):
        seats[campaign].append(_DECODER.decode(body))
    return seats


def is_seated(store: Store, token: str) -> bool:
    """Whether the token has a seat at any campaign."""
    return bool(store.database.run("SELECT 1 FROM seats WHERE token_hash = ?", token_hash(token)))
