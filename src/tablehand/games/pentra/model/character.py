"""Characters and the table, as they are stored."""

from typing import Annotated, Literal, Self, get_args

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.values import Number, Who, Whom
from tablehand.core.model import state as core
from tablehand.core.model.facts import Modifier
from tablehand.core.rules.effects import from_effects, from_worn
from tablehand.games.pentra.model.dice import Rollable, Size

Band = Literal["melee", "very_close", "close", "far", "very_far"]
WoundStep = Literal["odd", "even", "every"]
Location = Literal["torso", "arms", "legs", "head"]
Stature = Literal["tiny", "small", "medium", "large", "huge", "massive"]
State = Literal["up", "dying", "stable", "dead"]
Condition = Literal[
    "burning",
    "disarmed",
    "diseased",
    "head_wound",
    "leg_wound",
    "poisoned",
    "prone",
    "restrained",
    "running",
    "shaken",
]

BANDS: tuple[Band, ...] = get_args(Band)
LOCATIONS: tuple[Location, ...] = get_args(Location)
STATURES: tuple[Stature, ...] = get_args(Stature)
CONDITIONS: tuple[Condition, ...] = get_args(Condition)

Count = Annotated[int, Number(0)]


def in_words(key: str) -> str:
    return key.replace("_", " ").capitalize()


def _trait(help: str, label: str = "") -> About:
    return About(help, label, "Traits")


def _condition(help: str, label: str = "") -> About:
    return About(help, label, "Condition")


def _adjusted(help: str, label: str = "", section: str = "Traits") -> About:
    """A field whose box on a page sends `adjust`, not `set`."""
    return About(help, label, section, verb="adjust")


class Weapon(Struct, frozen=True, kw_only=True):
    wounds: int = 1
    step: WoundStep = "odd"
    range: Band = "melee"
    skill: str
    heavy: bool = False
    hands: int = 1
    burning: bool = False


