"""A power and its modifiers, as a pack writes them."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from tablehand.games.savage.model.defined.vocabulary import Clause, Table

Rank = Literal["Novice", "Seasoned", "Veteran", "Heroic", "Legendary"]
Condition = Literal["stunned", "shaken", "distracted", "vulnerable"]
Role = Literal["harm", "hinder", "heal", "protect", "aid", "story"]

ARCANE = "arcane"
"""Stands for the arcane skill of whoever resists."""


class Workings(Table, frozen=True, kw_only=True):
    """The keys that a power and a modifier share. A modifier's replace the power's."""

    cost: int
    note: str = ""
    story: str = ""
    """What it does that only the GM can settle. The table says so as it lands."""
    effects: tuple[Clause, ...] = ()
    """What it does to those who bear it."""
    raised: tuple[Clause, ...] = ()
    """What it does in their place after a raise."""

    range: Literal["smarts", "touch", "self"] = "smarts"
    area: Literal["small", "medium", "large", "cone"] | None = None
    rounds: int = 0
    minutes: int = 0

    damage: str | None = None
    field: str | None = None
    """Damage to all who are next to its bearer, as each of the bearer's turns ends."""
    damage_dice: int = 0
    ap: int = 0
    heavy: bool = False
    lingers: bool = False

    opposed: str = ""
    """The trait that a foe rolls against the casting total."""
    resists: str = ""
    """The trait that a foe rolls against 4."""
    resist: int = 0
    """Added to a roll to resist or shed it."""

    tires: bool = False
    hardness: int | None = None
    clears: tuple[Condition, ...] | None = None
    """It ends the first of these that the target has, or with a raise the first two."""
    old_wounds: bool = False
    mends_injury: bool = False
    cures: tuple[str, ...] = ()
    """Causes of Fatigue, and effects."""
    dispels: Literal["one", "all"] | None = None

    def clauses(self, *, raised: bool) -> tuple[Clause, ...]:
        return self.raised if raised and self.raised else self.effects


class PowerMod(Workings, frozen=True, kw_only=True):
    needs: Literal["damage", "range", "area"] | None = None
    """What a power must have to take it."""
    group: str = ""
    """A casting takes one modifier of a group at most."""
    helps: bool = False
    """It is offered first on a power cast on a friend, rather than on a foe."""


class Power(Workings, frozen=True, kw_only=True):
    rank: Rank = "Novice"
    role: Role | None = None
    """What it is for, where `purpose` would guess wrong."""
    more: int = 0
    """The price of each recipient after the first."""
    reach: int = 1
    """Its range, as a multiple of Smarts."""
    skill: str = ""
    type: str = ""
    """Of its damage."""
    halves: tuple[str, ...] = ()
    """The two powers that a sheet has by having this one."""
    mods: dict[str, PowerMod] = {}

    roll: int = 0
    across: int = 0
    """Both are added to the casting; this one if the rival has another arcane skill."""
    raise_resist: int = 0
    """Added to the roll to resist it after a raise."""
    shed: str = ""
    """The trait that `shrug` rolls against it."""
    sheds: Literal["success", "step", "raise"] = "success"
    """What ends it. By `step`, a success undoes only the caster's raise, if there was one."""
    asks: Literal["against", "weapon", "edge"] | None = None
    """The option of `cast` that gives its effects their subject, or the Edge that it lends."""
    answers: tuple[str, ...] = ()
    """What `against` may be, the default first; or the groups that the Edge may be from."""

    shifts: Literal["up", "down"] | None = None
    """Which way it moves a trait's die."""
    sizes: int = 0
    """The subject of its effects, once for each time that its cost is paid."""
    inflicts: tuple[Condition, ...] = ()
    picks: tuple[Condition, ...] = ()
    """It inflicts one of these: that of `effect=`, or else the first."""
    raise_inflicts: tuple[Condition, ...] = ()
    regardless: tuple[Condition, ...] = ()
    """Inflicted even on those who resist."""
    margin_wounds: bool = False
    holds: bool = False
    frightens: bool = False
    drains: bool = False
    heals: bool = False
    revives: bool = False

    @property
    def lasts(self) -> bool:
        return bool(self.rounds or self.minutes)

    @property
    def purpose(self) -> Role:
        """For choosing a target, by a screen or in a simulation."""
        if self.role:
            return self.role
        if self.damage:
            return "harm"
        resisted = self.opposed or self.resists or self.shed or self.frightens
        if resisted or self.inflicts or self.picks or self.holds or self.shifts == "down":
            return "hinder"
        if self.heals or self.clears or self.revives:
            return "heal"
        return "aid" if self.effects or self.raised or self.shifts or self.field else "story"

    @property
    def hostile(self) -> bool:
        return self.purpose in ("harm", "hinder")

    def takes(self, mod: PowerMod) -> bool:
        match mod.needs:
            case "damage":
                return bool(self.damage or self.field)
            case "range":
                return self.range == "smarts" and self.area != "cone"
            case "area":
                return self.area is not None
        return True

    def with_mods(self, mods: dict[str, PowerMod]) -> "Power":
        """As it is cast: its `mods` are then the chosen ones."""
        changes = {key: value for mod in mods.values() for key, value in _changes(mod)}
        return replace(self, mods=mods, **changes)


_PLAIN = Workings(cost=0)
_KEPT_APART = ("cost", "note", "story", "effects", "raised")


def _changes(mod: PowerMod) -> Iterator[tuple[str, object]]:
    for key in Workings.__struct_fields__:
        if key not in _KEPT_APART and (value := getattr(mod, key)) != getattr(_PLAIN, key):
            yield key, value
