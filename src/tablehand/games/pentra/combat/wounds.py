"""Wounds, armor, and the conditions that are resisted."""

from typing import Any, Literal

from msgspec import Struct

from tablehand.core.model.steps import Forecast, Question
from tablehand.core.names import counted
from tablehand.games.pentra.model.character import (
    Character,
    Condition,
    Location,
    WoundStep,
    in_words,
)
from tablehand.games.pentra.model.content import Play
from tablehand.games.pentra.model.switches import Rules
from tablehand.games.pentra.rolls.acting import CHECK_OPTIONS, Choice
from tablehand.games.pentra.rolls.odds import CheckOdds
from tablehand.games.pentra.rolls.rolling import make_check
from tablehand.games.pentra.rolls.scars import kill
from tablehand.games.pentra.rolls.usage import owe

Danger = Literal["disarmed", "leg_wound", "poisoned", "diseased"]

_ENDURED: tuple[Danger, ...] = ("poisoned", "diseased")
_LIMBS: dict[Location, Danger] = {"arms": "disarmed", "legs": "leg_wound"}
_STAKES: dict[Danger, str] = {
    "disarmed": "An arm wound. Check Reflex, or be disarmed.",
    "leg_wound": "A leg wound. Check Fortitude, or it lasts until fully healed.",
    "poisoned": "Check Fortitude to throw off the poison, or take a wound.",
    "diseased": "Check Fortitude to throw off the disease.",
}


def steps_above(tn: int, total: int, step: WoundStep) -> int:
    """How many odd, even or whole numbers lie above `tn`, up to and including `total`."""
    if step == "every":
        return total - tn
    odd = step == "odd"
    return (total + odd) // 2 - (tn + odd) // 2


class Blow(Struct, frozen=True):
    """Wounds on their way to a target."""

    target: Character
    wounds: int
    at: Location = "torso"

    @property
    def armored(self) -> bool:
        return self.target.armor > 0 and self.at in self.target.covers

    def taken(self, rules: Rules) -> int:
        stopped = self.target.armor if self.armored else 0
        if self.target.armor_die == "empty":
            stopped = stopped // 2 if rules.broken_armor == "half" else 0
        return max(0, self.wounds - stopped)


def land(play: Play, blow: Blow) -> None:
    """Asks in this order: the death move, the Armor Die, a resistance."""
    name, taken, wear = blow.target.name, blow.taken(play.rules), play.rules.armor_wear
    if taken:
        wound(play, name, taken)
    elif blow.wounds:
        play.tell_numbers(f"{name}'s armor stops it all.", name)
    if blow.wounds and blow.armored and (wear == "all" or (wear == "pcs" and not blow.target.npc)):
        owe(play, name, "Armor", blow.wounds)
    if taken and blow.at == "head":
        inflict(play, name, "head_wound")
    elif taken and blow.at in _LIMBS:
        resist(play, name, _LIMBS[blow.at])


def wound(play: Play, name: str, wounds: int, rule: str = "") -> None:
    old = play.characters[name]
    if old.dead:
        return
    health = max(0, old.health - wounds)
    play.change(name, health=health)
    text = f"{name} takes {counted(wounds, 'wound')}, and has {health} Health."
    play.tell_numbers(text, name, tone="bad", rule=rule)
    if old.npc and not health:
        kill(play, name)
        return
    inflict(play, name, "shaken")
    if not health and old.state != "dying":
        # The death move's attack lands through this module, so it is imported late.
        from tablehand.games.pentra.combat.dying import DeathMove

        play.change(name, state="dying")
        play.tell(f"{name} is dying.", name, tone="bad")
        play.ask(DeathMove(name))


def inflict(play: Play, name: str, condition: Condition) -> None:
    old = play.characters[name]
    if old.dead:
        return
    play.change(name, **{condition: True}, rallying=old.rallying and condition != "shaken")
    if not getattr(old, condition):
        words = in_words(condition).lower()
        play.tell(f"{name} {'has a' if 'wound' in words else 'is'} {words}.", name, tone="bad")


def relieve(play: Play, name: str, *conditions: Condition) -> None:
    for condition in conditions:
        if getattr(play.characters[name], condition):
            play.change(name, **{condition: False})
            words = in_words(condition).lower()
            ended = f"no longer has a {words}" if "wound" in words else f"is no longer {words}"
            play.tell(f"{name} {ended}.", name, tone="good")


def resist(play: Play, name: str, danger: Danger) -> None:
    question = Resist(name, danger)
    if question.options(play):
        play.ask(question)


class Resist(Question, frozen=True):
    kind = "resist"

    danger: Danger

    @property
    def trait(self) -> str:
        return "Reflex" if self.danger == "disarmed" else "Fortitude"

    def options(self, play: Play) -> tuple[str, ...]:
        character = play.characters[self.actor]
        cured = self.danger in _ENDURED and not getattr(character, self.danger)
        return ("roll",) if character.up and not cured else ()

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        success = make_check(play, self.actor, self.trait, choice, choice.tn).success
        if success and self.danger in _ENDURED:
            relieve(play, self.actor, self.danger)
        elif not success and self.danger == "poisoned":
            wound(play, self.actor, 1, "Poison")
        elif not success:
            inflict(play, self.actor, self.danger)

    def takes(self, option: str) -> tuple[str, ...]:
        return CHECK_OPTIONS

    def prompt(self, play: Play) -> str:
        return _STAKES[self.danger]

    def label(self, play: Play, option: str) -> str:
        return f"Roll {self.trait}"

    def keys(self, play: Play) -> dict[str, Any]:
        return {"trait": self.trait}

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return CheckOdds(self.actor)
