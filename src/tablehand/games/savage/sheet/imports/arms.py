"""The weapons that a sheet lists, put in the order in which their owner would reach for them."""

import re

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.language.line import Line, line
from tablehand.core.names import NAME_LIMIT, fold, unused_name
from tablehand.games.savage.combat.attacking.options import AMMO_USED
from tablehand.games.savage.model.dice import step_named
from tablehand.games.savage.model.weapon import Weapon as StoredWeapon

FIGHTING = "Fighting"
SHOOTING = "Shooting"
THROWING = "Athletics"

_BOW = re.compile(r"(?i)(?<!el)(?<!rain)bows?\b|\b(?:blowgun|arbalest)")
_LOBBED = re.compile(r"(?i)grenade|dynamite|\bbombs?\b|\bflask|\bvial")
_HAND_WEAPON = re.compile(
    r"(?i)\b(?:\w*knife|knives|dagger|\w*spear|\w*axe|hatchet|trident|tomahawk)s?\b"
)
_MADE_FOR_THROWING = re.compile(r"(?i)\bthrow")
_HEAVY = re.compile(r"(?i:\bheavy weapon)|\bHW\b")
_BLAST = re.compile(r"\b[SML]BT\b|(?i:\b(?:blast|burst|cone) template)")
_TWO_HANDS = re.compile(r"(?i)\b(?:two|2)[- ]hand")
_UNARMED = re.compile(r"(?i)unarmed\b")


class Weapon(Struct, frozen=True, kw_only=True):
    name: str
    damage: str
    skill: str = ""
    """Empty if the file does not say."""
    range: str | None = None
    also_melee: bool = False
    """It has a range, and the file says that it is swung too."""
    in_hand: bool = False
    doubt: str = ""
    """Why it may be no weapon, or not this one."""
    ap: int = 0
    rof: int = 0
    shots: int = 0
    min_str: str | None = None
    parry: int = 0
    reach: int = 0
    shotgun: bool = False
    remarks: str = ""
    """Words that may say more of it, such as Two Hands or Heavy Weapon."""


def is_hand_weapon(name: str) -> bool:
    return bool(_HAND_WEAPON.search(name)) and not _MADE_FOR_THROWING.search(name)


def uses_of(weapon: Weapon) -> list[Weapon]:
    """The weapon with its skill. One that is both swung and thrown is two."""
    thrown = weapon.damage.startswith("Str") or _LOBBED.search(weapon.name)
    if _BOW.search(weapon.name) and weapon.skill in ("", THROWING):
        return [replace(weapon, skill=SHOOTING)]
    if weapon.range and (
        weapon.also_melee or (not weapon.skill and thrown and is_hand_weapon(weapon.name))
    ):
        swung = replace(weapon, skill=FIGHTING, range=None)
        return [swung, replace(weapon, skill=THROWING, in_hand=False, parry=0, reach=0)]
    if weapon.skill:
        return [weapon]
    if weapon.range or _LOBBED.search(weapon.name):
        return [replace(weapon, skill=THROWING if thrown else SHOOTING)]
    return [replace(weapon, skill=FIGHTING)]


def armoury(weapons: list[Weapon]) -> list[Weapon]:
    """Each weapon once, under a name of its own. The first is the one that an attack uses."""
    named: dict[str, Weapon] = {}
    for weapon in sorted((use for one in weapons for use in uses_of(one)), key=_reluctance):
        name = weapon.name
        if other := named.get(fold(name)):
            if options_of(other) == options_of(weapon):
                continue
            name = f"{name[: NAME_LIMIT - 9]} (thrown)" if weapon.skill == THROWING else name
            name = unused_name(name, named)
        named[fold(name)] = replace(weapon, name=name)
    return list(named.values())


def _reluctance(weapon: Weapon) -> tuple[bool, ...]:
    unarmed = bool(_UNARMED.match(weapon.name))
    return unarmed, bool(weapon.doubt), weapon.skill == THROWING, not weapon.in_hand


def options_of(weapon: Weapon) -> dict[str, object]:
    numbers = {
        "ap": weapon.ap,
        "rof": min(weapon.rof, len(AMMO_USED)),
        "shots": weapon.shots,
        "hands": 2 if _TWO_HANDS.search(weapon.remarks) else 0,
        "reach": weapon.reach,
    }
    return {
        "damage": weapon.damage,
        "skill": weapon.skill,
        "range": weapon.range,
        "min_str": weapon.min_str,
        "parry": weapon.parry or None,
        "shotgun": weapon.shotgun or None,
        "heavy": bool(_HEAVY.search(weapon.remarks)) or None,
        "blast": bool(_BLAST.search(weapon.remarks)) or None,
        **{key: number for key, number in numbers.items() if number > 0},
    }


def line_for(weapon: Weapon) -> Line:
    return line("weapon", weapon.name, **options_of(weapon))


def in_play(weapon: Weapon) -> StoredWeapon:
    """As much of it as a sheet's numbers depend on."""
    least = step_named(weapon.min_str or "d4") or 0
    return StoredWeapon(weapon.damage, weapon.skill, min_str=least, parry=weapon.parry)
