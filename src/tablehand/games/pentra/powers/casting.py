"""Power: casting, and the Drain that follows."""

from math import ceil
from typing import Annotated

from tablehand.core.language.fields import About
from tablehand.core.language.values import Text, Who
from tablehand.core.names import find
from tablehand.core.refusal import Refusal
from tablehand.games.pentra.combat.conditions import inflict
from tablehand.games.pentra.combat.hits import Blow, steps_above
from tablehand.games.pentra.combat.wounds import land
from tablehand.games.pentra.model.character import Character
from tablehand.games.pentra.model.content import Play, traits_in
from tablehand.games.pentra.model.pack import USUAL_POINTS, Points, Power
from tablehand.games.pentra.model.traits import POWER, loosely, named
from tablehand.games.pentra.rolls.acting import Checking
from tablehand.games.pentra.rolls.rolling import CheckRoll, make_check
from tablehand.games.pentra.rolls.usage import owe
from tablehand.games.pentra.scenes.healing import restore

_BASE_TARGET = 7
_BASE_DRAIN = 1


def cast_target(points: int) -> int:
    return _BASE_TARGET + ceil(points / USUAL_POINTS)


def drain_range(points: int) -> int:
    return _BASE_DRAIN + ceil(points / USUAL_POINTS)


def castable(play: Play) -> dict[str, Power]:
    """The setting's powers, then Power and its skills as powers with no effect of their own."""
    if not play.rules.power:
        return {}
    traits = (POWER, *traits_in(play).under(POWER))
    return play.content.powers | {trait: Power(skill=trait) for trait in traits}


def trained(character: Character, power: Power) -> bool:
    return power.skill == POWER or character.rank(power.skill) > 0


def _powers(play: Play, character: Character | None) -> list[str]:
    return [n for n, power in castable(play).items() if not character or trained(character, power)]


class Cast(Checking, frozen=True):
    """Check Power, a Power skill or one of the setting's powers. The Drain Die is then checked."""

    verb = "cast"
    title = "Cast"
    words = ("actor", "power")

    power: Annotated[str, Text(_powers)]
    points: Annotated[Points | None, About("Each 10 add 1 to the target and to Drain.")] = None
    target: Annotated[Who | None, About("Whom it lands on. Healing is otherwise theirs.")] = None

    @classmethod
    def offered_to(cls, play: Play, character: Character) -> bool:
        return play.rules.power and character.up and character.drain != "empty"

    def resolve(self, play: Play) -> None:
        name, power = self._known(play)
        caster = self.begin(play)
        points = self.points or power.points
        if name in play.content.powers and points < power.points:
            points = power.points
            play.tell_numbers(f"{name} takes at least {points} points.", self.actor)
        target = self.target or (self.actor if power.healing and not power.hostile else None)
        if caster.drain == "empty":
            raise Refusal("cannot_afford", f"{self.actor}'s Drain Die is Empty. Rest to refill it.")
        if not trained(caster, power):
            play.forbid(f"{self.actor} has no rank in {power.skill}.")
        if self.target and play.characters[self.target].dead:
            play.forbid(f"{self.target} is dead.")
        aimed = f" at {target}" if target else ", which affects no one" if power.hostile else ""
        spell = "a power" if name == power.skill else name
        check = make_check(
            play,
            name=self.actor,
            trait=power.skill,
            options=self,
            tn=cast_target(points),
            deed=f"casting {spell}{aimed}",
            subject=target,
        )
        if check.success and target:
            _take_effect(play, power, check, target)
        owe(play, self.actor, "Drain", drain_range(points))

    def _known(self, play: Play) -> tuple[str, Power]:
        powers = castable(play)
        if not powers:
            raise Refusal("unknown_name", "This campaign has no Power. The GM can switch it on.")
        if not find(self.power, powers, loosely) and (trait := traits_in(play).find(self.power)):
            raise Refusal("bad_value", f"{trait} is no Power skill. Roll it as a plain check.")
        name = named("power", self.power, powers)
        return name, powers[name]


def power_wounds(power: Power, tn: int, total: int) -> int:
    return power.wounds + (steps_above(tn, total, power.step) if power.step else 0)


def _take_effect(play: Play, power: Power, check: CheckRoll, target: str) -> None:
    if power.wounding:
        land(play, Blow(play.characters[target], power_wounds(power, check.tn, check.total)))
    if power.healing and not play.characters[target].dead:
        restore(play, target, power.healing)
    if power.condition:
        inflict(play, target, power.condition)
