"""Characters as a file gives them, and what a game may offer for reading its own formats."""

from typing import Any, Generic

from msgspec import Struct

from tablehand.core.language.line import Line
from tablehand.core.model.steps import P
from tablehand.core.refusal import Refusal

SHEET_LIMIT = 500


class Arrival(Struct, frozen=True):
    name: str
    fields: dict[str, str]
    """The options of `add`."""
    outfit: tuple[Line, ...] = ()
    """The lines that follow `add`, each without its first word, the character's name."""
    notes: tuple[str, ...] = ()
    """What has no field."""
    warnings: tuple[str, ...] = ()
    place: str = ""
    """Where it stands in the file, such as `Row 3`, if its name is not enough to find it."""
    group: str | None = None
    """A member's name is its group's and then a number."""


class Readers(Generic[P]):
    """A game's own file formats. A `source` is a file's text, or its parsed JSON."""

    def recognises(self, source: Any) -> bool:
        raise NotImplementedError

    def read(self, play: P, source: Any) -> list[Arrival]:
        raise NotImplementedError

    def is_trait(self, play: P, column: str, cell: str) -> bool:
        """Whether a roster's cell is meant as the value of a trait, possible or not."""
        raise NotImplementedError

    def adapt(self, play: P, row: Arrival) -> Arrival:
        """A roster's row, with the game's usual ways of writing a value made into fields."""
        raise NotImplementedError


def too_much() -> Refusal:
    return Refusal("too_large", f"Split the file: the limit is 5 MB and {SHEET_LIMIT} sheets.")
