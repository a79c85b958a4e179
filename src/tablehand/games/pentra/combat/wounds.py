"""Wounds landing, and the questions that they ask: a resistance, or the death move."""

from collections.abc import Hashable
from typing import Any, Literal

from tablehand.core.model.facts import Modifier, modifiers_of
from tablehand.core.model.steps import Forecast, Question
from tablehand.core.names import counted
from tablehand.core.refusal import Refusal
from tablehand.games.pentra.combat.conditions import inflict, relieve
from tablehand.games.pentra.combat.hits import AttackOdds, Blow, evasion_of, fair_target, strike
from tablehand.games.pentra.model.character import Location
from tablehand.games.pentra.model.content import Play
from tablehand.games.pentra.model.gear import wielded
from tablehand.games.pentra.model.traits import DIE_AND_BONUS
from tablehand.games.pentra.rolls.acting import CHECK_OPTIONS, Choice
from tablehand.games.pentra.rolls.odds import CheckOdds
from tablehand.games.pentra.rolls.rolling import CheckRoll, make_check
from tablehand.games.pentra.rolls.scars import kill
from tablehand.games.pentra.rolls.usage import owe

Danger = Literal["disarmed", "leg_wound", "poisoned", "diseased"]

_ENDURED: tuple[Danger, ...] = ("poisoned", "diseased")
"""A success ends these, whereas it keeps the others from starting."""
_LIMBS: dict[Location, Danger] = {"arms": "disarmed", "legs": "leg_wound"}
_STAKES: dict[Danger, str] = {
    "disarmed": "An arm wound. Check Reflex, or be disarmed.",
    "leg_wound": "A leg wound. Check Fortitude, or it lasts until fully healed.",
    "poisoned": "Check Fortitude to throw off the poison, or take a wound.",
    "diseased": "Check Fortitude to throw off the disease.",
}


def land(play: Play, blow: Blow) -> None:
    """Asks in this order: the death move, the Armor Die, a resistance."""
    name = blow.target.name
    taken = blow.taken(play.rules)
    wear = play.rules.armor_wear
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
    if blow.burns:
        inflict(play, name, "burning")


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
        play.change(name, state="dying")
        play.tell(f"{name} is dying.", name, tone="bad")
        play.ask(DeathMove(name))


def resist(play: Play, name: str, danger: Danger) -> None:
    question = Resist(name, danger)
    if question.options(play):
        play.ask(question)


class Resist(Question[Play], frozen=True):
    kind = "resist"

    danger: Danger

    @property
    def trait(self) -> str:
        return "Reflex" if self.danger == "disarmed" else "Fortitude"

    def about(self) -> Hashable:
        return self.danger

    def options(self, play: Play) -> tuple[str, ...]:
        character = play.characters[self.actor]
        cured = self.danger in _ENDURED and not getattr(character, self.danger)
        return ("roll",) if character.up and not cured else ()

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        success = make_check(play, self.actor, self.trait, options=choice, tn=choice.tn).success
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
        return CheckOdds((self.actor,))


class DeathMove(Question[Play], frozen=True):
    kind = "death_move"
    rolling = ()

    def options(self, play: Play) -> tuple[str, ...]:
        return ("collapse", "blaze") if play.characters[self.actor].state == "dying" else ()

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        if option == "collapse":
            play.tell(f"{self.actor} collapses.", self.actor)
            return
        hero = play.characters[self.actor]
        target = fair_target(play, self.actor, _target(choice))
        name, weapon = wielded(play, hero, choice.weapon)
        rank = hero.rank(weapon.skill)
        base = (Modifier(DIE_AND_BONUS, "Blaze of Glory"), *modifiers_of((rank, weapon.skill)))
        check = CheckRoll(
            actor=hero.name,
            trait=weapon.skill,
            base=base,
            modifiers=(),
            tn=evasion_of(target),
            total=DIE_AND_BONUS + rank,
        )
        land(play, strike(play, check, target.name, (name, weapon), times=2))
        kill(play, self.actor, "A Blaze of Glory")

    def takes(self, option: str) -> tuple[str, ...]:
        return ("target", "weapon") if option == "blaze" else ()

    def yields(self, play: Play) -> bool:
        return True

    def prompt(self, play: Play) -> str:
        return (
            "Dying. Collapse and hope for help, or make one last attack for double wounds and die."
        )

    def label(self, play: Play, option: str) -> str:
        return "Collapse" if option == "collapse" else "Blaze of Glory"

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast | None:
        return AttackOdds.of(play, self.actor, _target(choice)) if option == "blaze" else None


def _target(choice: Choice) -> str:
    if choice.target is None:
        raise Refusal("syntax", "A Blaze of Glory is an attack. Choose its target.")
    return choice.target
