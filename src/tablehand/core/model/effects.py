"""What changes a character's numbers for a while: an effect, or an item that is worn."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from tablehand.core.language.values import Who
from tablehand.core.names import counted, find, listed, signed


class Effect(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A named condition, bonus or reminder. A character keeps them by title."""

    roll: int = 0
    on: tuple[str, ...] = ()
    """The traits that `roll` is added to. With none it is added to all."""
    numbers: dict[str, int] = {}
    """Changes to the numbers that the game declares, such as `parry`."""
    rounds: int | None = None
    """How many are left, counting the present one."""
    uses: int | None = None
    """How many more rolls it changes."""
    source: str = ""
    """The power or other content that it stands for. Empty for one made with `effect`."""
    by: Who | None = None
    """Who caused it."""
    details: dict[str, int | str] = {}
    """Whatever else the game's rules keep about this use of `source`."""

    def adds_to(self, *traits: str) -> bool:
        """Whether it changes a roll that goes by any of these names."""
        return bool(self.roll) and (not self.on or any(find(name, self.on) for name in traits))

    def changes(self) -> list[str]:
        """What it does, in words."""
        rolls = f"{signed(self.roll)} to {listed(self.on) or 'rolls'}"
        return ([rolls] if self.roll else []) + numbers_in_words(self.numbers)

    def time_left(self) -> str:
        limits = ((self.rounds, "round"), (self.uses, "use"))
        return " or ".join(counted(left, unit) for left, unit in limits if left)

    def keys(self) -> dict[str, Any]:
        """Its entry in a reply."""
        limits = {"rounds": self.rounds, "uses": self.uses}
        return {"roll": self.roll, "on": self.on} | self.numbers | limits


class Item(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A belonging, or a stack of them. Its holder keeps them by name."""

    n: int = 1
    weight: float = 0.0
    price: int = 0
    """The weight and the price are those of one."""
    worn: bool = False
    numbers: dict[str, int] = {}
    """As an effect's. They count while it is worn."""

    def remarks(self) -> str:
        """Whether it is worn, and what it adds."""
        return ", ".join([*(["worn"] if self.worn else []), *numbers_in_words(self.numbers)])

    def keys(self) -> dict[str, Any]:
        """Its entry in a reply."""
        weight = int(self.weight) if self.weight.is_integer() else self.weight
        own = {"n": self.n, "weight": weight, "price": self.price, "worn": self.worn}
        return own | self.numbers


def stack_of(name: str, n: int) -> str:
    return name if n == 1 else f"{name} × {n}"


def numbers_in_words(numbers: Mapping[str, int]) -> list[str]:
    """A key that begins with `min_` holds the sides of the least die that will do."""
    return [
        f"{key} d{amount}" if key.startswith("min_") else f"{signed(amount)} {key}"
        for key, amount in numbers.items()
    ]
