"""What a game puts on paper, as data. The renderers draw it; the game chooses it."""

from typing import Literal

from msgspec import Struct

from tablehand.core.model.effects import stack_of
from tablehand.core.model.state import Character

Ink = Literal["red", "blue", "green"]


class Box(Struct, frozen=True):
    label: str
    value: str = ""
    note: str = ""
    die: int = 0
    """The sides of a die to draw instead of a frame."""


class Boxes(Struct, frozen=True, tag="boxes"):
    """A row of large values."""

    title: str
    boxes: tuple[Box, ...]


class Rows(Struct, frozen=True, tag="rows"):
    """A table whose first column takes the spare width."""

    title: str
    rows: tuple[tuple[str, ...], ...]
    columns: tuple[str, ...] = ("", "")
    spare: int = 0
    """Empty rows, for a pencil."""


class Track(Struct, frozen=True):
    label: str
    marks: tuple[str, ...]
    """What is written in each circle."""
    filled: tuple[int, ...] = ()
    """The places of those that are marked."""


class Tracks(Struct, frozen=True, tag="tracks"):
    title: str
    tracks: tuple[Track, ...]


class Writing(Struct, frozen=True, tag="writing"):
    title: str
    lines: tuple[str, ...]
    spare: int = 0
    """Ruled lines, for a pencil."""
    leads: tuple[str, ...] = ()
    """If there are any, one stands in bold before each line."""


Block = Boxes | Rows | Tracks | Writing
Band = tuple[tuple[Block, ...], ...]
"""Equal columns across the page, each a stack of blocks."""


class Sheet(Struct, frozen=True):
    name: str
    """Empty on a blank sheet."""
    subtitle: str
    bands: tuple[Band, ...]


def track(label: str, marked: int, most: int) -> Track:
    return Track(label, ("",) * most, tuple(range(marked)))


def run_in(title: str, *items: str) -> tuple[Block, ...]:
    """A list as one paragraph, or nothing if it is empty."""
    return (Writing(title, (", ".join(items),)),) if items else ()


def carried(character: Character) -> tuple[str, ...]:
    """Their items, each with its count and numbers, and then their plain gear."""
    items = []
    for name, item in character.items.items():
        stack = stack_of(name, item.n)
        items.append(f"{stack} ({item.remarks()})" if item.remarks() else stack)
    return (*items, *character.gear)


def shared_out(tables: list[Rows], columns: int) -> Band:
    """Each table in turn goes under whichever column is shortest, the longest first."""
    stacks: list[list[Rows]] = [[] for _ in range(columns)]
    for table in sorted(tables, key=lambda table: -len(table.rows)):
        min(stacks, key=lambda stack: sum(len(one.rows) + 2 for one in stack)).append(table)
    ordered = (sorted(stack, key=tables.index) for stack in stacks if stack)
    return tuple(map(tuple, sorted(ordered, key=lambda stack: tables.index(stack[0]))))


def listing(title: str, items: tuple[str, ...], room: int) -> Writing:
    """An item a line with ruled lines below, or one paragraph if they need more than `room`."""
    if len(items) < room:
        return Writing(title, items, room - len(items))
    return Writing(title, (", ".join(items),), 1)
