"""Weapons, kits, and the items of a setting."""

from typing import Annotated, Any

from msgspec.structs import replace

from tablehand.core.language.values import OneOf
from tablehand.core.names import counted, find, look_up
from tablehand.core.refusal import Refusal
from tablehand.games.pentra.model.character import (
    BANDS,
    Band,
    Character,
    Weapon,
    WoundStep,
    in_words,
)
from tablehand.games.pentra.model.content import Play, Setting
from tablehand.games.pentra.model.pack import ArmorItem, Item, KitItem, WeaponItem
from tablehand.games.pentra.model.traits import loosely

UNARMED = "unarmed"
AMMO = "Ammo"
"""The kit that ranged weapons draw on."""
OWN_DICE = {
    "Death": "death",
    "Durability": "durability",
    "Initiative": "initiative",
    "Resource": "resource",
    "Armor": "armor_die",
    "Drain": "drain",
}
"""The usage dice that are not kits, each with its field."""
BAND_WORDS = tuple((band, in_words(band)) for band in BANDS)

AnyBand = Annotated[Band, OneOf(BANDS, loosely)]

_UNARMED_BY_RANK: tuple[tuple[int, WoundStep], ...] = (
    *((1, "odd"), (1, "odd"), (1, "even"), (1, "even")),
    *((2, "odd"), (2, "even"), (2, "every")),
)


def usual_skill(band: Band, setting: Setting) -> str:
    return setting.skill("Melee Weapons" if band == "melee" else "Shooting")


def weapon_names(play: Play, character: Character | None) -> list[str]:
    held = list(character.weapons) if character else []
    return held if find(UNARMED, held) else [*held, UNARMED]


def wielded(play: Play, character: Character, typed: str | None) -> tuple[str, Weapon]:
    """The weapon named, or else the first that they were given, or else their fists."""
    names = weapon_names(play, character)
    name = look_up("weapon", typed, names) if typed else names[0]
    if name in character.weapons:
        return name, character.weapons[name]
    skill = play.content.skill("Martial Arts")
    wounds, step = _UNARMED_BY_RANK[character.rank(skill)]
    return name, Weapon(wounds=wounds, step=step, skill=skill)


def wound_words(wounds: int, step: WoundStep | None) -> str:
    return counted(wounds, "wound") + (f" +1 {step}" if step else "")


def weapon_words(weapon: Weapon) -> str:
    marks = {"heavy": weapon.heavy, "two hands": weapon.hands > 1, "burning": weapon.burning}
    parts = (wound_words(weapon.wounds, weapon.step), in_words(weapon.range).lower())
    return ", ".join([*parts, *(mark for mark, has in marks.items() if has)])


def as_weapon(item: WeaponItem, setting: Setting) -> Weapon:
    keys = {key: getattr(item, key) for key in Weapon.__struct_fields__}
    keys["skill"] = setting.skill(item.skill) if item.skill else usual_skill(item.range, setting)
    return Weapon(**keys)


def kit_name(typed: str) -> str:
    if own := find(typed, OWN_DICE, loosely):
        raise Refusal("bad_value", f"The {own} Die is on every sheet. Give the kit another name.")
    return typed


def with_item(character: Character, name: str, setting: Setting) -> Character:
    item = setting.items[name]
    if isinstance(item, WeaponItem):
        weapon = {find(name, character.weapons) or name: as_weapon(item, setting)}
        return replace(character, weapons=character.weapons | weapon)
    if isinstance(item, KitItem):
        kit = {find(name, character.kits) or name: item.die or character.durability}
        return replace(character, kits=character.kits | kit)
    if isinstance(item, ArmorItem):
        worn = {"armor": item.armor, "bulk": item.bulk, "covers": item.covers}
        character = replace(character, armor_die=character.durability, **worn)
    return replace(character, gear=(*character.gear, name))


def without_item(character: Character, name: str, item: Item) -> Character:
    if isinstance(item, WeaponItem) and (held := find(name, character.weapons)):
        return replace(character, weapons=_without(character.weapons, held))
    if isinstance(item, KitItem) and (held := find(name, character.kits)):
        return replace(character, kits=_without(character.kits, held))
    held = find(name, character.gear)
    if held is None:
        raise Refusal("bad_value", f"{character.name} has no {name}. Name a price instead.")
    gear = list(character.gear)
    gear.remove(held)
    worn = character.armor, character.bulk
    if isinstance(item, ArmorItem) and worn == (item.armor, item.bulk) and held not in gear:
        character = replace(character, armor=0, bulk=0, covers=("torso",))
    return replace(character, gear=tuple(gear))


def _without(held: dict[str, Any], name: str) -> dict[str, Any]:
    return {other: value for other, value in held.items() if other != name}
