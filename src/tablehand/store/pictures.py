"""A campaign's pictures. The log refers to them by id, so one is kept even after it is replaced."""

import hashlib

from tablehand.core.refusal import Refusal
from tablehand.store.store import Store

CAMPAIGN_BYTES = 250_000_000
"""Few enough that the campaign's export can still be restored."""


def picture_id(body: bytes) -> str:
    """An id comes from the bytes, so it means the same picture in every database."""
    return hashlib.sha256(body).hexdigest()[:32]


class PictureStore:
    def __init__(self, store: Store, campaign: str) -> None:
        self._run = store.database.run
        self._campaign = campaign

    def ids(self) -> list[str]:
        rows = self._run("SELECT id FROM pictures WHERE campaign = ? ORDER BY id", self._campaign)
        return [picture for (picture,) in rows]

    def get(self, picture: str) -> bytes | None:
        query = "SELECT body FROM pictures WHERE campaign = ? AND id = ?"
        rows = self._run(query, self._campaign, picture)
        return bytes(rows[0][0]) if rows else None

    def keep(self, body: bytes) -> str:
        """Store a picture, unless it is there already, and return its id."""
        picture = picture_id(body)
        query = "SELECT SUM(LENGTH(body)) FROM pictures WHERE campaign = ? AND id <> ?"
        [(held,)] = self._run(query, self._campaign, picture)
        if (held or 0) + len(body) > CAMPAIGN_BYTES:
            message = (
                f"A campaign holds {CAMPAIGN_BYTES // 10**6} MB of pictures, and this is full."
            )
            raise Refusal("too_large", f"{message} Use text instead.")
        statement = "INSERT INTO pictures VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
        self._run(statement, self._campaign, picture, body)
        return picture
