"""Characters, as they are stored."""

from typing import Annotated, Literal

from msgspec import Struct

from tablehand.core import play
from tablehand.core.language.fields import About
from tablehand.core.language.values import Items, Mention, Number, Text, Who, Whom
from tablehand.core.model import state
from tablehand.core.model.effects import Effect
from tablehand.core.model.state import PLACE
from tablehand.core.names import fold
from tablehand.games.savage.model.defined.content import Content
from tablehand.games.savage.model.defined.powers import Power
from tablehand.games.savage.model.stated import Stated, StatedDie
from tablehand.games.savage.model.switches import Rules
from tablehand.games.savage.model.table import Marks, Table
from tablehand.games.savage.model.weapon import Weapon

Lasts = Literal["permanent", "healed", "day"]
Held = Literal["entangled", "bound"]

OVER = 0
THIS_TURN = 1
NEXT_TURN = 2
"""When a condition ends, counted in the character's own turns."""
MOST_FATIGUE = 2
UNARMED = "unarmed"

_FIGHTING = "Fighting"
_EDGES = "Edges and Hindrances"
_NOW = "Condition"
_POOLS = "Bennies and powers"
_CAREER = "Career"
_VEHICLE = "Vehicle"
VEHICLE_FIELDS = ("vehicle", "handling", "speed", "skill")


def _edges(play: "Play", character: object) -> list[str]:
    return [*play.content.edges, *play.content.abilities]


def _hindrances(play: "Play", character: object) -> list[str]:
    return list(play.content.hindrances)


class Ancestry(Text, frozen=True):
    """A name, which `none` or nothing at all clears."""

    def read(self, text: str, key: str) -> str:
        return "" if fold(text.strip()) in ("", "none") else super().read(text, key)


def _ancestries(play: "Play", character: object) -> list[str]:
    return play.content.ancestry_names


class Burst(Struct, frozen=True):
    """A burrower has come up under a foe who did not notice."""

    under: Mention
    raised: bool


class Active(Struct, frozen=True):
    """A lasting power, as its caster keeps it."""

    power: str
    target: Who | None
    until: int
    rounds: int
    trait: str = ""
    steps: int = 0
    minutes: int = 0
    ends: int = 0
    """The `clock` at which one timed in minutes ends. Its `until` means nothing."""
    gives: dict[str, Effect] = {}
    """The effects that its target has from it."""
    maintained: bool = False
    rigged: bool = False
    """It cannot be maintained."""


class Injury(Struct, frozen=True):
    name: str
    lasts: Lasts
    since: int = 0


class Lead(Struct, frozen=True):
    """A character's last `roll`, which others may follow."""

    trait: str
    total: int
    tn: int
    success: bool
    crit: bool
    followers: dict[Who, int] = {}


