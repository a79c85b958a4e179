"""A weapon, as it is stored on a sheet or in the stash."""

from msgspec import Struct

from tablehand.games.savage.model.dice import RAISE_SIDES


class Weapon(Struct, frozen=True):
    damage: str
    skill: str
    hands: int = 1
    limited: bool = False
    ap: int = 0
    range: tuple[int, ...] = ()
    rof: int = 1
    shots: int | None = None
    ammo: int | None = None
    min_str: int = 0
    parry: int = 0
    bonus: int = 0
    reach: int = 0
    raise_sides: int = RAISE_SIDES
    type: str = ""
    heavy: bool = False
    shotgun: bool = False
    blast: bool = False
    """Every attack with it is an area attack that can be evaded."""
