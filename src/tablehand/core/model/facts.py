"""What happened, as the feed tells it, and who may be told."""

from enum import IntEnum
from typing import Any, Generic, Literal

from msgspec import Struct

from tablehand.core.model.records import Record
from tablehand.core.model.steps import P
from tablehand.core.names import signed

Tone = Literal["plain", "good", "bad"]
Beat = Literal["opening", "closing", "note", "event", "loot", "advance"]
"""A fact's part in the night's story.

An `opening` is the title of a scene, which lasts until a `closing` says how it came out. A `note`
is someone's own Markdown, and an `event` is anything else worth a line. Fights, falls and deaths
need no fact, since the recap reads them from the state.
"""


class Audience(IntEnum):
    """Each level includes those before it."""

    TABLE = 0
    NUMBERS = 1
    """An NPC's numbers: the GM, and players only when the GM plays with numbers open."""
    GM = 2


class Modifier(Struct, frozen=True, array_like=True):
    amount: int
    reason: str

    def __str__(self) -> str:
        return f"{signed(self.amount)} {self.reason}"


def modifiers_of(*pairs: tuple[int | None, str]) -> tuple[Modifier, ...]:
    """Of amounts with their reasons, those that add or take something."""
    return tuple(Modifier(amount, reason) for amount, reason in pairs if amount)


class Face(Struct, frozen=True, omit_defaults=True):
    sides: int
    value: int
    label: str = ""
    kept: bool = True


class Working(Struct, frozen=True, omit_defaults=True):
    """A roll as one audience sees it."""

    text: str
    """Every die, modifier and target, as a person would say them."""
    keys: dict[str, Any]
    """The reply's `roll`, which has at least `total` and `success`."""
    dice: tuple[Face, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    target: str = ""
    """What the total is held against: `Parry 6`."""
    real: bool = False
    """Its dice were typed, not rolled by the table."""


class Roll(Record, Generic[P], frozen=True):
    """A game's own account of one roll. It is worded only when someone is listening."""

    actor: str

    def others(self) -> tuple[str, ...]:
        """Who else its words name."""
        return ()

    def reads(self) -> tuple[str, ...]:
        """Whose numbers, besides the actor's, its working shows."""
        return self.others()

    def outcome(self, play: P) -> tuple[str, Tone]:
        """What anyone watching can tell. It holds no number of an NPC's."""
        raise NotImplementedError

    def working(self, play: P, *, veiled: bool) -> Working:
        """When `veiled`, nothing in it may depend on the numbers of those it `reads`."""
        raise NotImplementedError


class Tally(Struct, frozen=True, array_like=True):
    """A line of the ledger: a resource gained or spent."""

    name: str
    resource: str
    amount: int
    reason: str
    reset: bool = False
    """The count was put to a value, so this was neither earned nor spent."""


class Fact(Struct, frozen=True, omit_defaults=True):
    text: str
    audience: Audience = Audience.GM
    tone: Tone = "plain"
    rule: str = ""
    """The rule or house rule behind something automatic."""
    working: Working | None = None
    working_audience: Audience = Audience.GM
    veiled: Working | None = None
    """The working for those who may see the fact but not all of `working`."""
    card: str = ""
    holder: str = ""
    """Whose the card is, as the text names them."""
    tally: Tally | None = None
    heading: bool = False
    """It opens a fight, a round or a game night."""
    routine: bool = False
    """It says whose turn it is, which a page shows elsewhere than in its feed."""
    story: Beat | None = None
    about: tuple[str, ...] = ()
    """The characters whom it mentions."""
    settles: int = 0
    """If it comes of closing an earlier act's question on its default, that act's id."""

    @property
    def grounds(self) -> str:
        """The reason for a gain, and the rule behind anything automatic."""
        gained = self.tally.reason if self.tally and self.tally.amount > 0 else ""
        if self.rule and gained.lower() not in self.rule.lower():
            return f"{gained} ({self.rule})"
        return self.rule or gained

    def seen_by(self, clearance: Audience) -> "Fact | None":
        if self.audience > clearance:
            return None
        working = self.working if self.working_audience <= clearance else self.veiled
        return Fact(
            self.text,
            tone=self.tone,
            rule=self.rule,
            working=working,
            card=self.card,
            holder=self.holder,
            tally=self.tally,
            heading=self.heading,
            routine=self.routine,
            story=self.story,
            about=self.about,
            settles=self.settles,
            audience=self.audience if clearance is Audience.GM else Audience.TABLE,
        )

    def __str__(self) -> str:
        working = self.working.text if self.working else ""
        aside = "; ".join(filter(None, (working, self.rule)))
        return f"{self.text} ({aside})" if aside else self.text
