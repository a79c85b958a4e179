"""A SQLite file."""

import os
import shutil
import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from tablehand.core.refusal import Refusal
from tablehand.store import database
from tablehand.store.backups import Backups
from tablehand.store.database import Connection, Database, Missing, Values

_CHECKED_ON_OPENING = 20_000_000
"""Bytes. A larger file would slow start-up, and is checked whenever it is backed up."""
# fullfsync: without it, macOS reports a write as done while it is still in the drive's cache.
_SETTINGS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "fullfsync=ON",
    "foreign_keys=ON",
    # In KiB, for each connection. The usual 2 MB would fill with log entries that are read no more.
    "cache_size=-256",
)
_CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another program. Close that program, and try again",
    sqlite3.SQLITE_FULL: "is on a disk that is full. Make room, and try again",
    sqlite3.SQLITE_IOERR: "is on a disk that is full or failing. Check the disk, and try again",
    sqlite3.SQLITE_READONLY: "is read-only. Allow writing to it and its folder, and try again",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that it is a file in a folder you may change",
}


def _code(error: Exception) -> int:
    # An error with no SQLite code is Python's complaint about stored text that is not UTF-8.
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF


class _Connection:
    def __init__(self, path: Path, mode: str, explain: Callable[[Exception], Refusal]) -> None:
        self._explain = explain
        self.reusable = True
        with self._explained():
            self.driver = sqlite3.connect(
                f"file:{quote(os.fsencode(path))}?mode={mode}",
                uri=True,
                timeout=0.01,
                isolation_level=None,
                check_same_thread=False,
            )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.ProgrammingError, sqlite3.InterfaceError):
            raise
        except (sqlite3.Error, UnicodeDecodeError) as error:
            self.reusable = False
            raise self._explain(error) from error

    def run(self, sql: str, values: Values = ()) -> list[Any]:
        # Retry here: SQLite's own wait starves under a busy writer, and some locks skip it.
        deadline = time.monotonic() + database.PATIENCE
        with self._explained():
            while True:
                try:
                    return self.driver.execute(sql, values).fetchall()
                except sqlite3.OperationalError as error:
                    if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise
                time.sleep(0.001)

    def run_many(self, sql: str, rows: Iterable[Values]) -> None:
        with self._explained():
            self.driver.executemany(sql, rows)

    def begin(self, campaign: str | None) -> None:
        self.run("BEGIN IMMEDIATE")

    def commit(self) -> None:
        self.run("COMMIT")

    def close(self) -> None:
        self.driver.close()


