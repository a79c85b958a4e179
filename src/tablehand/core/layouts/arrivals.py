"""Characters as a file gives them, and what a game may offer for reading its own formats."""

from collections.abc import Callable
from typing import Any, Generic, Literal

from msgspec import Struct

from tablehand.core.language.line import Line
from tablehand.core.model.steps import P
from tablehand.core.refusal import Refusal

SHEET_LIMIT = 500
BOOK_LIMIT = 10_000
"""The most sheets in a file for the bestiary."""
NOT_FIELDS = ("count", "force")
"""Options of `add` that a file may not give."""


class Guess(Struct, frozen=True):
    """What a reader could not be sure of. The GM may decline one that has another course."""

    text: str
    otherwise: dict[str, str] = {}
    """The fields that hold if it is declined."""
    line: Line | None = None
    """The line of the outfit that rests on it."""

    @property
    def declinable(self) -> bool:
        return bool(self.otherwise or self.line)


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
    guesses: tuple[Guess, ...] = ()
    noted: tuple[str, ...] = ()
    """The names of what is kept on the sheet, but has no rule at the table."""
    source: Any = None
    """What the file has for this character: text, or parsed JSON."""
    kind: Literal["foreign", "own", "row"] = "foreign"
    """A whole sheet in one of the game's formats, a character file, or a roster's row."""


class Source(Struct, frozen=True):
    """One character's part of a file. Each is read alone, so that a bad one spoils no other."""

    read: Callable[[], Arrival]
    content: Any
    """Its text, or its parsed JSON."""
    place: str = ""


class Readers(Generic[P]):
    """A game's own file formats. A file's `content` is its text, or its parsed JSON."""

    marks: tuple[str, ...] = ()
    """The yes-or-no fields that a file may leave in doubt, which the preview lets the GM set."""
    implied: tuple[str, ...] = ()
    """The fields that a file leaves out only when they are empty or worked out."""
    in_play: tuple[str, ...] = ()
    """The fields that the table keeps count of, which another tool's file does not update."""

    def recognises(self, content: Any) -> bool:
        raise NotImplementedError

    def sources(self, play: P, content: Any) -> list[Source]:
        raise NotImplementedError

    def is_trait(self, play: P, column: str, cell: str) -> bool:
        """Whether a roster's cell is meant as the value of a trait, possible or not."""
        raise NotImplementedError

    def adapt(self, play: P, row: Arrival) -> Arrival:
        """A roster's row, with the game's usual ways of writing a value made into fields."""
        raise NotImplementedError


def too_much(most: int = SHEET_LIMIT) -> Refusal:
    return Refusal("too_large", f"Split the file: the limit is 5 MB and {most:,} sheets.")