class Character(state.Character, frozen=True, kw_only=True):
    traits: dict[str, int] = {}
    """Each die, as its steps above a d4."""
    wild: Annotated[
        bool, About("Rolls a Wild Die and takes Wounds.", "Wild Card", PLACE, gm=True)
    ] = True
    side: Annotated[str, About("Allies share a side.", section=PLACE, gm=True)] = "players"
    ancestry: Annotated[
        str, Ancestry(_ancestries), About("With none, they count as Human.", section=_EDGES)
    ] = ""
    edges: Annotated[
        tuple[str, ...], Items(_edges), About("Edges and special abilities.", section=_EDGES)
    ] = ()
    hindrances: Annotated[
        tuple[str, ...], Items(_hindrances), About("A Major one is Name:major.", section=_EDGES)
    ] = ()
    expertise: Annotated[
        tuple[str, ...], About("A topic for each step of Knowledge.", section=_EDGES)
    ] = ()
    terrains: Annotated[
        tuple[str, ...], About("A terrain for each step of Survival.", section=_EDGES)
    ] = ()
    armor: Annotated[int, Number(0, 999), About("Added to Toughness.", section=_FIGHTING)] = 0
    size: Annotated[int, Number(-9, 99), About("0 for a person.", section=_FIGHTING)] = 0
    parry: Annotated[int | None, Stated(), About("A number, or auto.", section=_FIGHTING)] = None
    toughness: Annotated[
        int | None, Stated(), About("A number that includes armor, or auto.", section=_FIGHTING)
    ] = None
    max_wounds: Annotated[
        int | None, Stated(most=99), About("A number, or auto.", "Most Wounds", _FIGHTING)
    ] = None
    pace: Annotated[int | None, Stated(), About("A number, or auto.", section=_FIGHTING)] = None
    running: Annotated[
        str | None, StatedDie(), About("A die, or auto.", "Running die", _FIGHTING)
    ] = None
    bennies: Annotated[int, Number(0), About("Left to spend.", section=_POOLS)] = 0
    base_bennies: Annotated[
        int | None, Stated(), About("What a reset gives, or auto.", "Starting Bennies", _POOLS)
    ] = None
    conviction: Annotated[
        int, Number(0, 99), About("Kept between sessions (a setting rule).", section=_POOLS)
    ] = 0
    pp: Annotated[int, Number(0), About("Left to spend.", "Power Points", _POOLS)] = 0
    max_pp: Annotated[
        int,
        Number(0),
        About("When full. With 0, what their Edges give.", "Most Power Points", _POOLS),
    ] = 0
    advances: Annotated[int, Number(0, 999), About("Four make a rank.", section=_CAREER)] = 0
    career: Annotated[
        tuple[str, ...], About("What the latest Advances bought.", section=_CAREER)
    ] = ()
    wounds: Annotated[int, Number(0, 99), About("Wounds taken.", section=_NOW)] = 0
    fatigue: Annotated[int, Number(0, MOST_FATIGUE), About("−1 a level.", section=_NOW)] = 0
    shaken: Annotated[bool, About("Cannot act until they recover.", section=_NOW)] = False
    stunned: Annotated[bool, About("Cannot act, and is Vulnerable.", section=_NOW)] = False
    prone: Annotated[bool, About("Easier to strike, harder to shoot.", section=_NOW)] = False
    far: Annotated[bool, About("Out of reach of their leaders.", "Far off", _NOW)] = False
    defending: Annotated[bool, About("+4 Parry until their turn.", section=_NOW)] = False
    incapacitated: Annotated[bool, About("Out of the fight.", section=_NOW)] = False
    bleeding: Annotated[bool, About("Rolls Vigor to live.", "Bleeding Out", _NOW)] = False
    dead: Annotated[bool, About("Beyond help.", section=_NOW)] = False
    support: Annotated[int, Number(-99, 99), About("Added to their next roll.", section=_NOW)] = 0
    rested: Annotated[int, Number(0), About("Unbroken minutes of rest.", section=_NOW)] = 0
    vehicle: Annotated[bool, About("It is driven, and has no turn.", section=_VEHICLE, gm=True)] = (
        False
    )
    handling: Annotated[
        int, Number(-99, 99), About("Added to its driver's rolls.", section=_VEHICLE)
    ] = 0
    speed: Annotated[int, Number(0), About("In miles an hour.", "Top speed", _VEHICLE)] = 0
    skill: Annotated[str, About("What its driver rolls.", section=_VEHICLE)] = "Driving"

    fatigued_by: tuple[str, ...] = ()
    """The cause of each level of Fatigue that has one."""
    bruised_at: int = 0
    untried: bool = False
    """They have yet to roll or spend, so their Bennies and Power Points follow the sheet."""
    distraction: int = OVER
    exposure: int = OVER
    aim: int = OVER
    exhausted: bool = False
    """Incapacitated by a third level of Fatigue."""
    struck_down: bool = False
    """Incapacitated by Wounds."""
    bleeding_since: int = 0
    held: Held | None = None
    hardness: int | None = None
    """The Hardness of the device that holds them, if one does."""
    struggled: bool = False
    card: str | None = None
    holding: bool = False
    actions: tuple[int, ...] = ()
    """For each action taken in this round, how many actions it was rolled as one of."""
    counted: tuple[str, ...] = ()
    """The sources limited `per_round` that have counted in this round."""
    spent: tuple[str, ...] = ()
    """And those limited `per_fight`, in this fight."""
    conviction_lapsed: bool = False
    """It ran out as this turn began, and a Benny can still extend it."""
    master: Who | None = None
    """Whose Bennies may be spent for them."""
    seared: int = 0
    """How much of their harm came by their weakness, and so cannot regenerate."""
    inspired: dict[str, int] = {}
    """A leader's Support, by trait."""
    threatens: Whom = ()
    engaged: Whom = ()
    """Those whom they engaged with their last attack."""
    lasting: dict[str, int] = {}
    last_roll: Lead | None = None
    weapons: dict[str, Weapon] = {}
    in_hand: str = ""
    """The weapon last used in their good hand."""
    off_hand: str = ""
    one_handed: bool = False
    """What is in hand needs two, and has only one."""
    ran: bool = False
    grips: tuple[Mention, ...] = ()
    """Those whom they hold in a grapple."""
    pinning: bool = False
    """One of those is Bound."""
    held_at: int = 0
    """The total of the grapple that holds them."""
    evaded: tuple[Mention, ...] = ()
    """Whose area attacks they have got clear of, until those land."""
    ambush: Literal["ambusher", "surprised"] | None = None
    """How they will begin the next fight. The surprised stay so through its first round."""
    burst: Burst | None = None
    severed: int = 0
    """Tentacles."""
    wakes_at: int = 0
    """The `clock` at which they come round from a knockout."""
    powers: dict[str, Power] = {}
    active: tuple[Active, ...] = ()
    boosted: dict[str, int] = {}
    lowered: dict[str, int] = {}
    injury_due: Lasts | None = None
    injuries: tuple[Injury, ...] = ()
    wounded_at: int = 0
    recovered_at: int = 0
    healers: Whom = ()
    """Those who have tried since the latest Wound."""

    @property
    def hero(self) -> bool:
        return self.wild and not self.npc

    @property
    def has_clauses(self) -> bool:
        """Whether anything of their own could be an Edge or work like one."""
        return bool(self.edges or self.hindrances or self.effects or self.ancestry)

    @property
    def wields(self) -> str:
        """The weapon in hand: the last used, and before any their first."""
        if self.in_hand == UNARMED or self.in_hand in self.weapons:
            return self.in_hand
        return next(iter(self.weapons), UNARMED)

    @property
    def harm(self) -> int:
        """Their Wounds, counting the one that Incapacitates."""
        return self.wounds + self.struck_down

    @property
    def fatigue_level(self) -> int:
        """Counting the third, which Incapacitates."""
        return self.fatigue + self.exhausted

    @property
    def vulnerable(self) -> bool:
        return bool(self.exposure or self.held or self.stunned or self.pinning)

    @property
    def distracted(self) -> bool:
        return bool(self.distraction) or self.held == "bound"


Play = play.Play[Character, Table, Rules, Content, Marks]
