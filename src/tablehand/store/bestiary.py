"""Creatures by the thousand, on the same shelf as the rest of the GM's prep."""

import re
from collections.abc import Iterable, Sequence

from tablehand.core.names import fold
from tablehand.store.prep import shelf_of
from tablehand.store.store import Store

_LIKE = "folded LIKE ? ESCAPE '!'"


class BestiaryStore:
    def __init__(self, store: Store, game: str, campaign: str) -> None:
        self._database = store.database
        self._run = store.database.run
        self._shelf = shelf_of(store, game, campaign)

    def all(self) -> dict[str, str]:
        """Every creature, under its folded name."""
        return dict(self._run("SELECT folded, body FROM bestiary WHERE game = ?", self._shelf))

    def one(self, name: str) -> str | None:
        sql = "SELECT body FROM bestiary WHERE game = ? AND folded = ?"
        return next((body for (body,) in self._run(sql, self._shelf, fold(name))), None)

    def matching(self, words: Sequence[str], most: int) -> list[str]:
        """Those whose names hold every word. Names that begin with the first word come first."""
        patterns = [re.sub("[!%_]", r"!\g<0>", fold(word)) for word in words] or [""]
        holds = " AND ".join([_LIKE] * len(patterns))
        names = (
            f"SELECT folded FROM bestiary WHERE game = ? AND {holds} "
            f"ORDER BY {_LIKE} DESC, folded LIMIT ?"
        )
        # The inner query reads the index alone, and so stays quick in a long table.
        rows = self._run(
            f"SELECT body FROM bestiary WHERE game = ? AND folded IN ({names}) "
            f"ORDER BY {_LIKE} DESC, folded",
            *(self._shelf, self._shelf, *(f"%{pattern}%" for pattern in patterns)),
            *(f"{patterns[0]}%", most, f"{patterns[0]}%"),
        )
        return [body for (body,) in rows]

    def books(self) -> dict[str, int]:
        sql = "SELECT book, count(*) FROM bestiary WHERE game = ? GROUP BY book ORDER BY book"
        return dict(self._run(sql, self._shelf))

    def add(self, book: str, creatures: Iterable[tuple[str, bytes]]) -> None:
        rows = [(self._shelf, fold(name), book, body.decode()) for name, body in creatures]
        sql = "INSERT INTO bestiary VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"
        self._database.run_many(sql, rows)

    def discard(self, name: str) -> None:
        self._run("DELETE FROM bestiary WHERE game = ? AND folded = ?", self._shelf, fold(name))

    def discard_book(self, book: str) -> None:
        self._run("DELETE FROM bestiary WHERE game = ? AND book = ?", self._shelf, book)
