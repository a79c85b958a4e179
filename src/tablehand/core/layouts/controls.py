"""What a game puts on a screen, as data. The pages draw it; the game chooses it."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from tablehand.core.language.line import Line
from tablehand.core.model.facts import Audience, Tone


class Button(Struct, frozen=True):
    """One tap, which sends `line`. Its targets, modifiers, cost and odds come from the line."""

    label: str
    line: Line
    detail: str = ""
    """Small print: a rank, a damage roll, `Support for Mara`."""
    die: int = 0
    """The sides of a die to draw on it."""
    ask: bool = False
    """Open its roll card or its verb's form, filled in from `line`, instead of sending it."""
    alternative: "Button | None" = None
    """A smaller button beside it, for the less usual way."""
    likely: int = 0
    """How likely a move is wanted now. The likeliest few lead, and with 0 it never does."""
    kind: str = ""
    """A move that does not lead waits behind its kind's button: `Powers`."""
    chosen: bool = False
    """Of a stance: it is the one held now."""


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
    look: Literal["number", "pips", "coins", "bar", "die"] = "number"
    audience: Audience = Audience.NUMBERS
    """Who sees an NPC's. A hero's are open to the table."""
    unfix: Line | None = None
    """Given when the value was typed in place of one worked out: the line that undoes that."""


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
    card: str = ""
    initiative: str = ""
    """Shown in the turn order where there is no card. A second line is small print."""
    gm_buttons: tuple[Button, ...] = ()
    """One-tap commands on the GM's row, such as an award."""
    epithet: str = ""
    """A few words under the name, for whoever plays the character."""
    abilities: tuple[str, ...] = ()
    """What the GM should keep in mind while running them."""


class Controls(Struct, frozen=True):
    """What a character can do besides rolling a trait. Every other verb is in a menu of forms."""

    attacks: tuple[Button, ...] = ()
    actions: tuple[Button, ...] = ()
    stances: tuple[Section, ...] = ()
    """Lasting choices. Each is a command, so that every screen and every rule knows of it."""
    extras: tuple[Section, ...] = ()
    """One-tap commands that are no move, such as claiming an award."""
    scene: tuple[Button, ...] = ()
    """Their part in a scene that is under way."""

    @property
    def moves(self) -> tuple[Button, ...]:
        return (*self.scene, *self.attacks, *self.actions)


class Value(Struct, frozen=True):
    """One thing that a control can choose."""

    value: str
    label: str = ""
    detail: str = ""
    """Small print, in place of what trying it shows it to add or cost."""
    adds: bool = False
    """It joins what is chosen, although the control's other values replace that."""


class Control(Struct, frozen=True):
    """A choice at the top of a roll card. `key` is a word or an option of the card's verb."""

    key: str
    values: tuple[Value, ...] = ()
    """The likely ones. With none, all that the field suggests."""
    label: str = ""
    many: bool = False
    closed: bool = False
    """Nothing but `values` is offered. Otherwise the rest are in a list that drops down."""
    rarer: tuple[Value, ...] = ()
    """For the list that drops down, even if it is closed."""


class Card(Struct, frozen=True):
    """A game's own account of one command. The roll card offers every option that it leaves out."""

    title: str = ""
    icon: str = "dices"
    detail: str = ""
    """What it does: `Str+d8 · AP 2`."""
    action: str = ""
    """The word on its button, if not the verb's title."""
    controls: tuple[Control, ...] = ()
    omits: tuple[str, ...] = ()
    """The keys that have no bearing on this command, or that choosing the move has settled."""


def values(names: Iterable[str]) -> tuple[Value, ...]:
    return tuple(map(Value, names))


class Track(Struct, frozen=True):
    """A count on its way to a goal, drawn as boxes to fill."""

    value: int
    goal: int | None = None
    label: str = ""
    tone: Tone = "plain"


class Piece(Struct, frozen=True):
    """Someone on a course. `name` is whose portrait stands for them."""

    name: str
    label: str


class Space(Struct, frozen=True):
    """One playing card of a course, and who stands on it."""

    number: int
    card: str
    pieces: tuple[Piece, ...]


class Panel(Struct, frozen=True):
    """Something that the whole table is in the middle of: a counter, a challenge, a scene."""

    title: str
    detail: str = ""
    icon: str = "timer"
    tracks: tuple[Track, ...] = ()
    spaces: tuple[Space, ...] = ()
    """A course, rearmost first."""
    badges: tuple[Badge, ...] = ()
    gm_buttons: tuple[Button, ...] = ()
    cut_short: str = ""
    """Its name, if ending the rounds of something else would close it undecided."""


class Prompt(Struct, frozen=True):
    """Something that has fallen due, so that no one has to remember it."""

    text: str
    buttons: tuple[Button, ...]
    name: str | None = None
    """The character whose player also sees it."""
    can_wait: bool = False
    """It is due for most of an evening, so the GM may put it off."""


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


class Upgrade(Struct, frozen=True):
    """Newer rules that a campaign is offered."""

    title: str
    text: str
    line: Line
    gains: tuple[Passage, ...]
    """What would begin to count in rolls, under whose it is."""


class Grid(Struct, frozen=True):
    """A game's classic table of chances, each between 0 and 1."""

    title: str
    corner: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, tuple[float, ...]], ...]
