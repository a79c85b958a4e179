"""Power Points: paying them and getting them back."""

from tablehand.core.model.facts import Tally
from tablehand.core.names import counted
from tablehand.core.refusal import Refusal
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.derived.traits import max_pp_of

POWER_POINTS = "Power Points"
STORED = "stored_pp"
"""The detail of an effect that holds points of whoever it is `by`, as an arcane device does."""


def afford_points(character: Character, points: int) -> None:
    if points > character.pp:
        left = counted(character.pp, "Power Point")
        raise Refusal(
            "cannot_afford", f"{character.name} has {left} and needs {points}. Rest first."
        )


def pay_points(play: Play, name: str, points: int, reason: str, verb: str = "spends") -> int:
    """Pays no more than they have, and returns what that came to."""
    points = min(points, play.characters[name].pp)
    if points:
        play.change(name, pp=play.characters[name].pp - points, untried=False)
        text = f"{name} {verb} {counted(points, 'Power Point')}."
        play.tally(Tally(name, POWER_POINTS, -points, reason), text)
    return points


def gain_points(play: Play, name: str, points: int, reason: str) -> None:
    """Even past their maximum."""
    if points > 0:
        play.change(name, pp=play.characters[name].pp + points)
        text = f"{name} regains {counted(points, 'Power Point')}."
        play.tally(Tally(name, POWER_POINTS, points, reason), text)


def room_for_points(play: Play, character: Character) -> int:
    stored = sum(
        int(effect.details.get(STORED, 0))
        for holder in play.characters.values()
        for effect in holder.effects.values()
        if effect.by == character.name
    )
    return max(0, max_pp_of(play, character) - stored - character.pp)


def restore_points(play: Play, name: str, points: int, reason: str) -> None:
    gain_points(play, name, min(points, room_for_points(play, play.characters[name])), reason)
