"""What a character can strike with: their weapons, their natural weapons, and bare hands."""

from tablehand.core.names import find
from tablehand.games.savage.model.character import Character, Play, Weapon
from tablehand.games.savage.model.dice import D12, sides_of
from tablehand.games.savage.model.effects import applying, total
from tablehand.games.savage.model.entries import split_bracket
from tablehand.games.savage.model.traits import called


def weapons_of(play: Play, character: Character) -> dict[str, Weapon]:
    """Those on the sheet, and then each natural weapon that no `weapon` line has replaced."""
    natural = {
        split_bracket(source.reason)[0]: _of_the_body(
            play, character, max(source.amount, 4) // 2 - 1
        )
        for source in applying(play, character, "natural_weapon")
    }
    if not natural:
        return character.weapons
    own = character.weapons
    return own | {name: weapon for name, weapon in natural.items() if not find(name, own)}


def is_natural(play: Play, character: Character, name: str) -> bool:
    sources = applying(play, character, "natural_weapon")
    return bool(sources and find(name, (split_bracket(source.reason)[0] for source in sources)))


def bare_hands(play: Play, character: Character) -> Weapon:
    return _of_the_body(play, character, 0)


def _of_the_body(play: Play, character: Character, steps: int) -> Weapon:
    """With no steps it adds no die to Strength, with one a d4, with two a d6."""
    steps += total(play, character, "unarmed_steps")
    damage = f"Str+d{sides_of(min(steps - 1, D12))}" if steps else "Str"
    return Weapon(damage, called(play, "Fighting"))
