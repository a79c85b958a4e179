"""The schema. Migration N takes a database from format N - 1 to N, and is never edited again."""

import re

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        "CREATE TABLE tablehand (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        """CREATE TABLE campaigns (
            id TEXT PRIMARY KEY, name TEXT NOT NULL, folded TEXT NOT NULL UNIQUE,
            game TEXT NOT NULL, join_code TEXT NOT NULL UNIQUE, archived INTEGER NOT NULL,
            created BIGINT NOT NULL)""",
        """CREATE TABLE entries (
            campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE, seq BIGINT NOT NULL,
            body TEXT NOT NULL, PRIMARY KEY (campaign, seq))""",
        """CREATE TABLE receipts (
            campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE, author TEXT NOT NULL,
            retry_key TEXT NOT NULL, body TEXT NOT NULL,
            PRIMARY KEY (campaign, author, retry_key))""",
        """CREATE TABLE snapshots (
            campaign TEXT PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE, seq BIGINT NOT NULL,
            body TEXT NOT NULL, checksum BIGINT NOT NULL)""",
        """CREATE TABLE seats (
            id TEXT PRIMARY KEY, campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
            token_hash TEXT NOT NULL UNIQUE, body TEXT NOT NULL)""",
        """CREATE TABLE prep (
            game TEXT NOT NULL, folded TEXT NOT NULL, body TEXT NOT NULL,
            PRIMARY KEY (game, folded))""",
    ),
    (
        # SQLite knows no BYTEA, but keeps bytes as they are in a column of any type.
        """CREATE TABLE pictures (
            campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE, id TEXT NOT NULL,
            body BYTEA NOT NULL, PRIMARY KEY (campaign, id))""",
        """CREATE TABLE gm_links (
            campaign TEXT PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
            token TEXT NOT NULL)""",
        """CREATE TABLE bestiary (
            game TEXT NOT NULL, folded TEXT NOT NULL, book TEXT NOT NULL, body TEXT NOT NULL,
            PRIMARY KEY (game, folded))""",
        """CREATE TABLE bestiary_letters (
            game TEXT NOT NULL, folded TEXT NOT NULL, letters TEXT NOT NULL, place INTEGER NOT NULL,
            PRIMARY KEY (game, folded, letters),
            FOREIGN KEY (game, folded) REFERENCES bestiary ON DELETE CASCADE)""",
        "CREATE INDEX bestiary_search ON bestiary_letters (game, letters, place, folded)",
    ),
)


def tables_in(format_number: int) -> list[str]:
    statements = [statement for migration in MIGRATIONS[:format_number] for statement in migration]
    return re.findall(r"CREATE TABLE (\w+)", "\n".join(statements))
