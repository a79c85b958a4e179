"""Weapons, kits, and the items of a setting."""

from typing import Annotated

from msgspec.structs import replace

from tablehand.core.language.values import OneOf
from tablehand.core.model.state import omitting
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
from tablehand.games.pentra.model.dice import LADDER, Size
from tablehand.games.pentra.model.pack import ArmorItem, KitItem, WeaponItem
from tablehand.games.pentra.model.traits import loosely

UNARMED = "unarmed"
AMMO = "Ammo"
TECHNICAL = "Technical"
TRAUMA = "Trauma"
RULE_KITS = {
    AMMO: "Checked after a fight in which they shot.",
    TECHNICAL: "For repairs with Crafting.",
    TRAUMA: "For healing with Medicine.",
}
"""The kits that the rules call for, whatever the setting."""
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


def stocked(character: Character, kit: str) -> str | None:
    """Their own spelling of a kit that they have and that is not Empty."""
    own = find(kit, character.kits)
    return own if own and character.kits[own] != "empty" else None


def with_item(character: Character, name: str, setting: Setting) -> Character:
    item = setting.items[name]
    if isinstance(item, WeaponItem):
        weapon = {find(name, character.weapons) or name: as_weapon(item, setting)}
        return replace(character, weapons=character.weapons | weapon)
    if isinstance(item, KitItem):
        held = find(name, character.kits) or name
        dice = item.die or character.durability, character.kits.get(held, "empty")
        return replace(character, kits=character.kits | {held: max(dice, key=LADDER.index)})
    if isinstance(item, ArmorItem):
        return with_suit(character, name, setting, character.durability)
    return replace(character, gear=(*character.gear, name))


def with_suit(character: Character, name: str, setting: Setting, die: Size) -> Character:
    """They put it on if it is no worse than what they wear, and otherwise keep it spare."""
    suit = setting.items_of(ArmorItem)[name]
    if die != "empty" and _improves(character, suit):
        if old := _worn(character, setting):
            character = _with_spare(character, old, character.armor_die)
        character = _wearing(character, name, suit, die)
    else:
        character = _with_spare(character, name, die)
    return replace(character, gear=(*character.gear, name))


def _with_spare(character: Character, name: str, die: Size) -> Character:
    return replace(character, spare_armor=character.spare_armor | {name: die})


def suit_die(character: Character, name: str, setting: Setting) -> Size:
    """The Armor Die of a suit in their gear."""
    if name == _worn(character, setting):
        return character.armor_die
    return character.spare_armor.get(name, character.durability)


def owned(character: Character, setting: Setting) -> list[str]:
    """The setting's items that are on this sheet."""
    held = (*character.weapons, *character.kits, *character.gear)
    return [name for name in setting.items if find(name, held)]


def without_item(character: Character, name: str, setting: Setting) -> Character:
    item = setting.items[name]
    if isinstance(item, WeaponItem) and (held := find(name, character.weapons)):
        return replace(character, weapons=omitting(held, character.weapons))
    if isinstance(item, KitItem) and (held := find(name, character.kits)):
        return replace(character, kits=omitting(held, character.kits))
    held = find(name, character.gear)
    if held is None:
        raise Refusal("bad_value", f"{character.name} has no {name}. Name a price instead.")
    gear = list(character.gear)
    gear.remove(held)
    left = replace(character, gear=tuple(gear))
    if held in gear:
        return left
    left = replace(left, spare_armor=omitting(name, left.spare_armor))
    return _in_best_spare(left, setting) if name == _worn(character, setting) else left


def _suits(character: Character, setting: Setting) -> dict[str, ArmorItem]:
    suits = setting.items_of(ArmorItem)
    return {name: suit for name, suit in suits.items() if find(name, character.gear)}


def _protection(armor: ArmorItem | Character) -> tuple[int, int, int]:
    return armor.armor, len(armor.covers), -armor.bulk


def _improves(character: Character, item: ArmorItem) -> bool:
    return character.armor_die == "empty" or _protection(item) >= _protection(character)


def _worn(character: Character, setting: Setting) -> str | None:
    """The suit in their gear whose numbers are those on the sheet."""
    numbers = character.armor, character.bulk
    suits = _suits(character, setting)
    matching = [name for name, suit in suits.items() if (suit.armor, suit.bulk) == numbers]
    return max(matching, key=lambda name: suits[name].covers == character.covers, default=None)


def _wearing(character: Character, name: str, suit: ArmorItem, die: Size) -> Character:
    return replace(
        character,
        armor=suit.armor,
        bulk=suit.bulk,
        covers=suit.covers,
        armor_die=die,
        spare_armor=omitting(name, character.spare_armor),
    )


def _in_best_spare(character: Character, setting: Setting) -> Character:
    suits = _suits(character, setting)
    if not suits:
        return replace(character, armor=0, bulk=0, covers=("torso",))
    dice = {name: character.spare_armor.get(name, character.durability) for name in suits}
    best = max(suits, key=lambda name: (dice[name] != "empty", _protection(suits[name])))
    return _wearing(character, best, suits[best], dice[best])
