"""Weapons, kits, and the items of a setting."""

from typing import Annotated, Any

from msgspec.structs import replace

from tablehand.core.fields import About
from tablehand.core.names import counted, find, look_up
from tablehand.core.refusal import Refusal
from tablehand.core.values import OneOf, Text, Who
from tablehand.core.verbs import Verb
from tablehand.games.pentra.ladder import Size, spoken
from tablehand.games.pentra.model import BANDS, Band, Character, Count, Weapon, WoundStep, in_words
from tablehand.games.pentra.pack import ArmorItem, Hands, Item, KitItem, WeaponItem
from tablehand.games.pentra.setting import Play, Setting, traits_in
from tablehand.games.pentra.traits import loosely, named

UNARMED = "unarmed"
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
_WEAPON_KEYS = Weapon.__struct_fields__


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
    keys = {key: getattr(item, key) for key in _WEAPON_KEYS}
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


def _for_sale(play: Play, kind: type[Item]) -> list[str]:
    return [name for name, item in play.content.items.items() if isinstance(item, kind)]


def _weapons(play: Play, character: Character | None) -> list[str]:
    held = character.weapons if character else {}
    return list(dict.fromkeys([*held, *_for_sale(play, WeaponItem)]))


def _kits(play: Play, character: Character | None) -> list[str]:
    held = character.kits if character else {}
    return list(dict.fromkeys([*held, *_for_sale(play, KitItem), "Trauma", "Technical"]))


def _skills(play: Play, character: Character | None) -> list[str]:
    return list(traits_in(play).skills)


class Personal(Verb, frozen=True):
    """A verb whose first word is the character who does it."""

    by = "actor"

    actor: Who

    @classmethod
    def offered(cls, play: Play, character: Character | None) -> bool:
        return character is not None and cls.suits(play, character)

    @classmethod
    def suits(cls, play: Play, character: Character) -> bool:
        return not character.dead


class Arm(Personal, frozen=True):
    """Give a weapon, or change the keys given. A setting's weapon comes with its own."""

    verb, title, words = "weapon", "Add or change a weapon", ("actor", "weapon")

    weapon: Annotated[str, Text(_weapons)]
    wounds: Annotated[Count | None, About("Dealt by a hit that just meets Evasion.")] = None
    step: Annotated[WoundStep | None, About("Which numbers above Evasion add a wound.")] = None
    range: Annotated[AnyBand | None, About("Its best band.", choices=BAND_WORDS)] = None
    skill: Annotated[str | None, Text(_skills), About("What attacks with it check.")] = None
    heavy: Annotated[bool | None, About("It deals double wounds.")] = None
    hands: Annotated[Hands | None, About("Two are hard to use while restrained.")] = None
    burning: Annotated[bool | None, About("A hit sets the target burning.")] = None
    drop: Annotated[bool, About("Take it off the sheet.")] = False

    def resolve(self, play: Play) -> None:
        held = play.characters[self.actor].weapons
        if self.drop:
            name = look_up("weapon", self.weapon, held)
            play.change(self.actor, weapons=_without(held, name))
            play.tell_numbers(f"{self.actor} no longer has {name}.", self.actor)
            return
        name = find(self.weapon, _weapons(play, play.characters[self.actor])) or self.weapon
        given = {key: value for key in _WEAPON_KEYS if (value := getattr(self, key)) is not None}
        if self.skill:
            given["skill"] = named("skill", self.skill, traits_in(play).skills)
        item = play.content.items.get(name)
        if not isinstance(item, WeaponItem):
            item = WeaponItem(range=self.range or "melee")
        weapon = replace(held.get(name) or as_weapon(item, play.content), **given)
        play.change(self.actor, weapons=held | {name: weapon})
        play.tell_numbers(f"{self.actor} has {name}: {weapon_words(weapon)}.", self.actor)


class Kit(Personal, frozen=True):
    """Give or refill a named usage die, such as Ammo, Trauma or Technical."""

    verb, title, words = "kit", "Add or refill a kit", ("actor", "kit")

    kit: Annotated[str, Text(_kits)]
    die: Annotated[Size | None, About("Their Durability Die, unless given.")] = None
    drop: Annotated[bool, About("Take it off the sheet.")] = False

    def resolve(self, play: Play) -> None:
        character = play.characters[self.actor]
        if self.drop:
            name = look_up("kit", self.kit, character.kits)
            play.change(self.actor, kits=_without(character.kits, name))
            play.tell_numbers(f"{self.actor} no longer has {name}.", self.actor)
            return
        name = find(self.kit, [*character.kits, *_for_sale(play, KitItem)]) or kit_name(self.kit)
        item = play.content.items.get(name)
        die = self.die or (item.die if isinstance(item, KitItem) else None) or character.durability
        play.change(self.actor, kits=character.kits | {name: die})
        play.tell_numbers(f"{self.actor} has {name} at {spoken(die)}.", self.actor)
