"""The GM's saved NPCs and encounters, shared by every campaign of a game."""

from tablehand.core.names import fold
from tablehand.store.store import Store


class PrepStore:
    def __init__(self, store: Store, game: str) -> None:
        self._run = store.database.run
        self._game = game

    def all(self) -> list[str]:
        rows = self._run("SELECT body FROM prep WHERE game = ? ORDER BY folded", self._game)
        return [body for (body,) in rows]

    def keep(self, name: str, body: bytes) -> None:
        self._run(
            "INSERT INTO prep VALUES (?, ?, ?) "
            "ON CONFLICT (game, folded) DO UPDATE SET body = excluded.body",
            *(self._game, fold(name), body.decode()),
        )

    def discard(self, name: str) -> None:
        self._run("DELETE FROM prep WHERE game = ? AND folded = ?", self._game, fold(name))
