"""The GM's bestiary: imported creatures that wait in Prep, and are on no table."""

from collections.abc import Iterable

from msgspec import Struct, json
from msgspec.structs import replace

from tablehand.core.game import AnyGame
from tablehand.core.names import NAME_LIMIT, fold, spare_names
from tablehand.core.refusal import Refusal
from tablehand.store import Store
from tablehand.store.bestiary import BestiaryStore
from tablehand.table.prep.encounters import Foe

_MOST_WORDS = 8


class Creature(Struct, frozen=True):
    foe: Foe
    card: tuple[str, ...]
    """The sheet in a few lines, of which the first says what kind of character it is."""


class Bestiary:
    def __init__(self, store: Store, game: AnyGame, campaign: str) -> None:
        self._saved = BestiaryStore(store, game.name, campaign)
        self.books = self._saved.books
        self.discard = self._saved.discard
        self.discard_book = self._saved.discard_book

    def search(self, text: str, most: int) -> list[Creature]:
        words = "".join(filter(str.isprintable, text[:NAME_LIMIT])).split()[:_MOST_WORDS]
        return [json.decode(body, type=Creature) for body in self._saved.matching(words, most)]

    def named(self, name: str) -> Creature:
        body = self._saved.one(name) if name.isprintable() else None
        if body is None:
            raise Refusal("unknown_name", "That creature is not in the bestiary. Search again.")
        return json.decode(body, type=Creature)

    def fit(self, creatures: Iterable[Creature]) -> list[Creature]:
        """The creatures as they would be kept.

        Prep has no undo, so none replaces another: it is numbered, unless it is the same.
        """
        kept = {name: body.encode() for name, body in self._saved.all().items()}
        fitted = {}
        for creature in creatures:
            for name in spare_names(creature.foe.name):
                named = replace(creature, foe=replace(creature.foe, name=name))
                body = json.encode(named)
                if kept.setdefault(fold(name), body) == body:
                    fitted[name] = named
                    break
        return list(fitted.values())

    def add(self, book: str, creatures: Iterable[Creature]) -> list[Creature]:
        """Keep them all, or none. `book` names the file, so that it can be discarded as one."""
        fitted = self.fit(creatures)
        self._saved.add(book, ((one.foe.name, json.encode(one)) for one in fitted))
        return fitted
