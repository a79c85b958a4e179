"""The GM's saved NPCs and encounters, shared by every campaign of a game.

A campaign with a GM link of its own shares none, and files its own under its id.
"""

from tablehand.core.names import fold
from tablehand.store.gm_links import GmLinks
from tablehand.store.store import Store


def shelf_of(store: Store, game: str, campaign: str) -> str:
    return campaign if campaign in GmLinks(store).own_tokens() else game


class PrepStore:
    def __init__(self, store: Store, game: str, campaign: str) -> None:
        self._run = store.database.run
        self._shelf = shelf_of(store, game, campaign)

    def all(self) -> list[str]:
        rows = self._run("SELECT body FROM prep WHERE game = ? ORDER BY folded", self._shelf)
        return [body for (body,) in rows]

    def keep(self, name: str, body: bytes) -> None:
        self._run(
            "INSERT INTO prep VALUES (?, ?, ?) "
            "ON CONFLICT (game, folded) DO UPDATE SET body = excluded.body",
            *(self._shelf, fold(name), body.decode()),
        )

    def discard(self, name: str) -> None:
        self._run("DELETE FROM prep WHERE game = ? AND folded = ?", self._shelf, fold(name))
