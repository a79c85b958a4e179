"""A sheet laid out for building, as data. A game's `chapters` are made of these.

Any field that its chapters leave out is laid out by its `About.section`.
"""

from typing import Any

from msgspec import Struct

from tablehand.core.language.line import Line

GEAR, ADVANCE, STATE, NOTES = "Gear", "Advance", "State", "Notes"
"""Every sheet ends with these chapters. A game's chapter of the same title comes first in it."""


class Bracket(Struct, frozen=True):
    """A few words that are typed in, and follow a name in brackets: `Weakness (Fire)`."""

    asks: str
    required: bool = False


class Option(Struct, frozen=True):
    value: str
    """As `set` reads it."""
    label: str
    detail: str = ""
    """What it does."""
    die: int = 0
    """The sides of a die to draw."""
    caution: str = ""
    """Why it may not suit: past a new hero's limit, or a requirement unmet."""
    group: str = ""
    """The heading that it is offered under."""
    forms: tuple["Option", ...] = ()
    """One of these is taken in its place, such as a Hindrance's Minor or Major."""
    bracket: Bracket | None = None
    """It is asked for only among the offers of `Picks`."""


class Steps(Struct, frozen=True):
    """A field that holds one of a few values, each a tap away."""

    key: str
    label: str
    options: tuple[Option, ...]
    chosen: str
    help: str = ""


class Picks(Struct, frozen=True):
    """A field that holds a list."""

    key: str
    noun: str
    """With its article: `an Edge`."""
    held: tuple[Option, ...]
    offers: tuple[Option, ...] = ()
    free: str = ""
    """What to say of entering one's own; empty if only the offers will do."""
    endings: tuple[Option, ...] = ()
    """The forms of one's own. Each value is added to what was typed."""
    label: str = ""
    """Needed only where its panel's title does not name it."""


class Holding(Struct, frozen=True):
    label: str
    detail: str
    edit: Line | None = None
    die: int = 0


class Holdings(Struct, frozen=True):
    """What a verb of its own puts on a sheet: weapons, powers. Each line names the holder first."""

    noun: str
    held: tuple[Holding, ...]
    add: Line
    ready: tuple[Option, ...] = ()
    """Those that `add` knows by name, and so needs no more of."""
    drop: str = "drop"
    """The verb's switch that takes one off the sheet."""
    free: bool = True
    """Whether `add` can make one that it does not know."""


class Offers(Struct, frozen=True):
    """Choices that each send a line of their own."""

    key: str
    """The field that they set, or any other name that is theirs alone."""
    button: str
    """Opens the list."""
    offers: tuple[Option, ...]
    lines: dict[str, Line]
    """By the value of each offer or form."""
    held: tuple[Option, ...] = ()


class Plain(Struct, frozen=True):
    """Fields drawn as they are declared."""

    keys: tuple[str, ...]


class Own(Struct, frozen=True):
    """Drawn by one of the game's own templates, which is given `data`."""

    template: str
    data: Any
    keys: tuple[str, ...] = ()
    """The fields that it takes care of."""


Piece = Steps | Picks | Holdings | Offers | Plain | Own


class Panel(Struct, frozen=True):
    title: str
    pieces: tuple[Piece, ...]
    help: str = ""
    folded: bool = False
    """Closed until tapped, so its `help` should say what it holds."""


class Chapter(Struct, frozen=True):
    title: str
    panels: tuple[Panel, ...]
