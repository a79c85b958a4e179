"""Who sits at a campaign's table. Seats are outside the log, so no undo or export touches them."""

import hashlib
import secrets
import uuid

from msgspec import Struct, json

from tablehand.store.store import Store


class Seat(Struct, frozen=True):
    id: str
    token_hash: str
    characters: tuple[str, ...] = ()
    asking: str | None = None
    """A character on another phone, whom this one has asked the GM for."""
    host: str = ""
    """The laptop's address when the seat was taken."""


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
        return [json.decode(body, type=Seat) for (body,) in rows]

    def keep(self, seat: Seat) -> None:
        self._run(
            "INSERT INTO seats VALUES (?, ?, ?, ?) "
            "ON CONFLICT (id) DO UPDATE SET body = excluded.body",
            *(seat.id, self._campaign, seat.token_hash, json.encode(seat).decode()),
        )

    def free(self, seat: str) -> None:
        self._run("DELETE FROM seats WHERE campaign = ? AND id = ?", self._campaign, seat)


def is_seated(store: Store, token: str) -> bool:
    """At any campaign."""
    return bool(store.database.run("SELECT 1 FROM seats WHERE token_hash = ?", token_hash(token)))