class SqliteFile(Database):
    def __init__(self, location: str, *, create: bool) -> None:
        super().__init__()
        self.name = location
        self._path = Path(os.path.realpath(os.path.expanduser(location)))  # noqa: PTH111
        self._backups = Backups(self._path)
        self._writer = threading.Semaphore()
        self._is_damaged = False
        try:
            if not self._path.exists():
                if not create:
                    raise Missing("storage", f"There is no database {location}. Check --db.")
                self._path.parent.mkdir(parents=True, exist_ok=True)
            found = self._inspect()
            self._inode = self._path.stat().st_ino
        except OSError as error:
            message = f"{location} cannot be opened: {error.strerror}. Check the name and folder."
            raise Refusal("storage", message) from error
        self._migrate(found)

    def _beside(self, suffix: str) -> Path:
        return self._path.with_name(self._path.name + suffix)

    def _inspect(self) -> int:
        """The file's format, read without writing, so that a refused file is left as it was."""
        # A connection that may write folds a leftover write-ahead log into the file on closing.
        mode = "ro" if self._path.exists() and self._beside("-wal").exists() else "rwc"
        with closing(_Connection(self._path, mode, self._explain)) as connection:
            found = self._format(connection)
            small = self._path.stat().st_size <= _CHECKED_ON_OPENING
            if small and connection.run("PRAGMA quick_check(1)") != [("ok",)]:
                raise self._damaged()
        return found

    def _format(self, connection: Connection) -> int:
        [(found, application, tables, ours)] = connection.run(
            "SELECT user_version, application_id, (SELECT COUNT(*) FROM sqlite_master), "
            "(SELECT COUNT(*) FROM sqlite_master WHERE name = 'tablehand') "
            "FROM pragma_user_version, pragma_application_id"
        )
        empty = not (found or application or tables or self._is_a_stray_byte())
        if not (empty or (ours and found > 0)):
            message = f"{self.name} is another program's file, and was left as it is. Check --db."
            raise Refusal("storage", message)
        return int(found)

    def _is_a_stray_byte(self) -> bool:
        """SQLite takes any one byte for an empty database. On a Mac's FAT disk it writes an S."""
        return self._path.stat().st_size == 1 and self._path.read_bytes() != b"S"

    def _set_format(self, connection: Connection, number: int) -> None:
        connection.run(f"PRAGMA user_version={number}")

    def _connect(self) -> _Connection:
        self._check_in_place()
        writable = os.access(self._path, os.W_OK)
        # SQLite's side files copy the file's permissions, and stay read-only once it is not.
        for side in map(self._beside, ("-wal", "-shm")):
            if writable and not os.access(side, os.W_OK):
                with suppress(OSError):
                    shutil.copymode(self._path, side)
        connection = _Connection(self._path, "rw", self._explain)
        try:
            for setting in _SETTINGS:
                connection.run(f"PRAGMA {setting}")
        except Refusal:
            connection.close()
            raise
        # A connection to a read-only file stays read-only after the file is made writable.
        connection.reusable = writable
        return connection

    def _check_in_place(self) -> None:
        """Refuse if the file is gone: SQLite would go on writing to it, and lose the writes."""
        with suppress(OSError):
            if self._path.stat().st_ino == self._inode:
                return
        raise Refusal(
            "storage",
            f"{self.name} has been moved, replaced or deleted. Put it back, or restart tablehand.",
        )

    def _turn_to_write(self) -> AbstractContextManager[None]:
        if self._is_damaged:
            raise self._damaged()
        self._check_in_place()
        return self._waiting_for(self._writer)

    def _explain(self, error: Exception) -> Refusal:
        if _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return self._damaged()
        cause = _CAUSES.get(_code(error), f"cannot be used: {error}. Run tablehand verify")
        return Refusal("storage", f"Nothing was done: {self.name} {cause}.")

    def _damaged(self) -> Refusal:
        """Mark the file as damaged and stop writing to it, since writes could spread the damage."""
        self._is_damaged = True
        backup = self._backups.newest()
        advice = f"Use a copy of its latest backup: {backup}" if backup else "Check --db."
        return Refusal(
            "storage",
            f"{self.name} is damaged or is not a tablehand database, and was left as it is. "
            + advice,
        )

    def damage(self) -> list[str]:
        with self._borrowed() as connection:
            found = [text for (text,) in connection.run("PRAGMA integrity_check(10)")]
            orphans = {row[0] for row in connection.run("PRAGMA foreign_key_check")}
        found += [f"some {table} belong to no campaign" for table in sorted(orphans)]
        return [f"{self.name} is damaged: {text}." for text in found if text != "ok"]

    def back_up_if_due(self) -> Path | None:
        return self._backups.take_if_due(self._copy_to)

    def _back_up_before_migrating(self, found: int) -> None:
        self._backups.take_for_good(f"format-{found}", self._copy_to)

    def _copy_to(self, path: Path) -> None:
        """Play goes on meanwhile: the copy is of one moment, and takes no write lock."""
        with closing(self._connect()) as source:
            source.run("BEGIN")
            if source.run("PRAGMA quick_check(1)") != [("ok",)]:
                raise self._damaged()
            try:
                with closing(sqlite3.connect(path)) as copy:
                    source.driver.backup(copy)
            except sqlite3.Error as error:
                raise OSError(0, str(error)) from error
