"""The Edges and combat options that a roll card can switch on and off."""

from collections.abc import Callable

from tablehand.core.layouts.controls import Control, Value
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.derived.effects import Occasion
from tablehand.games.savage.rolls.acting import Rolled
from tablehand.games.savage.rolls.toggles import toggles_for

TOGGLE_KEYS = ("using", "ignore")


def toggle_controls(
    play: Play,
    character: Character,
    verb: Rolled,
    occasion: Occasion,
    fits: Callable[[str], bool] = lambda option: False,
) -> list[Control]:
    """Their own, and the options that are open to anyone where one `fits`."""
    if not play.knows_numbers(character.name):
        return []
    toggles = [
        toggle
        for toggle in toggles_for(play, character, occasion)
        if toggle.name not in play.content.options or fits(toggle.name)
    ]
    controls = []
    for key, label, given in ("using", "Using", verb.using), ("ignore", "Without", verb.ignore):
        names = dict.fromkeys((*(one.name for one in toggles if one.option == key), *given))
        anyones = [name for name in names if name in play.content.options and name not in given]
        own = tuple(Value(name, name) for name in names if name not in anyones)
        rarer = tuple(Value(name, name) for name in anyones)
        if names:
            controls.append(Control(key, own, label, many=True, closed=True, rarer=rarer))
    return controls
