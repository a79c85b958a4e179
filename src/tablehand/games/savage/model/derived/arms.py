"""What a character can strike with: their weapons, their natural weapons, and bare hands."""

from msgspec.structs import replace

from tablehand.core.names import find, fold
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.defined.entries import split_bracket
from tablehand.games.savage.model.derived.effects import applying, has, total
from tablehand.games.savage.model.derived.traits import called
from tablehand.games.savage.model.dice import D12, sides_of
from tablehand.games.savage.model.weapon import Weapon

_BREATH = "Breath"
_BREATH_DAMAGE = "3d6"


def weapons_of(play: Play, character: Character) -> dict[str, Weapon]:
    """Those on the sheet, and then each natural weapon that no `weapon` line has replaced."""
    natural = {
        split_bracket(source.reason)[0]: _of_the_body(
            play, character, max(source.amount, 4) // 2 - 1
        )
        for source in applying(play, character, "natural_weapon")
    }
    own = character.weapons
    if natural:
        own = own | {name: weapon for name, weapon in natural.items() if not find(name, own)}
    breaths = applying(play, character, "breath")
    return own | _breaths(play, own, breaths[0].reason) if breaths else own


def is_breath(play: Play, character: Character, name: str) -> bool:
    return fold(_BREATH) in fold(name) and has(play, character, "breath")


def _breaths(play: Play, weapons: dict[str, Weapon], source: str) -> dict[str, Weapon]:
    """A weapon on the sheet with "breath" in its name gives the damage. The bracket is its type."""
    listed = {name: weapon for name, weapon in weapons.items() if fold(_BREATH) in fold(name)}
    kind = fold(split_bracket(source)[1])
    return {
        name: replace(weapon, skill=called(play, "Athletics"), blast=True, type=weapon.type or kind)
        for name, weapon in (listed or {_BREATH: Weapon(_BREATH_DAMAGE, "")}).items()
    }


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
