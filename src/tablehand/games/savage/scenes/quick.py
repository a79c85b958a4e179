"""Quick Encounters: one roll each decides the whole scene."""

from typing import Annotated, Any

from tablehand.core.language.fields import About
from tablehand.core.language.values import Whom
from tablehand.core.model.facts import Modifier
from tablehand.core.model.state import excluding
from tablehand.core.model.verbs import Verb
from tablehand.core.names import counted, fold
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.defined.pack import ATTRIBUTES
from tablehand.games.savage.model.derived.traits import called, step_of, trait_named
from tablehand.games.savage.model.scenes import QuickEncounter
from tablehand.games.savage.rolls.modifiers import given
from tablehand.games.savage.rolls.results import Purpose, TraitRoll
from tablehand.games.savage.scenes.common.asking import AskedRoll, Demanded
from tablehand.games.savage.scenes.common.harm import Inflict, RollHarm, bruise
from tablehand.games.savage.scenes.common.staging import (
    decide,
    open_scene,
    taking_part,
    undecided,
    update,
)


class StartQuick(Verb[Play], frozen=True):
    """Start a Quick Encounter: those named, or else every hero, each roll a skill once."""

    verb = "quick"
    title = "Quick Encounter"
    words = ("encounter", "*names")

    encounter: str
    names: Whom = ()
    danger: Annotated[bool, About("Anything short of a raise hurts.", "Dangerous")] = False
    mod: Annotated[int, About("Added to each roll.", "Modifier")] = 0

    @classmethod
    def offered(cls, play: Play, character: Any) -> bool:
        return character is None and not undecided(play, QuickEncounter)

    def subjects(self) -> tuple[str, ...]:
        return ()

    def resolve(self, play: Play) -> None:
        names = taking_part(play, self.names)
        quick = open_scene(
            play,
            QuickEncounter,
            title=self.encounter,
            goal=len(names),
            danger=self.danger,
            mod=self.mod,
            waiting=names,
        )
        for name in names:
            play.ask(QuickRoll(name, quick.number, self.mod, danger=self.danger))


def best_skill(play: Play, character: Character) -> str:
    skills = sorted((trait for trait in character.traits if trait not in ATTRIBUTES), key=fold)
    unskilled = called(play, "Athletics")
    return max(skills, key=lambda skill: step_of(play, character, skill) or 0, default=unskilled)


def count_in(play: Play, quick: QuickEncounter, name: str, tokens: int) -> None:
    """`name` has done what they can. The last to do so decides it."""
    waiting = excluding(name, quick.waiting)
    quick = update(play, quick, tokens=quick.tokens + tokens, waiting=waiting)
    if not waiting:
        result = "won" if quick.tokens >= quick.goal else "lost"
        decide(play, quick, result, f"is {result}, with {counted(quick.tokens, 'token')}")


class Braving(Demanded, frozen=True):
    kind = "quick"

    scene: int
    danger: bool

    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return True

    def land(self, play: Play, roll: TraitRoll) -> None:
        name = roll.actor
        quick = undecided(play, QuickEncounter, self.scene)
        if quick is None:
            return
        if self.danger and not roll.success:
            play.then(RollHarm(name) if roll.crit else Inflict(name, 1))
        elif self.danger and not roll.raises:
            bruise(play, name)
        count_in(play, quick, name, roll.success + roll.raises)


class QuickRoll(AskedRoll, frozen=True):
    kind = "quick"

    scene: int
    mod: int
    danger: bool

    def trait(self, play: Play) -> str:
        return best_skill(play, play.characters[self.actor])

    def purpose(self) -> Purpose:
        return Braving(self.scene, danger=self.danger)

    def modifiers(self, play: Play) -> list[Modifier]:
        return given(self.mod)

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        typed = choice.trait or self.trait(play)
        self.make(play, trait_named(play, play.characters[self.actor], typed), choice)

    def lapse(self, play: Play) -> None:
        if quick := undecided(play, QuickEncounter, self.scene):
            count_in(play, quick, self.actor, 0)

    def takes(self, option: str) -> tuple[str, ...]:
        return *super().takes(option), "trait"

    def situation(self, play: Play) -> str:
        risk = " Anything short of a raise will hurt." if self.danger else ""
        return f"Say what you do, and roll a skill for it.{risk}"
