"""Campaigns and their logs."""

import re
import secrets
import time
import uuid
import zlib
from collections.abc import Iterable
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Self

from msgspec import Struct

from tablehand.core.names import fold, new_name, unknown
from tablehand.core.refusal import Refusal, how_to_install
from tablehand.store.database import Database
from tablehand.store.sqlite import SqliteFile

_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # No look-alike characters.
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


def _open(location: str, *, create: bool) -> Database:
    scheme, is_url, rest = location.partition("://")
    if is_url and scheme.lower() in ("postgresql", "postgres"):
        try:
            from tablehand.store.postgres import Postgres
        except ImportError:
            message = f"PostgreSQL needs an extra. {how_to_install('postgres')}"
            raise Refusal("storage", message) from None
        return Postgres(f"postgresql://{rest}", create=create)
    # A mistyped URL is not repeated or made a file's name, since it may hold a password.
    if is_url or re.search(r"^postgres(ql)?:|:.*:.*@|password=", location, re.IGNORECASE):
        raise Refusal("storage", "A database is a file's name or a postgresql:// URL. Check --db.")
    return SqliteFile(location, create=create)


def _checksum(seq: int, body: str) -> int:
    return zlib.crc32(f"{seq} {body}".encode())


def _join_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


class Store:
    """Safe to share between threads. A fault is a Refusal with the code `storage`."""

    def __init__(self, location: str | None = None, *, create: bool = True) -> None:
        self.database = _open(location or default_database(), create=create)
        self.location = self.database.name
        """Where the database is. It holds no password, so it is safe to print."""
        self._played = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Take a backup if one is due, and close. A failed backup does not stop the closing."""
        if self._played:
            self._played = False
            with suppress(Refusal):
                self.back_up_if_due()
        self.database.close()

    def back_up_if_due(self) -> Path | None:
        """The new backup, if one was due. Asking is cheap, and copying holds up no command."""
        return self.database.back_up_if_due()

    def gm_token(self) -> str:
        while not (rows := self.database.run("SELECT value FROM tablehand WHERE name='gm_token'")):
            self.database.run(
                "INSERT INTO tablehand VALUES ('gm_token', ?) ON CONFLICT DO NOTHING",
                secrets.token_urlsafe(24),
            )
        return str(rows[0][0])

    def served_at(self) -> str | None:
        """Where the latest server said that it was, for commands that print a link to it."""
        rows = self.database.run("SELECT value FROM tablehand WHERE name = 'served_at'")
        return str(rows[0][0]) if rows else None

    def keep_served_at(self, address: str) -> None:
        if address != self.served_at():
            self.database.run(
                "INSERT INTO tablehand VALUES ('served_at', ?) "
                "ON CONFLICT (name) DO UPDATE SET value = excluded.value",
                address,
            )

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
        return [
            CampaignRecord(
                id=campaign,
                name=name,
                game=game,
                join_code=join_code,
                archived=bool(archived),
                created=created,
            )
            for campaign, name, game, join_code, archived, created in rows
        ]

    def create(self, name: str, game: str, entries: Iterable[bytes]) -> CampaignRecord:
        campaign = uuid.uuid4().hex
        with self.database.transaction():
            name = self._free_name(name)
            record = CampaignRecord(
                id=campaign,
                name=name,
                game=game,
                join_code=_join_code(),
                archived=False,
                created=int(time.time()),
            )
            self.database.run(
                "INSERT INTO campaigns VALUES (?, ?, ?, ?, ?, 0, ?)",
                campaign,
                name,
                fold(name),
                game,
                record.join_code,
                record.created,
            )
            rows = ((campaign, seq, body.decode()) for seq, body in enumerate(entries, 1))
            self.database.run_many("INSERT INTO entries VALUES (?, ?, ?)", rows)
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
                "bad_value", f'There is already a campaign "{other.name}". Choose another name.'
            )
        return name

    def archive(self, campaign: str, *, archived: bool) -> None:
        self.database.run("UPDATE campaigns SET archived = ? WHERE id = ?", int(archived), campaign)

    def delete(self, campaign: str) -> None:
        with self.writing(campaign):
            self.database.run("DELETE FROM campaigns WHERE id = ?", campaign)
            self.database.run("DELETE FROM prep WHERE game = ?", campaign)
            self.database.run("DELETE FROM bestiary WHERE game = ?", campaign)

    def change_join_code(self, campaign: str) -> None:
        self.database.run("UPDATE campaigns SET join_code = ? WHERE id = ?", _join_code(), campaign)

    # The log

    def writing(self, campaign: str) -> AbstractContextManager[object]:
        """The campaign's write lock. What is written within is committed on leaving."""
        return self.database.transaction(campaign)

    def head(self, campaign: str) -> int:
        """The last entry's seq; 0 once the campaign has been deleted."""
        rows = self.database.run("SELECT MAX(seq) FROM entries WHERE campaign = ?", campaign)
        return int(rows[0][0] or 0)

    def heads(self, campaigns: Iterable[str]) -> dict[str, int]:
        """The `head` of each, in one query that is cheap enough to poll."""
        heads = dict.fromkeys(campaigns, 0)
        if heads:
            rows = self.database.run(
                "SELECT id, (SELECT MAX(seq) FROM entries WHERE campaign = id) FROM campaigns "
                f"WHERE id IN ({', '.join('?' * len(heads))})",
                *heads,
            )
            heads.update((campaign, seq or 0) for campaign, seq in rows)
        return heads

    def entries(self, campaign: str, first: int, last: int) -> list[str]:
        rows = self.database.run(
            "SELECT body FROM entries WHERE campaign = ? AND seq BETWEEN ? AND ? ORDER BY seq",
            campaign,
            first,
            last,
        )
        return [body for (body,) in rows]

    def first_gap(self, campaign: str) -> int | None:
        """The first seq that the log should have and does not."""
        if not self.entries(campaign, 1, 1):
            return 1
        rows = self.database.run(
            "SELECT MIN(seq) + 1 FROM (SELECT seq, LEAD(seq) OVER (ORDER BY seq) AS later "
            "FROM entries WHERE campaign = ?) AS pairs WHERE later > seq + 1",
            campaign,
        )
        return int(rows[0][0]) if rows[0][0] else None

    def append(self, campaign: str, seq: int, body: bytes) -> None:
        self.database.run("INSERT INTO entries VALUES (?, ?, ?)", campaign, seq, body.decode())
        self._played = True

    def receipt(self, campaign: str, author: str, key: str) -> str | None:
        rows = self.database.run(
            "SELECT body FROM receipts WHERE campaign = ? AND author = ? AND retry_key = ?",
            campaign,
            author,
            key,
        )
        return str(rows[0][0]) if rows else None

    def keep_receipt(self, campaign: str, author: str, key: str, body: bytes) -> None:
        self.database.run(
            "INSERT INTO receipts VALUES (?, ?, ?, ?)", campaign, author, key, body.decode()
        )

    def snapshot(self, campaign: str) -> tuple[int, str] | None:
        """The snapshot and its seq, or None if there is none or its checksum is wrong."""
        rows = self.database.run(
            "SELECT seq, body, checksum FROM snapshots WHERE campaign = ?", campaign
        )
        return next(((seq, body) for seq, body, sum_ in rows if sum_ == _checksum(seq, body)), None)

    def keep_snapshot(self, campaign: str, seq: int, body: bytes) -> None:
        self.database.run(
            "INSERT INTO snapshots VALUES (?, ?, ?, ?) ON CONFLICT (campaign) DO UPDATE "
            "SET seq = excluded.seq, body = excluded.body, checksum = excluded.checksum",
            campaign,
            seq,
            body.decode(),
            _checksum(seq, body.decode()),
        )
