"""Hazards: those that tire, poison, falling and fire."""

from collections.abc import Hashable
from typing import Annotated, Any, Literal

from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.values import Number, Whom
from tablehand.core.model.effects import Effect
from tablehand.core.model.facts import Modifier
from tablehand.core.model.steps import Forecast, Question
from tablehand.core.model.verbs import Verb
from tablehand.core.names import find, listed
from tablehand.core.refusal import Refusal
from tablehand.core.rules.effects import put_effect
from tablehand.games.savage.combat.conditions import distract, stun, tire
from tablehand.games.savage.combat.harming.damage import Blow, roll_damage
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.defined.vocabulary import RollFact
from tablehand.games.savage.model.derived.effects import Occasion, applying
from tablehand.games.savage.model.derived.traits import called
from tablehand.games.savage.model.dice import read_damage
from tablehand.games.savage.rolls.modifiers import given
from tablehand.games.savage.rolls.odds import HarmOdds
from tablehand.games.savage.rolls.results import Purpose, TraitRoll
from tablehand.games.savage.scenes.common.asking import AskedRoll, Demanded
from tablehand.games.savage.scenes.common.harm import (
    BRUISES,
    DYING,
    POISON,
    Inflict,
    bruise,
    in_words,
    knock_out,
    rated,
    wear_down,
)
from tablehand.games.savage.scenes.common.staging import in_view, taking_part

Kind = Literal[
    "bruises", "cold", "heat", "hunger", "thirst", "sleep", "radiation", "disease", "smoke",
    "poison", "fall", "fire",
]  # fmt: skip
Poison = Literal["mild", "knockout", "paralysing", "lethal"]
Carried = tuple[Kind, int, Poison]
"""A hazard that a melee attack brings, with its modifier."""

BURNING = "Burning"

_OPTIONS_OF = {"type": "poison", "inches": "fall", "size": "fire", "burning": "fire"}
_INCHES_A_DIE = 2
_MOST_FALL_DICE = 10
_CARRIED: dict[str, tuple[Kind, Poison]] = {
    "poisons": ("poison", "mild"),
    "paralyses": ("poison", "paralysing"),
    "infects": ("disease", "mild"),
}


