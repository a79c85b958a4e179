"""Courage from a bottle: an hour the better for it, and then four hours tired."""

from tablehand.core.model.effects import Effect
from tablehand.core.refusal import Refusal
from tablehand.core.rules.effects import end_effect, put_effect
from tablehand.games.savage.combat.conditions import tire
from tablehand.games.savage.edges.granted import call_on
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.derived.effects import has
from tablehand.games.savage.rolls.acting import Deed, begin_action
from tablehand.games.savage.scenes.common.harm import wear_down
from tablehand.games.savage.scenes.rest import HOUR

_EMBOLDENED = "Emboldened"
_HUNGOVER = "Hungover"
_DRINK = "drink"
_ENDS = "ends"
_HANGOVER = 4 * HOUR


class Drink(Deed, frozen=True):
    """Take a stiff drink, with the Edge: an hour Emboldened, and then four with a Fatigue."""

    verb = "drink"
    title = "Take a stiff drink"

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return _EMBOLDENED not in character.effects and has(play, character, "drinks")

    def resolve(self, play: Play) -> None:
        character = begin_action(play, self.actor)
        if _EMBOLDENED in character.effects:
            raise Refusal("bad_value", f"{self.actor} is Emboldened already. Let the hour pass.")
        call_on(play, self.actor, "drinks", "gain by a drink")
        drunk = Effect(source=_EMBOLDENED, details={_ENDS: play.table.clock + HOUR})
        put_effect(play, self.actor, _EMBOLDENED, drunk)


def wear_off(play: Play, name: str) -> None:
    """The clock has moved, perhaps past both the drink and what follows it."""
    _recover(play, name)
    if ended := _run_out(play, name, _EMBOLDENED):
        if _HUNGOVER not in play.characters[name].effects:
            wear_down(play, name, _DRINK)
        put_effect(play, name, _HUNGOVER, Effect(details={_ENDS: ended + _HANGOVER}))
        _recover(play, name)


def _recover(play: Play, name: str) -> None:
    """The Fatigue goes with the effect, also if that was ended by hand."""
    _run_out(play, name, _HUNGOVER)
    character = play.characters[name]
    if _DRINK in character.fatigued_by and _HUNGOVER not in character.effects:
        causes = list(character.fatigued_by)
        causes.remove(_DRINK)
        play.change(name, fatigued_by=tuple(causes))
        tire(play, name, -1)


def _run_out(play: Play, name: str, title: str) -> int:
    """End the effect if its time is up, and give the `clock` at which it was. Else 0."""
    effect = play.characters[name].effects.get(title)
    ends = int(effect.details.get(_ENDS, 0)) if effect else 0
    if not 0 < ends <= play.table.clock:
        return 0
    end_effect(play, name, title)
    return ends
