"""Putting weapons, armor, kits and whole archetypes on a sheet."""

from typing import Annotated

from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.values import Text
from tablehand.core.model import state
from tablehand.core.model.state import omitting
from tablehand.core.names import find, fold, look_up
from tablehand.core.refusal import Refusal
from tablehand.games.pentra.model.character import Character, Count, Weapon, WoundStep
from tablehand.games.pentra.model.content import Play, traits_in
from tablehand.games.pentra.model.dice import Size, spoken
from tablehand.games.pentra.model.gear import (
    BAND_WORDS,
    RULE_KITS,
    AnyBand,
    as_weapon,
    kit_name,
    usual_skill,
    weapon_words,
    with_item,
    without_item,
)
from tablehand.games.pentra.model.pack import ArmorItem, Hands, KitItem, WeaponItem
from tablehand.games.pentra.model.traits import named
from tablehand.games.pentra.rolls.acting import Personal

AUTO = "auto"

_WEAPON_KEYS = Weapon.__struct_fields__


def _weapons(play: Play, character: Character | None) -> list[str]:
    held = character.weapons if character else {}
    return list(dict.fromkeys([*held, *play.content.items_of(WeaponItem)]))


def _kits(play: Play, character: Character | None) -> list[str]:
    held = character.kits if character else {}
    return list(dict.fromkeys([*held, *play.content.items_of(KitItem), *RULE_KITS]))


def _skills(play: Play, character: Character | None) -> list[str]:
    return [AUTO, *traits_in(play).skills]


class Arm(Personal, frozen=True):
    """Give a weapon, or change the keys given. A setting's weapon comes with its own."""

    verb = "weapon"
    title = "Add or change a weapon"
    words = ("actor", "weapon")

    weapon: Annotated[str, Text(_weapons)]
    wounds: Annotated[Count | None, About("Dealt by a hit that just meets Evasion.")] = None
    step: Annotated[WoundStep | None, About("Which numbers above Evasion add a wound.")] = None
    range: Annotated[AnyBand | None, About("Its best band.", choices=BAND_WORDS)] = None
    skill: Annotated[
        str | None, Text(_skills), About("What it checks; auto is the usual for its range.")
    ] = None
    heavy: Annotated[bool | None, About("It deals double wounds.")] = None
    hands: Annotated[Hands | None, About("Two are hard to use while restrained.")] = None
    burning: Annotated[bool | None, About("A hit sets the target burning.")] = None
    drop: Annotated[bool, About("Take it off the sheet.")] = False

    def resolve(self, play: Play) -> None:
        held = play.characters[self.actor].weapons
        if self.drop:
            name = look_up("weapon", self.weapon, held)
            play.change(self.actor, weapons=omitting(name, held))
            play.tell_numbers(f"{self.actor} no longer has {name}.", self.actor)
            return
        name = find(self.weapon, _weapons(play, play.characters[self.actor])) or self.weapon
        given = {key: value for key in _WEAPON_KEYS if (value := getattr(self, key)) is not None}
        automatic = fold(self.skill or "") == AUTO
        if self.skill and not automatic:
            given["skill"] = named("skill", self.skill, traits_in(play).skills)
        item = play.content.items_of(WeaponItem).get(name, WeaponItem(range=self.range or "melee"))
        weapon = replace(held.get(name) or as_weapon(item, play.content), **given)
        if automatic:
            weapon = replace(weapon, skill=usual_skill(weapon.range, play.content))
        play.change(self.actor, weapons=held | {name: weapon})
        text = f"{self.actor} has {name}: {weapon_words(weapon)}, with {weapon.skill}."
        play.tell_numbers(text, self.actor)


class Kit(Personal, frozen=True):
    """Give or refill a named usage die, such as Ammo, Trauma or Technical."""

    verb = "kit"
    title = "Add or refill a kit"
    words = ("actor", "kit")

    kit: Annotated[str, Text(_kits)]
    die: Annotated[Size | None, About("Their Durability Die, unless given.")] = None
    drop: Annotated[bool, About("Take it off the sheet.")] = False

    def resolve(self, play: Play) -> None:
        character = play.characters[self.actor]
        if self.drop:
            name = look_up("kit", self.kit, character.kits)
            play.change(self.actor, kits=omitting(name, character.kits))
            play.tell_numbers(f"{self.actor} no longer has {name}.", self.actor)
            return
        ready = play.content.items_of(KitItem)
        name = find(self.kit, [*character.kits, *ready]) or kit_name(self.kit)
        die = self.die or ready.get(name, KitItem()).die or character.durability
        play.change(self.actor, kits=character.kits | {name: die})
        play.tell_numbers(f"{self.actor} has {name} at {spoken(die)}.", self.actor)


def _suits(play: Play, character: Character | None) -> list[str]:
    return list(play.content.items_of(ArmorItem))


class Wear(Personal, frozen=True):
    """Give one of the setting's suits of armor. Of several, the best is worn."""

    verb = "armor"
    title = "Add armor"
    words = ("actor", "armor")

    armor: Annotated[str, Text(_suits)]
    drop: Annotated[bool, About("Take it off the sheet.")] = False

    @classmethod
    def offered_to(cls, play: Play, character: Character) -> bool:
        return bool(_suits(play, character))

    def resolve(self, play: Play) -> None:
        character = play.characters[self.actor]
        name = look_up("armor", self.armor, _suits(play, character))
        if self.drop:
            look_up("armor", name, character.gear)
            play.store(without_item(character, name, play.content))
            play.tell_numbers(f"{self.actor} no longer has {name}.", self.actor)
            return
        if name not in character.gear:
            play.store(with_item(character, name, play.content))
        play.tell_numbers(f"{self.actor} has {name}.", self.actor)


def _archetypes(play: Play, character: Character | None) -> list[str]:
    return list(play.content.archetypes)


class Archetype(Personal, frozen=True):
    """Start a sheet again from one of the setting's archetypes. Karma and belongings stay."""

    verb = "archetype"
    title = "Start from an archetype"
    words = ("actor", "archetype")

    archetype: Annotated[str, Text(_archetypes)]

    @classmethod
    def offered_to(cls, play: Play, character: Character) -> bool:
        return bool(play.content.archetypes) and not character.ranks

    def resolve(self, play: Play) -> None:
        old = play.characters[self.actor]
        if play.table.round:
            raise Refusal("bad_value", "A sheet cannot start again in a fight. End it first.")
        name = look_up("archetype", self.archetype, play.content.archetypes)
        ready = play.game.conformed(play, play.content.archetypes[name], play)
        kept = {key: getattr(old, key) for key in state.Character.__struct_fields__}
        kept["gear"] = (*ready.gear, *(one for one in old.gear if one not in play.content.items))
        # What their Karma bought is gone, so they have it to spend again.
        kept |= {"karma": old.karma + old.karma_spent, "karma_earned": old.karma_earned}
        play.store(replace(ready, **kept))
        play.tell_numbers(f"{self.actor} starts from the archetype {name}.", self.actor)
