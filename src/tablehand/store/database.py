"""What the two back ends share: connections, transactions and migration."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, Protocol

from tablehand.core.refusal import Refusal
from tablehand.store import migrations

PATIENCE = 5.0
"""Seconds to wait for a lock or a connection."""
_CONNECTIONS = 10

Values = Sequence[object]


class InDoubt(Refusal):
    """A commit that may or may not have happened."""


class Missing(Refusal):
    """The database does not exist, and the caller asked not to create it."""


class Connection(Protocol):
    """Statements take `?` placeholders. Every fault is a Refusal."""

    def run(self, sql: str, values: Values = ()) -> list[Any]: ...
    def run_many(self, sql: str, rows: Iterable[Values]) -> None: ...
    def begin(self, campaign: str | None) -> None: ...
    def commit(self) -> None: ...
    def close(self) -> None: ...

    @property
    def reusable(self) -> bool:
        """Whether it may go back to the pool. A connection that has met a fault may not."""


class _Held(threading.local):
    connection: Connection | None = None


class Database(ABC):
    """Safe to share between threads: each borrows a connection for a query or a transaction."""

    name: str
    """What messages call the database. It holds no password."""

    def __init__(self) -> None:
        self._idle: list[Connection] = []
        self._idle_lock = threading.Lock()
        self._free = threading.Semaphore(_CONNECTIONS)
        self._held = _Held()
        self._closed = False

    def run(self, sql: str, *values: object) -> list[Any]:
        """Run a statement. Outside a transaction, a write is committed at once."""
        try:
            if self._held.connection:
                return self._held.connection.run(sql, values)
            if sql.startswith("SELECT"):
                with self._borrowed() as connection:
                    return connection.run(sql, values)
            with self.transaction():
                return self.run(sql, *values)
        except UnicodeEncodeError:
            raise Refusal("syntax", "That text is not UTF-8. Type it again.") from None

    def run_many(self, sql: str, rows: Iterable[Values]) -> None:
        with self.transaction() as connection:
            connection.run_many(sql, rows)

    @contextmanager
    def transaction(self, campaign: str | None = None) -> Iterator[Connection]:
        """Commit all or nothing, while holding the write lock of `campaign`.

        One begun inside another is part of it.
        """
        if self._held.connection:
            yield self._held.connection
            return
        with self._turn_to_write(), self._borrowed() as connection:
            connection.begin(campaign)
            self._held.connection = connection
            try:
                yield connection
            finally:
                self._held.connection = None
            connection.commit()

    @contextmanager
    def _borrowed(self) -> Iterator[Connection]:
        if self._closed:
            raise Refusal("storage", f"{self.name} has been closed. Open it again.")
        with self._waiting_for(self._free):
            with self._idle_lock:
                idle = self._idle.pop() if self._idle else None
            connection = idle or self._connect()
            try:
                yield connection
            except BaseException:
                connection.close()  # This rolls back, wherever it was interrupted.
                raise
            else:
                with self._idle_lock:
                    self._idle.append(connection)
            finally:
                # The other pooled connections are probably broken too, so start afresh.
                if self._closed or not connection.reusable:
                    self._close_idle()

    @contextmanager
    def _waiting_for(self, semaphore: threading.Semaphore) -> Iterator[None]:
        if not semaphore.acquire(timeout=2 * PATIENCE):
            raise Refusal("storage", f"{self.name} is busy, so nothing was done. Try again.")
        try:
            yield
        finally:
            semaphore.release()

    def _close_idle(self) -> None:
        with self._idle_lock:
            idle = self._idle
            self._idle = []
        for connection in idle:
            connection.close()

    def close(self) -> None:
        self._closed = True
        self._close_idle()

    def _migrate(self, found: int) -> None:
        """Upgrade the schema from the format `found`, in one transaction."""
        newest = len(migrations.MIGRATIONS)
        if self._known(found) == newest:
            return
        try:
            with self.transaction() as connection:
                # Another process may have got here first.
                found = self._known(self._format(connection))
                if 0 < found < newest:
                    self._back_up_before_migrating(found)
                for migration in migrations.MIGRATIONS[found:]:
                    for statement in migration:
                        connection.run(statement)
                self._set_format(connection, newest)
        except BaseException:
            self.close()
            raise

    def _known(self, found: int) -> int:
        if found > len(migrations.MIGRATIONS):
            self.close()
            raise Refusal(
                "storage",
                f"{self.name} is in format {found}, from a newer tablehand, and was left as it is. "
                "Upgrade tablehand to open it.",
            )
        return found

    @abstractmethod
    def _connect(self) -> Connection: ...

    @abstractmethod
    def _format(self, connection: Connection) -> int:
        """The schema's version, or 0 for a database that is still empty."""

    @abstractmethod
    def _set_format(self, connection: Connection, number: int) -> None: ...

    @abstractmethod
    def _back_up_before_migrating(self, found: int) -> None:
        """Keep a copy for good. It is called inside the migration's transaction."""

    # Only SQLite needs the methods below. A database server does these things for itself.

    def _turn_to_write(self) -> AbstractContextManager[None]:
        return nullcontext()

    def back_up_if_due(self) -> Path | None:
        return None

    def damage(self) -> list[str]:
        """What a full check of its pages and indexes finds."""
        return []
