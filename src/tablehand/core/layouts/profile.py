"""A whole character on one page to read, and what they can trade, as data."""

from typing import Literal

from msgspec import Struct

from tablehand.core.language.line import Line


class Figure(Struct, frozen=True):
    label: str
    value: str
    note: str = ""
    die: int = 0
    """The sides of a die to draw in place of the value."""
    bonus: int = 0
    """Added to that die."""
    unfix: Line | None = None
    """For a number that was typed in: the line that has it worked out again."""


class Figures(Struct, frozen=True):
    title: str
    figures: tuple[Figure, ...]
    chapter: str
    """Where the builder changes them."""
    look: Literal["tiles", "pairs", "rows"] = "tiles"


class Entry(Struct, frozen=True):
    name: str
    text: str = ""
    """What it does, in a player's words."""
    tag: str = ""
    """A word or two beside the name: a degree, a cost."""


class Entries(Struct, frozen=True):
    title: str
    entries: tuple[Entry, ...]
    chapter: str
    belongings: bool = False
    """They can be handed over. Any others take a reminder."""


class Profile(Struct, frozen=True):
    """The page adds conditions, items, money and notes, and leaves out an empty part."""

    subtitle: str
    parts: tuple[Figures | Entries, ...]


class Ware(Struct, frozen=True):
    name: str
    detail: str
    price: str
    line: Line


class Shelf(Struct, frozen=True):
    title: str
    help: str
    wares: tuple[Ware, ...]
    unlisted: Line
    """Trades something that is not on the shelf, once its form is filled in."""
