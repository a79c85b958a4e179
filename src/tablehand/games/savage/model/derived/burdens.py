"""What is too heavy: a load, and armor (SWADE, Encumbrance and Minimum Strength)."""

from tablehand.core.model.facts import Modifier
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.derived.effects import total

ENCUMBERED = Modifier(-2, "encumbered")
CRAWLING = 3
MOST_LIFTED = 4
"""Both are so many times the load limit."""

_POUNDS_A_STEP = 20


def loads(play: Play, character: Character, strength: int) -> float:
    """What they carry, as so many times their limit."""
    weight = sum(item.n * item.weight for item in character.items.values())
    return weight and weight / (
        _POUNDS_A_STEP * max(1, strength + 1 + total(play, character, "load"))
    )


def heavy_armor(play: Play, character: Character, strength: int) -> list[Modifier]:
    """−1 for each step that Strength falls short of a worn item. A second layer needs one more."""
    worn = {name: item.numbers for name, item in character.items.items() if item.worn}
    needs = {name: own["min_str"] // 2 - 2 for name, own in worn.items() if "min_str" in own}
    if not needs:
        return []
    layers = sorted((n for n in worn if "armor" in worn[n]), key=lambda n: -worn[n]["armor"])
    if layers[1:] and layers[0] in needs:
        needs[layers[0]] += 1
    strength += total(play, character, "load") + total(play, character, "worn_strength")
    strength = max(strength, 0)
    return [
        Modifier(strength - step, f"{name}, too heavy")
        for name, step in needs.items()
        if step > strength
    ]
