"""Picking up a skill, spoiling a foe's hit, and a poisonous touch."""

from collections.abc import Iterator
from typing import Annotated

from tablehand.core.language.fields import About
from tablehand.core.language.values import Who
from tablehand.core.model.effects import Effect
from tablehand.core.model.steps import Forecast, Pending
from tablehand.core.refusal import Refusal
from tablehand.core.rules.effects import end_effect, put_effect
from tablehand.games.savage.combat.conditions import tire
from tablehand.games.savage.combat.hits import Hit
from tablehand.games.savage.edges.granted import call_on
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.derived.effects import has
from tablehand.games.savage.model.derived.traits import trait_named
from tablehand.games.savage.rolls.acting import (
    Actions,
    Deed,
    Mod,
    Rolled,
    Trait,
    begin_action,
    effort,
    hindered_by,
)
from tablehand.games.savage.rolls.offers import judge, thrown_again
from tablehand.games.savage.rolls.results import Purpose, TraitRoll
from tablehand.games.savage.rolls.rolling import roll_trait
from tablehand.games.savage.scenes.hazards import Poison, expose_to

_STUDIED = "Studied"
_WELL_STUDIED = "Well Studied"


class Studying(Purpose, frozen=True):
    skill: str

    def deed(self, roll: TraitRoll, trait: str) -> str:
        return f"{'picks up' if roll.success else 'fails to pick up'} {self.skill}"

    def land(self, play: Play, roll: TraitRoll) -> None:
        if roll.success:
            source = _WELL_STUDIED if roll.raises else _STUDIED
            learnt = Effect(source=source, details={"subject": self.skill})
            put_effect(play, roll.actor, f"{source}: {self.skill}", learnt)


class Study(Rolled, frozen=True):
    """Roll Smarts for a d4 in a skill that they lack, or a d6 with a raise. It needs the Edge."""

    verb = "study"
    title = "Pick up a skill"
    words = ("actor", "skill")

    skill: Trait
    mod: Mod = 0
    actions: Actions = 1

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return has(play, character, "studies")

    def resolve(self, play: Play) -> None:
        character = begin_action(play, self.actor, actions=self.actions)
        call_on(play, self.actor, "studies", "pick up a skill")
        skill = trait_named(play, character, self.skill)
        if skill in character.traits:
            raise Refusal("bad_value", f"{self.actor} has {skill}. Name a skill that they lack.")
        for title, effect in character.effects.items():
            if effect.source in (_STUDIED, _WELL_STUDIED):
                end_effect(play, self.actor, title)
        modifiers = effort(play, character, "Smarts", self.mod, self.actions)
        occasion = self.toggles(play)
        roll_trait(play, character, "Smarts", Studying(skill), modifiers, occasion=occasion)


def hits_on(play: Play, name: str) -> Iterator[tuple[Pending, TraitRoll]]:
    """The attacks that have hit them, and whose damage is still to be rolled."""
    for pending, question in play.questions():
        if not (isinstance(question, Hit) and question.roll) or pending.secret:
            continue
        if play.sees(question.actor) and any(blow.target == name for blow in question.blows):
            yield pending, question.roll


class Foil(Deed, frozen=True):
    """Make a foe roll their hit again before its damage, with the Edge. The new result stands."""

    verb = "foil"
    title = "Make a foe redo a hit"
    words = ("actor", "foe")
    rolls = True

    foe: Who

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return has(play, character, "foils_hits") and any(hits_on(play, character.name))

    def resolve(self, play: Play) -> None:
        source = call_on(play, self.actor, "foils_hits", "spoil a hit")
        for pending, roll in hits_on(play, self.actor):
            if roll.actor == self.foe:
                text = f"{self.actor} makes {self.foe} try again."
                play.tell(text, self.actor, self.foe, rule=source.reason)
                play.withdraw(pending)
                judge(play, thrown_again(play, roll, roll.extras))
                play.then(*pending.then)
                return
        raise Refusal("no_question", f"{self.foe} has no hit open on {self.actor}. Wait for one.")

    def forecast(self, play: Play) -> Forecast | None:
        rolls = (roll for _, roll in hits_on(play, self.actor) if roll.actor == self.foe)
        return next((roll.stakes().forecast(play, self.foe) for roll in rolls), None)


class Envenom(Deed, frozen=True):
    """Poison someone whom they have touched, with the ability."""

    verb = "poison"
    title = "Poison with a touch"
    words = ("actor", "target")

    target: Who
    type: Annotated[Poison, About("Any but mild costs a Fatigue.")] = "mild"

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return has(play, character, "poison_touch") and not hindered_by(character)

    def resolve(self, play: Play) -> None:
        begin_action(play, self.actor)
        if self.target == self.actor:
            raise Refusal("bad_value", f"{self.actor} cannot poison themselves. Name another.")
        source = call_on(play, self.actor, "poison_touch", "poison with a touch")
        text = f"{self.actor}'s touch poisons {self.target}."
        play.tell(text, self.actor, self.target, rule=source.reason)
        if self.type != "mild":
            call_on(play, self.actor, "strong_poison", "use a strong poison")
            tire(play, self.actor, 1)
        expose_to(play, self.target, "poison", 0, self.type)
