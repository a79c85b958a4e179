"""What a game puts on a screen, as data. The pages draw it; the game chooses it."""

from typing import Literal

from msgspec import Struct

from tablehand.core.language.line import Line
from tablehand.core.model.facts import Audience, Tone


class Button(Struct, frozen=True):
    """One tap, which sends `line`. The pages add its odds and any toggles that its verb takes."""

    label: str
    line: Line
    detail: str = ""
    """Small print: a rank, a damage roll, `Support for Mara`."""
    die: int = 0
    """The sides of a die to draw on it."""
    ask: bool = False
    """Open the verb's form, filled in from `line`, instead of sending it."""
    alternative: "Button | None" = None
    """A smaller button beside it, for the less usual way."""


class Section(Struct, frozen=True):
    title: str
    buttons: tuple[Button, ...]
    folded: bool = False


class Meter(Struct, frozen=True):
    """A value that changes in a fight, which whoever may edit the sheet can overrule in place."""

    label: str
    value: int | str
    key: str = ""
    """The field that `set` changes; empty if it is worked out from others."""
    most: int | None = None
    look: Literal["number", "pips", "bar", "die"] = "number"
    audience: Audience = Audience.NUMBERS
    """Who sees an NPC's. A hero's are open to the table."""


class Badge(Struct, frozen=True):
    """A condition."""

    label: str
    tone: Tone = "bad"
    clear: Line | None = None
    audience: Audience = Audience.TABLE


class Status(Struct, frozen=True):
    """A character's row."""

    meters: tuple[Meter, ...]
    badges: tuple[Badge, ...] = ()
    fallen: bool = False
    card: str = ""
    initiative: str = ""
    """Shown in the turn order where there is no card. A second line is small print."""
    gm_buttons: tuple[Button, ...] = ()
    """One-tap commands on the GM's row, such as an award."""


class Controls(Struct, frozen=True):
    """What a character can do besides rolling a trait. Every other verb is in a menu of forms."""

    attacks: tuple[Button, ...] = ()
    actions: tuple[Button, ...] = ()
    choices: tuple["Choices", ...] = ()


class Choices(Struct, frozen=True):
    """A row of buttons on the attack, one of which is always chosen: range bands, a style."""

    label: str
    key: str
    values: tuple[tuple[str, str], ...]
    """Each value of the option `key`, with its label."""
    chosen: str = ""


class Prompt(Struct, frozen=True):
    """Something that has fallen due, so that no one has to remember it."""

    text: str
    buttons: tuple[Button, ...]
    name: str | None = None
    """The character whose player also sees it."""


class Budget(Struct, frozen=True):
    """Points counted as a character is built."""

    label: str
    spent: int
    allowed: int
    help: str = ""


class Problem(Struct, frozen=True):
    code: str
    message: str


class Passage(Struct, frozen=True):
    """A titled piece of reading: a rule in plain words, lore, or part of a printed sheet."""

    title: str
    lines: tuple[str, ...]
    audience: Audience = Audience.TABLE


class Grid(Struct, frozen=True):
    """A game's classic table of chances, each between 0 and 1."""

    title: str
    corner: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, tuple[float, ...]], ...]
