"""The range band of someone's last attack on each target, which their moves then assume."""

from tablehand.games.savage.combat.situations import BANDS, Band
from tablehand.games.savage.model.character import Character
from tablehand.games.savage.model.weapon import Weapon


def range_key(target: str) -> str:
    """The key under which the range to `target` is remembered."""
    return f"range to {target}"


def as_remembered(weapon: Weapon, band: Band | None) -> str:
    """With the weapon's ranges, since long for a bow is not long for a grenade."""
    return f"{band} of {'/'.join(map(str, weapon.range))}" if band else ""


def last_band(character: Character, target: str, weapon: Weapon) -> Band | None:
    last = character.remembered.get(range_key(target))
    return next((band for band in BANDS if as_remembered(weapon, band) == last), None)