class Character(core.Character, frozen=True, kw_only=True):
    ranks: dict[str, int] = {}
    """The ranks of attributes, resistances and skills. A rank of 0 is left out."""
    origin: str | None = None
    hindrances: tuple[str, ...] = ()
    talents: tuple[str, ...] = ()
    weapons: dict[str, Weapon] = {}
    kits: dict[str, Size] = {}
    covers: tuple[Location, ...] = ("torso",)

    spare_armor: dict[str, Size] = {}
    """The Armor Die of each suit in their gear that they are not wearing."""
    unshifted: dict[str, int] = {}
    """How much of a talent or hindrance a field's limit kept from applying, by field."""

    health: Annotated[Count, _adjusted("Lowering it wounds, and raising it heals.")] = 12
    max_health: Annotated[Count, _adjusted("Healing stops here.", "Full Health")] = 12
    edge: Annotated[Count, _trait("Two buy Advantage; one supports an ally.")] = 2
    start_edge: Annotated[Count, _trait("Edge at the start of a game night.", "Starting Edge")] = 2
    evasion: Annotated[Count, _trait("What an attack must reach, before bulk.")] = 9
    size: Annotated[Stature, _trait("A larger target is easier to hit.")] = "medium"
    death: Annotated[Size, _trait("Checked after dying. Empty is death.", "Death Die")] = "d12"
    max_death: Annotated[Size, _trait("A clinic mends it to this.", "Full Death Die")] = "d12"
    durability: Annotated[Size, _trait("The die of new armor and kits.", "Durability Die")] = "d8"
    initiative: Annotated[Rollable, _trait("Rolled for the turn order.", "Initiative Die")] = "d6"
    resource: Annotated[Size, _trait("Checked on every purchase.", "Resource Die")] = "d6"
    drain: Annotated[Size, _trait("Checked after every cast.", "Drain Die")] = "d8"
    max_drain: Annotated[Size, _trait("A rest refills it to this.", "Full Drain Die")] = "d8"
    karma: Annotated[Count, _trait("Left to spend on advances.")] = 0
    karma_earned: Annotated[Count, _trait("All that was ever awarded.", "Karma earned")] = 0
    scars: Annotated[Count, _trait("Each has cost an attribute rank.")] = 0

    armor: Annotated[Count, _adjusted("Wounds stopped from each hit.", section="Armor")] = 0
    bulk: Annotated[Count, About("Evasion that the armor costs.", section="Armor")] = 0
    armor_die: Annotated[Size, About("Checked when it is hit.", "Armor Die", "Armor")] = "d8"

    state: Annotated[State, _condition("Only those who are up can act.")] = "up"
    down: Annotated[Count, _condition("The Death Die's range.", "Turns dying")] = 0
    burning: Annotated[bool, _condition("A wound as each turn of theirs ends.")] = False
    disarmed: Annotated[bool, _condition("A reminder: it changes no number.")] = False
    diseased: Annotated[bool, _condition("−2 on checks; Fortitude after each rest.")] = False
    head_wound: Annotated[bool, _condition("−2 on checks until at full Health.")] = False
    leg_wound: Annotated[bool, _condition("A reminder, until at full Health.")] = False
    poisoned: Annotated[bool, _condition("Fortitude or a wound as each turn ends.")] = False
    prone: Annotated[bool, _condition("A reminder: it changes no number.")] = False
    restrained: Annotated[bool, _condition("Half Evasion; −2 with two-handed weapons.")] = False
    running: Annotated[bool, _condition("−2 on checks until their turn ends.")] = False
    shaken: Annotated[bool, _condition("−2 on checks until their next turn ends.")] = False
    rallying: bool = False
    """Whether a turn of theirs has begun since they were last shaken."""

    @property
    def up(self) -> bool:
        return self.state == "up"

    @property
    def dead(self) -> bool:
        return self.state == "dead"

    @property
    def evading(self) -> tuple[Modifier, ...]:
        """What effects and worn items add to Evasion."""
        return *from_effects(self, "evasion"), *from_worn(self, "evasion")

    @property
    def evasion_now(self) -> int:
        """With effects and worn items, but before bulk."""
        return max(0, self.evasion + sum(change.amount for change in self.evading))

    @property
    def conditions(self) -> list[Condition]:
        return [condition for condition in CONDITIONS if getattr(self, condition)]

    @property
    def karma_spent(self) -> int:
        return max(0, self.karma_earned - self.karma)

    def rank(self, trait: str) -> int:
        return self.ranks.get(trait, 0)

    def ranks_with(self, changes: dict[str, int]) -> dict[str, int]:
        return {trait: rank for trait, rank in (self.ranks | changes).items() if rank}


DEAD = {"state": "dead", "health": 0, "down": 0} | dict.fromkeys(CONDITIONS, False)
"""The fields of anyone who has died."""


class Initiative(Struct, frozen=True):
    roll: int
    die: Size
    """The initiative die for the next round."""

    @property
    def actions(self) -> int:
        return 2 if self.roll >= 7 else 1


class Table(core.OrderedTable, frozen=True, kw_only=True):
    stash: core.Stash[Weapon] = core.Stash()
    stashed_armor: dict[str, Size] = {}
    """The Armor Die of each suit in the stash."""
    stashed_kits: dict[str, tuple[Size, ...]] = {}
    """The dice of the kits that the stash's gear lists, by their name."""
    initiative: dict[Who, Initiative] = {}
    ahead: dict[Who, Initiative] = {}
    """Initiative that players have already rolled for a round that has yet to open."""
    played: int = 0
    """The last game night on which a hero made a check."""
    awarded: int = 0
    """The last game night on which a hero was given Karma."""
    fired: Whom = ()
    """Those who have used a ranged weapon since the last fight began, and not checked Ammo."""

    def after_fight(self) -> Self:
        return replace(super().after_fight(), initiative={}, ahead={})

    def without(self, name: str) -> Self:
        return replace(
            super().without(name),
            initiative={other: roll for other, roll in self.initiative.items() if other != name},
            ahead={other: roll for other, roll in self.ahead.items() if other != name},
            fired=core.excluding(name, self.fired),
        )


class Marks(core.Marks, frozen=True):
    earned_edge: bool = False
    taken: int | None = None
    """The wounds that an attack got past armor."""
    die_before: Size | None = None
    die_after: Size | None = None
    """A usage die, on either side of its check."""
