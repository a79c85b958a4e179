"""Dying: the death move, and the ways in which dying ends."""

from typing import Annotated, Literal

from tablehand.core.language.fields import About
from tablehand.core.language.values import Who
from tablehand.core.model.facts import Modifier
from tablehand.core.model.steps import Forecast, Question
from tablehand.core.refusal import Refusal
from tablehand.games.pentra.combat.hits import AttackOdds, evasion_of, fair_target, strike
from tablehand.games.pentra.combat.wounds import wound
from tablehand.games.pentra.model.character import Character, Count
from tablehand.games.pentra.model.content import Play
from tablehand.games.pentra.model.gear import wielded
from tablehand.games.pentra.model.traits import DIE_AND_BONUS
from tablehand.games.pentra.rolls.acting import Checking, Choice, Personal, TargetNumber
from tablehand.games.pentra.rolls.odds import CheckOdds
from tablehand.games.pentra.rolls.rolling import CheckRoll, make_check, modifiers_of
from tablehand.games.pentra.rolls.scars import kill
from tablehand.games.pentra.rolls.usage import owe


class DeathMove(Question, frozen=True):
    kind, rolling = "death_move", ()

    def options(self, play: Play) -> tuple[str, ...]:
        return ("collapse", "blaze") if play.characters[self.actor].state == "dying" else ()

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        if option == "collapse":
            play.tell(f"{self.actor} collapses.", self.actor)
            return
        hero, target = play.characters[self.actor], fair_target(play, self.actor, _target(choice))
        name, weapon = wielded(play, hero, choice.weapon)
        rank = hero.rank(weapon.skill)
        base = (Modifier(DIE_AND_BONUS, "Blaze of Glory"), *modifiers_of((rank, weapon.skill)))
        check = CheckRoll(
            hero.name, weapon.skill, base, (), evasion_of(target), DIE_AND_BONUS + rank
        )
        strike(play, check, target.name, (name, weapon), times=2)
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


def end_dying(play: Play, name: str, state: Literal["up", "stable"]) -> None:
    """The Death Die is checked against the turns spent dying."""
    turns = play.characters[name].down
    play.change(name, state=state, down=0)
    play.tell(f"{name} is {'back up' if state == 'up' else 'stable'}.", name, tone="good")
    if turns:
        owe(play, name, "Death", turns)


def the_dying(play: Play) -> list[str]:
    return [n for n, one in play.characters.items() if one.state == "dying" and play.sees(n)]


class Stabilize(Checking, frozen=True):
    """Check Medicine to stop someone dying."""

    verb, title, words = "stabilize", "Stabilize", ("actor", "patient")

    patient: Who
    tn: TargetNumber = None

    @classmethod
    def suits(cls, play: Play, character: Character) -> bool:
        return character.up and bool(the_dying(play))

    def resolve(self, play: Play) -> None:
        if play.characters[self.patient].state != "dying":
            raise Refusal("bad_value", f"{self.patient} is not dying. Name someone who is.")
        self.begin(play)
        if make_check(play, self.actor, play.content.skill("Medicine"), self, self.tn).success:
            end_dying(play, self.patient, "stable")

    def forecast(self, play: Play) -> Forecast:
        return CheckOdds(self.actor)


class Hurt(Personal, frozen=True):
    """Deal wounds that no armor stops, as from a fall or a trap."""

    verb, title, words = "hurt", "Take wounds", ("actor", "wounds")

    wounds: Annotated[Count, About("Taken off Health.")]

    def resolve(self, play: Play) -> None:
        if self.wounds and not play.characters[self.actor].dead:
            wound(play, self.actor, self.wounds)
        else:
            play.tell_numbers(f"{self.actor} is no worse off.", self.actor)
