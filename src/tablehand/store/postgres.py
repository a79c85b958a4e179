"""A PostgreSQL database, which several servers may share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict

from tablehand.core.refusal import Refusal
from tablehand.store import database, migrations
from tablehand.store.database import Connection, Database, InDoubt, Missing, Values

_PLACE = ("host", "port", "dbname")
# Keepalives detect a pulled cable, which sends no error. The URL may override them.
_DEFAULTS = {
    "application_name": "tablehand",
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}
# The idle timeout frees the lock of a server that has frozen in mid-command.
_SETTINGS = """SELECT set_config('lock_timeout', %s, false),
    set_config('idle_in_transaction_session_timeout', '30s', false),
    set_config('default_transaction_isolation', 'read committed', false),
    set_config('synchronous_commit',
        replace(current_setting('synchronous_commit'), 'off', 'on'), false)"""
_CAUSES: dict[type[Exception], str] = {
    errors.LockNotAvailable: "is locked by another program. Wait a moment, and try again",
    errors.DiskFull: "is on a disk that is full. Make room, and try again",
    errors.ReadOnlySqlTransaction: "is read-only. Allow writing to it, and try again",
    errors.DuplicateTable: "holds another program's tables. Give tablehand a database of its own",
}


def _storable(values: Values) -> Values:
    """PostgreSQL's text cannot hold NUL. No name does, so a search for one finds nothing."""
    return [value.replace("\0", "\ufffd") if isinstance(value, str) else value for value in values]


def _placeholders(sql: str) -> str:
    return sql.replace("%", "%%").replace("?", "%s")


class _Connection:
    def __init__(self, name: str, parameters: dict[str, Any]) -> None:
        self._name = name
        self._parameters = parameters
        self._in_transaction = False
        self.reusable = True
        with self._explained():
            self._driver = self._dial()

    def _dial(self) -> psycopg.Connection[Any]:
        driver = psycopg.connect(**self._parameters, autocommit=True)
        driver.execute(_SETTINGS, [str(int(database.PATIENCE * 1000))])
        return driver

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except psycopg.Error as error:
            self.reusable = False
            said = " ".join(str(error).partition("\n")[0].rpartition("FATAL:")[2].split())
            if password := self._parameters.get("password"):
                said = said.replace(password, "…")
            lost = isinstance(error, psycopg.OperationalError)
            cause = _CAUSES.get(type(error)) or (
                f"cannot be reached ({said}). Check the URL, and that the server is running"
                if lost
                else f"cannot be used ({said}). Ask whoever runs it"
            )
            # Not chained: the driver's own words may hold the password.
            raise Refusal("storage", f"Nothing was done: {self._name} {cause}.") from None

    def run(self, sql: str, values: Values = ()) -> list[Any]:
        statement = _placeholders(sql), _storable(values)
        with self._explained():
            try:
                cursor = self._driver.execute(*statement)
            except psycopg.Error:
                # The connection was cut while idle. Only queries and BEGIN get here, so retry.
                if self._in_transaction or not self._driver.broken:
                    raise
                self._driver = self._dial()
                cursor = self._driver.execute(*statement)
            return cursor.fetchall() if cursor.description else []

    def run_many(self, sql: str, rows: Iterable[Values]) -> None:
        with self._explained():
            self._driver.cursor().executemany(_placeholders(sql), map(_storable, rows))

    def begin(self, campaign: str | None) -> None:
        self.run("BEGIN")
        self._in_transaction = True
        self.run("SELECT pg_advisory_xact_lock(hashtextextended(?, 0))", [f"tablehand {campaign}"])

    def commit(self) -> None:
        try:
            self.run("COMMIT")
        except Refusal:
            if not self._driver.broken:
                raise
            raise InDoubt(
                "storage",
                f"The connection to {self._name} dropped while saving, so this may or may not "
                "have been saved. Once it is back, look before you do it again.",
            ) from None
        self._in_transaction = False

    def close(self) -> None:
        self._driver.close()


def _read_url(url: str) -> dict[str, Any]:
    try:
        parameters = conninfo_to_dict(url)
    except (psycopg.Error, UnicodeError):
        parameters = None
    # An unescaped @ or / would pass part of a password off as a host, a port or a database.
    if parameters is None or any("@" in str(parameters.get(key)) for key in _PLACE):
        raise Refusal(
            "storage",
            "That PostgreSQL URL cannot be read. Write postgresql://USER:PASSWORD@HOST:PORT/NAME, "
            "with %40 for an @, %2F for a / and %25 for a % in the password.",
        )
    return parameters


class Postgres(Database):
    def __init__(self, url: str, *, create: bool) -> None:
        super().__init__()
        self._parameters = _DEFAULTS | _read_url(url) | {"client_encoding": "UTF8"}
        host, port, name = (self._parameters.get(key, "") for key in _PLACE)
        self.name = f"postgresql://{host}{port and f':{port}'}/{name}"
        with self._borrowed() as connection:
            found = self._format(connection)
        if not (found or create):
            self.close()
            raise Missing("storage", f"{self.name} holds nothing of tablehand's. Check --db.")
        self._migrate(found)

    def _connect(self) -> _Connection:
        return _Connection(self.name, self._parameters)

    def _format(self, connection: Connection) -> int:
        if not connection.run(
            "SELECT 1 FROM pg_tables "
            "WHERE tablename = 'tablehand' AND schemaname = ANY(current_schemas(false))"
        ):
            return 0
        rows = connection.run("SELECT value::integer FROM tablehand WHERE name = 'format'")
        return int(rows[0][0]) if rows else 0

    def _set_format(self, connection: Connection, number: int) -> None:
        connection.run(
            "INSERT INTO tablehand VALUES ('format', ?) "
            "ON CONFLICT (name) DO UPDATE SET value = excluded.value",
            [str(number)],
        )

    def _back_up_before_migrating(self, found: int) -> None:
        for table in migrations.tables_in(found):
            self.run(f"CREATE TABLE format_{found}_{table} AS TABLE {table}")
