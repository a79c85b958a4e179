"""Which weapon a character means, and what is in their hands."""

from tablehand.core.names import look_up
from tablehand.games.savage.model.character import UNARMED, Character, Play
from tablehand.games.savage.model.derived.arms import bare_hands, weapons_of
from tablehand.games.savage.model.derived.traits import called
from tablehand.games.savage.model.dice import starts_with_attribute
from tablehand.games.savage.model.weapon import Weapon


def weapon_names(play: Play, character: Character | None) -> list[str]:
    return list(weapons_of(play, character)) if character else []


def wielded(play: Play, character: Character, typed: str | None) -> tuple[str, Weapon]:
    """The weapon named, else the first, else bare hands."""
    weapons = weapons_of(play, character) if character.has_clauses else character.weapons
    name = typed or next(iter(weapons), UNARMED)
    if name not in weapons:
        name = look_up("weapon", name, [*weapons, UNARMED])
    return name, weapons.get(name) or bare_hands(play, character)


def is_melee(play: Play, weapon: Weapon) -> bool:
    return weapon.skill == called(play, "Fighting")


def is_throwable(play: Play, weapon: Weapon) -> bool:
    """Whether it can be both swung and thrown."""
    skills = called(play, "Fighting"), called(play, "Athletics")
    return bool(weapon.range) and weapon.skill in skills and starts_with_attribute(weapon.damage)


def first_melee_weapon(play: Play, character: Character) -> str:
    weapons = weapons_of(play, character).items()
    return next((name for name, weapon in weapons if is_melee(play, weapon)), UNARMED)


def take_in_hand(
    play: Play, character: Character, name: str, *, offhand: bool, one_handed: bool
) -> None:
    weapon = character.weapons.get(name)
    name = name if weapon else UNARMED
    if offhand:
        play.change(character.name, off_hand=name)
    elif name != character.wields or character.off_hand or one_handed != character.one_handed:
        both_hands = weapon and weapon.hands > 1 and not one_handed
        off_hand = "" if both_hands or name == character.off_hand else character.off_hand
        play.change(character.name, in_hand=name, off_hand=off_hand, one_handed=one_handed)
