"""Tests: unsettling a foe with a skill."""

from typing import Annotated, Literal

from tablehand.core.language.fields import About
from tablehand.core.language.values import Who
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat.conditions import distract, expose, shake
from tablehand.games.savage.combat.situations import VULNERABLE
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.derived.effects import applying
from tablehand.games.savage.model.derived.traits import linked_attribute, trait_named
from tablehand.games.savage.model.dice import RAISE
from tablehand.games.savage.rolls import aspects
from tablehand.games.savage.rolls.acting import Actions, Mod, Rolled, Trait, begin_action, effort
from tablehand.games.savage.rolls.opposed import Contest, Opposing
from tablehand.games.savage.rolls.results import TraitRoll
from tablehand.games.savage.rolls.rolling import roll_trait


class Testing(Contest, frozen=True):
    effect: str
    aspect: str

    tells = ("opposed", "test")

    def resisted(self, play: Play, roll: TraitRoll) -> None:
        retorts = applying(play, play.characters[self.other], "retort", roll.attempt.occasion)
        if retorts and roll.raises:
            distract(play, self.actor, rule=retorts[0].reason)

    def win(self, play: Play, margin: int) -> None:
        raises = max(0, margin // RAISE)
        if play.rules.aspects == "uses":
            aspects.place(play, self.aspect, self.other, 1 + raises)
        elif play.rules.aspects == "fate":
            aspects.place(play, self.aspect, self.other, 4 if raises else 2)
        elif self.effect == "distracted":
            distract(play, self.other)
        else:
            expose(play, self.other)
        if raises:
            self.outdo(play)

    def outdo(self, play: Play) -> None:
        """What a raise adds."""
        shake(play, self.other)


class Test(Rolled, frozen=True):
    """Unsettle a foe with a skill, which they resist with its attribute."""

    verb = "test"
    title = "Test a foe"
    words = ("actor", "target", "skill")

    target: Who
    skill: Trait
    effect: Annotated[Literal["distracted", "vulnerable"], About("What a win does.")] = "distracted"
    aspect: Annotated[str | None, About("The Aspect that a win makes (a draft rule).")] = None
    mod: Mod = 0
    actions: Actions = 1

    def opposed_by(self) -> str:
        return self.target

    def resolve(self, play: Play) -> None:
        character = begin_action(play, self.actor, actions=self.actions)
        if self.target == self.actor:
            raise Refusal("bad_value", f"{self.actor} cannot Test themselves. Name another.")
        if self.aspect and play.rules.aspects == "none":
            play.forbid("Tests make no Aspects in this campaign. The switch is aspects.")
        skill = trait_named(play, character, self.skill)
        modifiers = effort(play, character, trait=skill, mod=self.mod, actions=self.actions)
        if play.characters[self.target].vulnerable:
            modifiers.append(VULNERABLE)
        roll_trait(
            play,
            character,
            trait=skill,
            purpose=Opposing(self.contest(play, skill), "test"),
            modifiers=modifiers,
            occasion=self.toggles(play),
        )

    def contest(self, play: Play, skill: str) -> Testing:
        return Testing(
            self.actor,
            other=self.target,
            resist=linked_attribute(play, play.characters[self.target], skill),
            effect=self.effect,
            aspect=self.aspect or skill,
        )
