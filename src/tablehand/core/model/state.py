"""A campaign at one moment. Every part is frozen, so a state can be shared and compared."""

from collections.abc import Mapping
from typing import Annotated, Any, Generic, Self

from msgspec import Struct
from msgspec.structs import replace
from typing_extensions import TypeVar

from tablehand.core.language.fields import About
from tablehand.core.language.values import Number, Prose, Who, Whom
from tablehand.core.model.calls import Call
from tablehand.core.model.effects import Effect, Item
from tablehand.core.model.steps import Pending
from tablehand.core.model.story import Article, Lore
from tablehand.core.names import fold

FIGHT = "fight"

PLACE = "At the table"
"""The section of the fields that give a character's place in this campaign."""

_Value = TypeVar("_Value")
_Weapon = TypeVar("_Weapon")


class Conversion(Struct, frozen=True):
    """The fields of a sheet that a change of rules altered, as JSON text."""

    before: str
    after: str


class Character(Struct, frozen=True, kw_only=True):
    """What every game's character has. A dict in a field is replaced, never changed."""

    name: Who
    number: int = 0
    """Its place in the order added."""
    group: Who | None = None
    npc: Annotated[bool, About("Run by the GM.", "NPC", PLACE, gm=True)] = False
    hidden: Annotated[bool, About("Kept from the players.", "", PLACE, gm=True)] = False
    away: Annotated[bool, About("The player is absent tonight.", "", PLACE)] = False
    auto: Annotated[
        bool, About("Make any roll that is their only option.", "Roll for me", PLACE)
    ] = False
    gear: Annotated[tuple[str, ...], About("What they carry.", section="Belongings")] = ()
    money: Annotated[int, Number(0), About("In the setting's coin.", section="Belongings")] = 0
    notes: Annotated[str, Prose(), About("Seen by their player and the GM.", section="Notes")] = ""
    reminders: Annotated[
        str, Prose(), About("One a line. Name: text stands beside that entry.", section="Notes")
    ] = ""
    gm_notes: Annotated[
        str, Prose(), About("Seen by the GM alone.", "Private notes", "Notes", gm=True)
    ] = ""
    remembered: dict[str, str] = {}
    """Their last target, weapon and the like, for the pages to offer again."""
    effects: dict[str, Effect] = {}
    items: dict[str, Item] = {}
    portrait: str = ""
    """The id of one of the campaign's pictures."""
    conversions: tuple[Conversion, ...] = ()
    """Oldest first. Each is taken back when the rules have room again for what it altered."""


def reset(character: "C", *fields: str) -> "C":
    """With these fields as they are on a new sheet."""
    blank = type(character)(name=character.name)
    return replace(character, **{field: getattr(blank, field) for field in fields})


class Stash(Struct, Generic[_Weapon], frozen=True, kw_only=True):
    """What the party holds in common, in the fields in which a character would hold it."""

    gear: tuple[str, ...] = ()
    money: int = 0
    items: dict[str, Item] = {}
    weapons: dict[str, _Weapon] = {}


class Gain(Struct, frozen=True):
    """Some of the game's own resource, earned: Bennies, Karma or Edge."""

    name: Who
    amount: int
    reason: str
    rule: str = ""


class Counter(Struct, frozen=True, kw_only=True):
    """The GM's tally or countdown."""

    value: int = 0
    goal: int | None = None
    hidden: bool = False

    @property
    def reached(self) -> bool:
        return self.goal is not None and self.value >= self.goal


