"""Creatures by the thousand, on the same shelf as the rest of the GM's prep."""

import re
from collections.abc import Iterable, Sequence

from tablehand.core.names import fold
from tablehand.store.prep import shelf_of
from tablehand.store.store import Store

_UNLESS_THERE = "VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"
_LETTERS = 3
_AT_THE_START, _AT_A_WORD, _INSIDE_A_WORD = range(3)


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
        """Those whose names hold every word. Names that begin like the first word come first."""
        folded = [fold(word) for word in words]
        holds = " AND found.folded LIKE ? ESCAPE '!'" * len(folded)
        rows = self._run(
            "SELECT body FROM bestiary_letters AS found JOIN bestiary USING (game, folded) "
            f"WHERE found.game = ? AND letters = ?{holds} ORDER BY place, found.folded LIMIT ?",
            self._shelf,
            "".join(folded[:1])[:_LETTERS],
            *(f"%{_literal(word)}%" for word in folded),
            most,
        )
        return [body for (body,) in rows]

    def books(self) -> dict[str, int]:
        sql = "SELECT book, count(*) FROM bestiary WHERE game = ? GROUP BY book ORDER BY book"
        return dict(self._run(sql, self._shelf))

    def add(self, book: str, creatures: Iterable[tuple[str, bytes]]) -> None:
        rows = [(self._shelf, fold(name), book, body.decode()) for name, body in creatures]
        index = [
            (self._shelf, name, letters, place)
            for _, name, _, _ in rows
            for letters, place in _letters_of(name).items()
        ]
        with self._database.transaction() as writing:
            writing.run_many(f"INSERT INTO bestiary {_UNLESS_THERE}", rows)
            writing.run_many(f"INSERT INTO bestiary_letters {_UNLESS_THERE}", index)

    def discard(self, name: str) -> None:
        self._run("DELETE FROM bestiary WHERE game = ? AND folded = ?", self._shelf, fold(name))

    def discard_book(self, book: str) -> None:
        self._run("DELETE FROM bestiary WHERE game = ? AND book = ?", self._shelf, book)


def _letters_of(name: str) -> dict[str, int]:
    """The first few letters of each search that finds this name, so that none reads every name."""
    found = {name[at : at + _LETTERS]: _INSIDE_A_WORD for at in range(len(name) - _LETTERS + 1)}
    for word in re.finditer(r"\w+", name):
        found |= {word[0][:length]: _AT_A_WORD for length in range(1, _LETTERS + 1)}
    return found | {name[:length]: _AT_THE_START for length in range(_LETTERS + 1)}


def _literal(word: str) -> str:
    return re.sub("[!%_]", r"!\g<0>", word)
