"""The tables that a Savage Worlds pack may hold."""

from typing import Literal, get_args

from msgspec import Struct

from tablehand.core.model import state

Attribute = Literal["Agility", "Smarts", "Spirit", "Strength", "Vigor"]
Rank = Literal["Novice", "Seasoned", "Veteran", "Heroic", "Legendary"]
RollKind = Literal[
    "attack", "cast", "test", "support", "escape", "soak", "unshake", "unstun", "incap", "bleed",
    "stabilize", "heal", "recover", "shrug",
]  # fmt: skip
Trigger = Literal[
    "joker", "two", "ace", "critical_failure", "two_raises", "gm_spend", "wounded",
    "incapacitated", "takedown", "fight_start", "fight_end", "advance",
]  # fmt: skip

ATTRIBUTES: tuple[str, ...] = get_args(Attribute)
RANKS: tuple[str, ...] = get_args(Rank)

Template = dict[str, str | int | bool | list[str]]


class _Table(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Effects(_Table, frozen=True, kw_only=True):
    """All that an Edge, a Hindrance or an ability can do to the numbers."""

    traits: dict[str, int] = {}
    rolls: dict[RollKind, int] = {}
    reroll: int = 0
    damage: int = 0
    damage_reroll: int = 0
    resist_tests: dict[Attribute, int] = {}
    wound_penalty: int = 0
    """How many points of Wound penalty are ignored."""
    no_wound_penalty: tuple[RollKind, ...] = ()
    bennies: int = 0
    story_bennies: int = 0
    parry: int = 0
    toughness: int = 0
    size: int = 0
    max_wounds: int = 0
    extra_wounds: int = 0
    """Added to `max_wounds`, for an Extra only."""
    min_str: int = 0
    block: int = 0
    dodge: int = 0
    frenzy_dice: int = 0
    sweep: bool = False
    spares_allies: bool = False
    no_recoil: bool = False
    cards: int = 0
    worst_card: bool = False
    redraw_up_to: int = 0
    pp_per_hour: int = 0
    recover_days: int = 0
    hardy: bool = False
    no_called_damage: bool = False
    never_bleeds: bool = False


class Edge(Effects, frozen=True, kw_only=True):
    rank: Rank = "Novice"
    replaces: str = ""
    """The plainer Edge that this one includes."""
    note: str = ""


class Award(_Table, frozen=True, kw_only=True):
    name: str = ""
    bennies: int = 1
    to: Literal["hero", "all"] = "hero"


class Skills(_Table, frozen=True, kw_only=True):
    rename: dict[str, str] = {}
    add: dict[str, Attribute] = {}
    remove: tuple[str, ...] = ()
    core: tuple[str, ...] = ()


class WeaponKind(_Table, frozen=True, kw_only=True):
    damage: str
    skill: str = "Fighting"
    hands: int = 1
    limited: bool = False
    ap: int = 0
    range: str | None = None
    rof: int = 1
    shots: int | None = None
    min_str: str | None = None


class Power(_Table, frozen=True, kw_only=True):
    cost: int
    damage: str | None = None
    ap: int = 0
    rounds: int = 0
    shifts: Literal["up", "down"] | None = None
    """Which way it moves a trait's die."""


class Pack(state.Pack, frozen=True, kw_only=True):
    awards: dict[Trigger, Award] = {}
    skills: Skills = Skills()
    edges: dict[str, Edge] = {}
    hindrances: dict[str, Edge] = {}
    abilities: dict[str, Edge] = {}
    weapons: dict[str, WeaponKind] = {}
    armor: dict[str, int] = {}
    powers: dict[str, Power] = {}
    npcs: dict[str, Template] = {}
