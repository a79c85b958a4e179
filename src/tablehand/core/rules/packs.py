"""What every game's checking of a pack needs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from tablehand.core.names import find, fold, new_name
from tablehand.core.refusal import Refusal

_Entry = TypeVar("_Entry")


@contextmanager
def within(table: str) -> Iterator[None]:
    """A refusal raised inside names this table of the pack's file."""
    try:
        yield
    except Refusal as refusal:
        raise refusal.at(f"In [{table}]") from None


def listable_name(typed: str) -> str:
    """A name that a line's comma-separated lists can spell."""
    name = new_name(typed)
    if "," in name:
        raise Refusal("bad_value", f'"{name}" cannot stand in a list. Leave out the comma.')
    return name


def lay_over(
    known: dict[str, _Entry], name: str, entry: _Entry, spelling: Callable[[str], str] = fold
) -> None:
    """An entry takes the place of an earlier one of its name, and keeps that one's spelling."""
    known[find(name, known, spelling) or name] = entry
