"""Everyday weapons and armor, for a setting that has none. The names and numbers are ours."""

from collections.abc import Iterator

from msgspec.structs import asdict

from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Button, Section
from tablehand.games.pentra.model.character import Character
from tablehand.games.pentra.model.content import Play
from tablehand.games.pentra.model.gear import as_weapon, weapon_words
from tablehand.games.pentra.model.pack import ArmorItem, WeaponItem

WEAPONS = {
    "Knife": WeaponItem(),
    "Club": WeaponItem(step="even"),
    "Sword": WeaponItem(wounds=2),
    "Long axe": WeaponItem(wounds=2, step="even", hands=2),
    "Bow": WeaponItem(step="even", range="far", hands=2),
    "Pistol": WeaponItem(wounds=2, range="close"),
    "Rifle": WeaponItem(wounds=2, step="even", range="far", hands=2),
}
ARMOR = {
    "Thick coat": ArmorItem(armor=1, covers=("torso", "arms")),
    "Plated vest": ArmorItem(armor=2, bulk=1),
    "Full suit": ArmorItem(armor=3, bulk=2, covers=("torso", "arms", "legs", "head")),
}


def everyday_gear(play: Play, character: Character) -> Iterator[Section]:
    if not play.content.items_of(WeaponItem):
        yield Section("Weapons", tuple(_weapons(play, character.name)))
    if not play.content.items_of(ArmorItem):
        yield Section("Armor", tuple(_armor(character.name)))


def _weapons(play: Play, name: str) -> Iterator[Button]:
    for title, item in WEAPONS.items():
        weapon = as_weapon(item, play.content)
        yield Button(title, line("weapon", name, title, **asdict(weapon)), weapon_words(weapon))


def _armor(name: str) -> Iterator[Button]:
    for title, item in ARMOR.items():
        wear = line("set", name, armor=item.armor, bulk=item.bulk, covers=item.covers)
        yield Button(title, wear, f"armor {item.armor}, bulk {item.bulk}")
