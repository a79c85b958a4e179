"""What a campaign keeps to be read: its handouts, people, lore and journal."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct

from tablehand.core.names import fold

Shelf = Literal["handout", "person", "lore", "journal", "meeting"]
"""A `meeting` is the name and face of an NPC who has left the table. It is kept apart from what the
GM has written of that `person`, which may be hidden.
"""


class Article(Struct, frozen=True, kw_only=True):
    shelf: Shelf
    title: str
    """In the journal, a game night's number."""
    text: str = ""
    """Markdown."""
    picture: str = ""
    """The id of one of the campaign's pictures."""
    hidden: bool = False
    night: int = 0
    """The game night on which the players learned of it, or 0."""
    showing: bool = False
    """It is on the phones and the display now."""
    times_shown: int = 0

    @property
    def key(self) -> str:
        return key_of(self.shelf, self.title)


class Lore(Struct, frozen=True, kw_only=True):
    """As a pack gives it."""

    text: str
    gm_only: bool = False


def key_of(shelf: Shelf, title: str) -> str:
    return f"{shelf}:{fold(title)}"


def lore_of(packs: Iterable[Mapping[str, Lore]]) -> dict[str, Article]:
    """By key. A later pack's lore takes the place of an earlier one's of the same title."""
    articles = (
        Article(shelf="lore", title=title, text=lore.text, hidden=lore.gm_only)
        for pack in packs
        for title, lore in pack.items()
    )
    return {article.key: article for article in articles}
