"""The tables that a Savage Worlds pack may hold."""

from typing import Literal, get_args

from msgspec import field
from msgspec.structs import replace

from tablehand.core.model import state
from tablehand.games.savage.model.defined.powers import Power, PowerMod, Rank
from tablehand.games.savage.model.defined.vocabulary import KEYS, Clause, RollKind, Table, amounts

Attribute = Literal["Agility", "Smarts", "Spirit", "Strength", "Vigor"]
Degree = Literal["minor", "major"]
Trigger = Literal[
    "joker", "two", "ace", "critical_failure", "two_raises", "gm_spend", "wounded",
    "incapacitated", "takedown", "fight_start", "fight_end", "advance",
]  # fmt: skip

ATTRIBUTES: tuple[str, ...] = get_args(Attribute)
RANKS: tuple[str, ...] = get_args(Rank)

Template = dict[str, str | int | bool | list[str]]


class Edge(Clause, frozen=True, kw_only=True):
    """An Edge, a Hindrance, an ability, an ancestry or a condition. It is its own first clause."""

    effects: tuple[Clause, ...] = ()
    """Its further clauses."""
    major: tuple[Clause, ...] = ()
    """What a Hindrance does in their place when it is Major."""
    has: tuple[str, ...] = ()
    """The Edges, Hindrances and abilities that come with it."""
    major_has: tuple[str, ...] = ()
    """Those that come with a Hindrance besides, when it is Major."""
    note: str = ""

    rank: Rank = "Novice"
    requires: tuple[str, ...] = ()
    """Each is `Wild Card`, a trait and its die, or an Edge; or several with `or` between."""
    bars: tuple[str, ...] = ()
    replaces: str = ""
    """The plainer Edge that this one includes."""
    degrees: tuple[Degree, ...] = ("minor", "major")
    repeatable: bool = False
    once_a_rank: bool = False
    aliases: tuple[str, ...] = ()
    group: str = ""
    """The heading that it is listed under."""
    cost: int = 0
    """What an ability counts in an ancestry."""
    arcane_skill: str = ""
    starting_powers: int = 0

    # Short forms of common clauses.
    traits: dict[str, int] = {}
    rolls: dict[RollKind, int] = {}
    resist_tests: dict[Attribute, int] = {}
    no_wound_penalty: tuple[RollKind, ...] = ()

    def clauses(self, *, major: bool = False) -> tuple[Clause, ...]:
        if major and self.major:
            return self.major
        own = Clause(**{key: getattr(self, key) for key in Clause.__struct_fields__})
        # A short form keeps the conditions of the Edge's own clause.
        bare = Clause(**{k: getattr(own, k) for k in Clause.__struct_fields__ if k not in KEYS})
        clauses = (
            own,
            *(replace(bare, roll=n, on=(trait,)) for trait, n in self.traits.items()),
            *(replace(bare, roll=n, during=(kind,)) for kind, n in self.rolls.items()),
            *(
                replace(bare, roll=n, on=(trait,), during=("resist",), when=(*bare.when, "test"))
                for trait, n in self.resist_tests.items()
            ),
            *(replace(bare, wound_penalty=99, during=(kind,)) for kind in self.no_wound_penalty),
            *self.effects,
        )
        return tuple(filter(amounts, clauses))

    def takes_subject(self) -> bool:
        return any(clause.subject for clause in (self, *self.effects))


class Award(Table, frozen=True, kw_only=True):
    name: str = ""
    bennies: int = 1
    to: Literal["hero", "all"] = "hero"


class Skills(Table, frozen=True, kw_only=True):
    rename: dict[str, str] = {}
    add: dict[str, Attribute] = {}
    remove: tuple[str, ...] = ()
    core: tuple[str, ...] = ()


class WeaponKind(Table, frozen=True, kw_only=True):
    damage: str
    skill: str = "Fighting"
    hands: int = 1
    limited: bool = False
    ap: int = 0
    range: str | None = None
    rof: int = 1
    shots: int | None = None
    min_str: str | None = None
    parry: int = 0
    bonus: int = 0
    reach: int = 0
    raise_die: str = field(default="d6", name="raise")
    type: str = ""
    heavy: bool = False
    shotgun: bool = False
    blast: bool = False


class Pack(state.Pack, frozen=True, kw_only=True):
    fatigue_hours: int | None = None
    """The hours of rest that remove a level of Fatigue with no stated cause. With 0 none do."""
    awards: dict[Trigger, Award] = {}
    skills: Skills = Skills()
    edges: dict[str, Edge] = {}
    hindrances: dict[str, Edge] = {}
    abilities: dict[str, Edge] = {}
    ancestries: dict[str, Edge] = {}
    conditions: dict[str, Edge] = {}
    options: dict[str, Edge] = {}
    """Toggles that are open to anyone."""
    weapons: dict[str, WeaponKind] = {}
    armor: dict[str, int] = {}
    powers: dict[str, Power] = {}
    modifiers: dict[str, PowerMod] = {}
    """Those that any power may take."""
    npcs: dict[str, Template] = {}
