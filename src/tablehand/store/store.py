"""Campaigns and their logs."""

import secrets
import time
import uuid
from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import Self

from msgspec import Struct

from tablehand.core.names import fold, new_name, unknown
from tablehand.core.refusal import Refusal
from tablehand.store.database import Database

_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # None that is easily taken for another.
_CODE_LENGTH = 8
_COLUMNS = "id, name, game, join_code, archived, created"


class CampaignRecord(Struct, frozen=True):
    id: str
    name: str
    game: str
    join_code: str
    archived: bool
    created: int


def default_database() -> str:
    from platformdirs import user_data_path

    return str(user_data_path("tablehand", appauthor=False) / "table.db")


def _join_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


class Store:
    """Safe to share between threads. A fault is a Refusal with the code `storage`."""

    def __init__(self, location: str | None = None) -> None:
        self.location = location or default_database()
        self.database = Database(self.location)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def gm_token(self) -> str:
        self.database.run(
            "INSERT INTO tablehand VALUES ('gm_token', ?) ON CONFLICT DO NOTHING",
            secrets.token_urlsafe(24),
        )
        return str(self.database.run("SELECT value FROM tablehand WHERE name = 'gm_token'")[0][0])

    # Campaigns

    def campaigns(self) -> list[CampaignRecord]:
        return self._campaigns("ORDER BY created DESC, folded")

    def find(self, name: str) -> CampaignRecord | None:
        return next(iter(self._campaigns("WHERE folded = ?", fold(" ".join(name.split())))), None)

    def named(self, name: str) -> CampaignRecord:
        record = self.find(name)
        if record is None:
            raise unknown("campaign", name, (other.name for other in self.campaigns()))
        return record

    def by_id(self, campaign: str) -> CampaignRecord | None:
        return next(iter(self._campaigns("WHERE id = ?", campaign)), None)

    def by_join_code(self, code: str) -> CampaignRecord | None:
        return next(iter(self._campaigns("WHERE join_code = ?", code)), None)

    def _campaigns(self, clause: str, *values: object) -> list[CampaignRecord]:
        rows = self.database.run(f"SELECT {_COLUMNS} FROM campaigns {clause}", *values)
        return [CampaignRecord(i, n, g, code, bool(a), made) for i, n, g, code, a, made in rows]

    def create(self, name: str, game: str, entries: Iterable[bytes]) -> CampaignRecord:
        campaign = uuid.uuid4().hex
        with self.database.transaction():
            name = self._free_name(name)
            record = CampaignRecord(campaign, name, game, _join_code(), False, int(time.time()))
            self.database.run(
                "INSERT INTO campaigns VALUES (?, ?, ?, ?, ?, 0, ?)",
                *(campaign, name, fold(name), game, record.join_code, record.created),
            )
            for seq, body in enumerate(entries, 1):
                self.append(campaign, seq, body)
        return record

    def rename(self, campaign: str, name: str) -> None:
        with self.database.transaction():
            name = self._free_name(name, campaign)
            self.database.run(
                "UPDATE campaigns SET name = ?, folded = ? WHERE id = ?", name, fold(name), campaign
            )

    def _free_name(self, typed: str, campaign: str = "") -> str:
        name = new_name(typed)
        if not name.isprintable() or "/" in name or not name.strip("."):
            raise Refusal("bad_value", "A campaign's name needs letters, and no slash. Change it.")
        other = self.find(name)
        if other and other.id != campaign:
            raise Refusal(
                "bad_value", f'There is already a campaign "{name}". Choose another name.'
            )
        return name

    def archive(self, campaign: str, *, archived: bool) -> None:
        self.database.run("UPDATE campaigns SET archived = ? WHERE id = ?", int(archived), campaign)

    def delete(self, campaign: str) -> None:
        self.database.run("DELETE FROM campaigns WHERE id = ?", campaign)

    def change_join_code(self, campaign: str) -> None:
        self.database.run("UPDATE campaigns SET join_code = ? WHERE id = ?", _join_code(), campaign)

    # The log

    def writing(self, campaign: str) -> AbstractContextManager[None]:
        """The campaign's write lock. What is written within is committed on leaving."""
        return self.database.transaction(campaign)

    def head(self, campaign: str) -> int:
        """The last entry's seq; 0 once the campaign has been deleted."""
        rows = self.database.run("SELECT MAX(seq) FROM entries WHERE campaign = ?", campaign)
        return int(rows[0][0] or 0)

    def entries(self, campaign: str, first: int, last: int) -> list[str]:
        rows = self.database.run(
            "SELECT body FROM entries WHERE campaign = ? AND seq BETWEEN ? AND ? ORDER BY seq",
            *(campaign, first, last),
        )
        return [body for (body,) in rows]

    def append(self, campaign: str, seq: int, body: bytes) -> None:
        self.database.run("INSERT INTO entries VALUES (?, ?, ?)", campaign, seq, body.decode())

    def receipt(self, campaign: str, author: str, key: str) -> str | None:
        rows = self.database.run(
            "SELECT body FROM receipts WHERE campaign = ? AND author = ? AND retry_key = ?",
            *(campaign, author, key),
        )
        return str(rows[0][0]) if rows else None

    def keep_receipt(self, campaign: str, author: str, key: str, body: bytes) -> None:
        self.database.run(
            "INSERT INTO receipts VALUES (?, ?, ?, ?)", campaign, author, key, body.decode()
        )

    def snapshot(self, campaign: str) -> tuple[int, str] | None:
        rows = self.database.run("SELECT seq, body FROM snapshots WHERE campaign = ?", campaign)
        return (rows[0][0], rows[0][1]) if rows else None

    def keep_snapshot(self, campaign: str, seq: int, body: bytes) -> None:
        self.database.run(
            "INSERT INTO snapshots VALUES (?, ?, ?) "
            "ON CONFLICT (campaign) DO UPDATE SET seq = excluded.seq, body = excluded.body",
            *(campaign, seq, body.decode()),
        )