class Table(Struct, frozen=True, kw_only=True):
    round: int = 0
    """0 outside a fight."""
    order: Whom = ()
    turn: Who | None = None
    night: int = 1
    roster: Whom = ()
    """Those in the fight, in the order that they joined it."""
    rounds_for: str = FIGHT
    """What the rounds are counted for: a fight, or the game's name for another kind of scene."""
    stash: Stash[Any] = Stash()
    """A game that has weapons declares it again, with their type."""
    withheld: tuple[Gain, ...] = ()
    """Earned in secret, and not yet given."""
    counters: dict[str, Counter] = {}
    calls: tuple[Call, ...] = ()
    """The latest call for a roll, after any earlier ones that were unfinished when it was made."""
    calls_made: int = 0
    scene: str = ""
    """The scene of the story that a note last opened."""
    displaced: dict[str, dict[str, bool | int | str]] = {}
    """For each pack by its folded name, the switches that it set, as they were before it."""

    @property
    def fighting(self) -> bool:
        return bool(self.round) and self.rounds_for == FIGHT

    def in_fight(self, name: str) -> bool:
        """Someone who is on Hold, surprised or fallen is in it, and has no place in the order."""
        return name in self.roster or name in self.order

    def in_scene(self, character: Character) -> bool:
        """In the fight, or with no fight neither hidden nor away."""
        if self.round:
            return self.in_fight(character.name)
        return not (character.hidden or character.away)

    def after_fight(self) -> Self:
        return replace(self, round=0, order=(), turn=None, roster=(), rounds_for=FIGHT)

    def without(self, name: str) -> Self:
        """With no mention of a character who is leaving."""
        return replace(
            self,
            order=excluding(name, self.order),
            roster=excluding(name, self.roster),
            turn=None if self.turn == name else self.turn,
            withheld=tuple(gain for gain in self.withheld if gain.name != name),
            calls=tuple(call.without(name) for call in self.calls),
        )


class OrderedTable(Table, frozen=True, kw_only=True):
    """For a game whose turns go straight down the order, with no holding or interrupting."""

    turns_begun: int = 0

    def after_fight(self) -> Self:
        return replace(super().after_fight(), turns_begun=0)

    def without(self, name: str) -> Self:
        had_turn = name in self.order[: self.turns_begun]
        return replace(super().without(name), turns_begun=self.turns_begun - had_turn)


def excluding(name: str, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(other for other in names if other != name)


def omitting(key: str, entries: Mapping[str, _Value]) -> dict[str, _Value]:
    return {other: value for other, value in entries.items() if other != key}


class Settings(Struct, frozen=True, kw_only=True):
    """How this GM runs the table, as opposed to the rules of the game."""

    auto_npcs: Annotated[
        bool, About("Answer NPCs' questions on their defaults.", "Answer for NPCs")
    ] = False
    open_numbers: Annotated[
        bool, About("Players see NPCs' numbers and the odds that read them.", "Numbers open")
    ] = False
    show_odds: Annotated[bool, About("Show the chance on every button.", "Odds on buttons")] = True
    real_cards: Annotated[
        bool, About("You key in each deal, and a player the card that they redraw.", "Real cards")
    ] = False
    typed_dice: Annotated[
        bool, About("Players may roll their own dice, and key in what fell.", "Players' real dice")
    ] = True


class Pack(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """House rules and content as data. Each game adds the tables that it understands."""

    format: int
    game: str
    name: str
    description: str = ""
    switches: dict[str, bool | int | str] = {}
    lore: dict[str, Lore] = {}

    @staticmethod
    def spelling(name: str) -> str:
        """The form in which an entry's name equals that of the entry which it replaces."""
        return fold(name)


class Marks(Struct, frozen=True, gc=False):
    """What the odds need to know of an action and the state does not keep. It is never stored."""

    success: bool | None = None
    """Of the roll that stood; None until one has."""
    winner: str | None = None
    """Of an opposed roll, once it is decided."""


C = TypeVar("C", bound=Character, default=Character)
T = TypeVar("T", bound=Table, default=Table)
R = TypeVar("R", bound=Struct, default=Struct)


class State(Struct, Generic[C, T, R], frozen=True):
    """Generic in a game's character, table and switches."""

    characters: dict[str, C]
    table: T
    rules: R
    packs: tuple[Pack, ...] = ()
    settings: Settings = Settings()
    pending: tuple[Pending, ...] = ()
    story: dict[str, Article] = {}
