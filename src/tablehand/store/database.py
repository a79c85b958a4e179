"""A connection to a SQLite file."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tablehand.core.refusal import Refusal
from tablehand.store.migrations import MIGRATIONS


class Database:
    def __init__(self, location: str) -> None:
        path = Path(location).expanduser()
        path.parent.mkdir(parents=True, exist_ok=True)
        self._lock = threading.RLock()
        self._connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            self.run(f"PRAGMA {pragma}")
        with self.transaction():
            version = self.run("PRAGMA user_version")[0][0]
            for migration in MIGRATIONS[version:]:
                for statement in migration:
                    self.run(statement)
            self.run(f"PRAGMA user_version={len(MIGRATIONS)}")

    def run(self, sql: str, *values: object) -> list[Any]:
        with self._lock:
            try:
                return self._connection.execute(sql, values).fetchall()
            except sqlite3.OperationalError as error:
                raise Refusal("storage", f"The game could not be saved: {error}.") from error

    @contextmanager
    def transaction(self, campaign: str | None = None) -> Iterator[None]:
        """All or nothing, and alone among those who write to `campaign`."""
        with self._lock:
            self.run("BEGIN IMMEDIATE")
            try:
                yield
                self.run("COMMIT")
            finally:
                self._connection.rollback()

    def close(self) -> None:
        self._connection.close()
