"""What a setting pack can define (Building a Setting), as its file spells it."""

from typing import Annotated, Literal

from msgspec import Struct

from tablehand.core.language.values import Number
from tablehand.core.model import state
from tablehand.games.pentra.model.character import (
    Band,
    Condition,
    Count,
    Location,
    Stature,
    WoundStep,
)
from tablehand.games.pentra.model.dice import Rollable
from tablehand.games.pentra.model.traits import loosely

Row = Literal["death", "durability", "edge", "evasion", "health", "initiative", "resource", "drain"]
Points = Annotated[int, Number(1, 100)]
Hands = Annotated[int, Number(1, 2)]

USUAL_POINTS = 10


class Entry(Struct, frozen=True, kw_only=True):
    text: str = ""


class Skills(Struct, frozen=True, kw_only=True):
    remove: tuple[str, ...] = ()
    rename: dict[str, str] = {}
    add: dict[str, str] = {}
    """Each new skill's attribute."""


class Origin(Entry, frozen=True, kw_only=True):
    attribute: str
    size: Stature = "medium"


class Shift(Entry, frozen=True, kw_only=True):
    """As a hindrance it lowers `field` by `shift` points or sizes; as a talent it raises it."""

    field: Row
    shift: Annotated[int, Number(1, 12)] = 1


class Talent(Shift, frozen=True, kw_only=True):
    requires: str | None = None


class Item(Entry, frozen=True, kw_only=True):
    price: str = "d4"


class WeaponItem(Item, frozen=True, kw_only=True):
    wounds: Count = 1
    step: WoundStep = "odd"
    range: Band = "melee"
    skill: str | None = None
    heavy: bool = False
    hands: Hands = 1
    burning: bool = False


class ArmorItem(Item, frozen=True, kw_only=True):
    armor: Count
    bulk: Count = 0
    covers: tuple[Location, ...] = ("torso",)


class KitItem(Item, frozen=True, kw_only=True):
    die: Rollable | None = None


class Power(Entry, frozen=True, kw_only=True):
    skill: str = "Power"
    points: Points = USUAL_POINTS
    wounds: Count = 0
    step: WoundStep | None = None
    healing: Count = 0
    condition: Condition | None = None

    @property
    def wounding(self) -> bool:
        return bool(self.wounds or self.step)

    @property
    def hostile(self) -> bool:
        return self.wounding or bool(self.condition)


class Template(Entry, frozen=True, kw_only=True):
    """An archetype or a threat. A threat's text becomes the GM's notes on it."""

    sheet: dict[str, bool | int | str | tuple[str, ...]] = {}
    """The fields of `add`."""
    items: tuple[str, ...] = ()
    weapons: dict[str, WeaponItem] = {}
    """Those that are not for sale, such as claws."""


class Pack(state.Pack, frozen=True, kw_only=True):
    pitch: str = ""
    attributes: tuple[str, ...] = ()
    skills: Skills = Skills()
    origins: dict[str, Origin] = {}
    hindrances: dict[str, Shift] = {}
    talents: dict[str, Talent] = {}
    weapons: dict[str, WeaponItem] = {}
    armor: dict[str, ArmorItem] = {}
    kits: dict[str, KitItem] = {}
    gear: dict[str, Item] = {}
    powers: dict[str, Power] = {}
    archetypes: dict[str, Template] = {}
    threats: dict[str, Template] = {}

    @staticmethod
    def spelling(name: str) -> str:
        return loosely(name)
