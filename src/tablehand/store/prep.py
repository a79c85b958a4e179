"""The GM's saved NPCs and encounters, shared by every campaign of a game.

A campaign with a GM link of its own shares none, and files its own under its id. So does any
campaign with the scenes of its adventure, which name its characters.
"""

from tablehand.core.names import fold
from tablehand.store.gm_links import GmLinks
from tablehand.store.store import Store


def shelf_of(store: Store, game: str, campaign: str) -> str:
    return campaign if campaign in GmLinks(store).own_tokens() else game


class PrepStore:
    def __init__(self, store: Store, game: str, campaign: str) -> None:
        self._run = store.database.run
        self._campaign = campaign
        self._shelf = shelf_of(store, game, campaign)

    def all(self) -> list[str]:
        """One of the campaign's own hides a shared one of the same name."""
        bodies = self._on(self._shelf) | self._on(self._campaign)
        return [body for _, body in sorted(bodies.items())]

    def own(self) -> list[str]:
        return list(self._on(self._campaign).values())

    def keep(self, name: str, body: bytes, *, own: bool = False) -> None:
        self._run(
            "INSERT INTO prep VALUES (?, ?, ?) "
            "ON CONFLICT (game, folded) DO UPDATE SET body = excluded.body",
            self._campaign if own else self._shelf,
            fold(name),
            body.decode(),
        )

    def discard(self, name: str) -> None:
        shelf = self._campaign if fold(name) in self._on(self._campaign) else self._shelf
        self._run("DELETE FROM prep WHERE game = ? AND folded = ?", shelf, fold(name))

    def _on(self, shelf: str) -> dict[str, str]:
        rows = self._run("SELECT folded, body FROM prep WHERE game = ?", shelf)
        return dict(rows)