class CallHazard(Verb[Play], frozen=True):
    """Expose those named, or else every hero, to a hazard."""

    verb = "hazard"
    title = "Hazard"
    words = ("kind", "*names")

    kind: Kind
    names: Whom = ()
    mod: Annotated[int, About("Added to each roll.", "Modifier")] = 0
    type: Annotated[Poison | None, About("Of poison. It is mild by default.")] = None
    inches: Annotated[int | None, Number(_INCHES_A_DIE), About("How far they fall.")] = None
    size: Annotated[int | None, Number(1, 4), About("Of the fire, in d6 of damage.")] = None
    burning: Annotated[bool, About("They catch fire, and burn each turn.")] = False

    @classmethod
    def offered(cls, play: Play, character: Any) -> bool:
        return character is None

    def subjects(self) -> tuple[str, ...]:
        return ()

    def resolve(self, play: Play) -> None:
        for key, kind in _OPTIONS_OF.items():
            if getattr(self, key) and self.kind != kind:
                raise Refusal("bad_value", f"{key}= is only for {kind}. Leave it out.")
        if self.kind == "fall" and not self.inches:
            raise Refusal("bad_value", "A fall needs its height. Add one, such as inches=6.")
        names = taking_part(play, self.names)
        seen = in_view(play, names)
        play.tell(f"A hazard for {listed(seen)}: {self.kind}.", *seen, story="event")
        for name in names:
            self._expose(play, name)

    def _expose(self, play: Play, name: str) -> None:
        if self.inches:
            dice = min(self.inches // _INCHES_A_DIE, _MOST_FALL_DICE)
            play.ask(HazardDamage(name, "fall", f"{dice}d6+{dice}", self.mod))
        elif self.kind == "fire":
            fire = Effect(details={"damage": f"{self.size or 1}d6", "mod": self.mod})
            if self.burning:
                put_effect(play, name, BURNING, fire)
            _ask_fire(play, name, fire)
        else:
            expose_to(play, name, self.kind, self.mod, self.type or "mild")


def expose_to(play: Play, name: str, kind: Kind, mod: int, poison: Poison) -> None:
    occasion = Occasion(kind="hazard", type=kind)
    if immune := applying(play, play.characters[name], "no_hazard", occasion):
        play.tell_numbers(f"{name} needs no roll against {kind}.", name, rule=immune[0].reason)
    else:
        play.ask(HazardCheck(name, kind, mod, poison))


def carried_by(play: Play, attacker: Character) -> list[Carried]:
    return [
        (kind, mod, poison)
        for key, (kind, poison) in _CARRIED.items()
        for mod in rated(play, attacker, key)
    ]


def _ask_fire(play: Play, name: str, fire: Effect) -> None:
    play.ask(HazardDamage(name, "fire", str(fire.details["damage"]), int(fire.details["mod"])))


def burn(play: Play, name: str) -> None:
    """Their turn begins. A `Burning` made with `effect` is only a reminder."""
    effects = play.characters[name].effects
    title = find(BURNING, effects)
    if title and "damage" in effects[title].details:
        _ask_fire(play, name, effects[title])


class Withstanding(Demanded, frozen=True):
    kind = "hazard"

    hazard: Kind
    poison: Poison

    def occasion(self, given: Occasion, trait: str) -> Occasion:
        tires = self.hazard != "poison" or self.poison == "mild"
        facts: tuple[RollFact, ...] = ("fatigue",) if tires else ()
        return replace(super().occasion(given, trait), type=self.hazard, facts=facts)

    def deed(self, roll: TraitRoll, trait: str) -> str:
        return f"{'withstands' if roll.success else 'suffers from'} the {in_words(self.hazard)}"

    def land(self, play: Play, roll: TraitRoll) -> None:
        name = roll.actor
        if roll.success:
            return
        if self.hazard == BRUISES:
            bruise(play, name)
        elif self.hazard == "smoke":
            tire(play, name, 1)
        elif self.hazard == "poison":
            self._poison(play, name, doses=1 + roll.crit)
        else:
            wear_down(play, name, self.hazard, 2 if self.hazard == "thirst" and roll.crit else 1)

    def _poison(self, play: Play, name: str, *, doses: int) -> None:
        distract(play, name)
        if self.poison == "mild":
            wear_down(play, name, POISON, doses)
        elif self.poison == "knockout":
            knock_out(play, name)
        else:
            stun(play, name)
        if self.poison == "lethal":
            put_effect(play, name, DYING, Effect())
            play.then(Inflict(name, doses))


class HazardCheck(AskedRoll, frozen=True):
    kind = "hazard"

    hazard: Kind
    mod: int
    poison: Poison

    def about(self) -> Hashable:
        return self.hazard, self.poison

    def trait(self, play: Play) -> str:
        return called(play, "Athletics") if self.hazard == BRUISES else "Vigor"

    def purpose(self) -> Purpose:
        return Withstanding(self.hazard, self.poison)

    def modifiers(self, play: Play) -> list[Modifier]:
        return given(self.mod)

    def situation(self, play: Play) -> str:
        return f"Withstand the {in_words(self.hazard)}."

    def keys(self, play: Play) -> dict[str, Any]:
        return {"hazard": self.hazard}


class HazardDamage(Question[Play], frozen=True):
    """Damage that no one deals, and so that no one can reroll."""

    kind = "hazard"

    hazard: str
    damage: str
    mod: int = 0

    def about(self) -> Hashable:
        return self.hazard

    def victim(self) -> str:
        return self.actor

    def occasion(self, play: Play) -> Occasion:
        return Occasion(type=self.hazard)

    def options(self, play: Play) -> tuple[str, ...]:
        return () if play.characters[self.victim()].dead else ("roll",)

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        damage = read_damage(self.damage)
        blow = Blow(
            self.victim(),
            str(replace(damage, plus=0)),
            modifiers=(Modifier(damage.plus, self.hazard),) if damage.plus else (),
            occasion=self.occasion(play),
        )
        roll_damage(play, None, blow, self.mod + choice.mod, choice.total)

    def takes(self, option: str) -> tuple[str, ...]:
        return "mod", "total"

    def prompt(self, play: Play) -> str:
        return f"Roll the damage of the {self.hazard}."

    def label(self, play: Play, option: str) -> str:
        return f"Roll {self.damage}"

    def keys(self, play: Play) -> dict[str, Any]:
        return {"hazard": self.hazard}

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return HarmOdds.on(play, self.victim())
