"""Support, and the house rule that makes a following roll Support for the one that failed."""

from typing import Annotated, Any

from msgspec import field
from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.values import Who, Whom
from tablehand.core.names import counted, listed, signed
from tablehand.core.refusal import Refusal
from tablehand.games.savage.model.character import Lead, Play
from tablehand.games.savage.model.derived.effects import Occasion, total
from tablehand.games.savage.model.derived.traits import trait_named
from tablehand.games.savage.model.dice import TARGET_NUMBER
from tablehand.games.savage.rolls.acting import (
    MOST_SUPPORT,
    Actions,
    Mod,
    Rolled,
    Trait,
    begin_action,
    effort,
    require,
    use_limited,
)
from tablehand.games.savage.rolls.offers import Consequence, Reroll
from tablehand.games.savage.rolls.results import RAISED, Mark, Purpose, TraitRoll
from tablehand.games.savage.rolls.rolling import roll_trait

_MOST_SUPPORTED = 6


def support_from(roll: TraitRoll) -> int:
    return -2 if roll.crit else 2 if roll.raises else int(roll.success)


class Supporting(Purpose, frozen=True):
    kind = "support"

    ally: Who
    lasting: str | None

    def helps(self, name: str) -> bool:
        return name == self.ally

    def land(self, play: Play, roll: TraitRoll) -> None:
        self.give(play, roll.actor, self.ally, support_from(roll))

    def give(self, play: Play, giver: str, name: str, bonus: int) -> None:
        ally = play.characters[name]
        if not bonus:
            return
        if self.lasting:
            lasting = ally.lasting | {self.lasting: ally.lasting.get(self.lasting, 0) + bonus}
            play.change(name, lasting=lasting)
        else:
            play.change(name, support=ally.support + bonus)
        text = f"{name} has {signed(bonus)} on their next {self.lasting or 'trait'} roll."
        play.tell_numbers(text, name, giver, rule="Support")

    def others(self) -> tuple[str, ...]:
        return (self.ally,)

    def deed(self, roll: TraitRoll, trait: str) -> str:
        return f"{'supports' if roll.success else 'fails to support'} {self.ally}"


class SupportingSeveral(Supporting, frozen=True):
    """A die for each ally, whose grade is their bonus."""

    also: Whom = ()

    def helps(self, name: str) -> bool:
        return name in self.others()

    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return min(roll.grades) < RAISED

    def land(self, play: Play, roll: TraitRoll) -> None:
        for name, grade in zip(self.others(), roll.grades, strict=True):
            self.give(play, roll.actor, name, support_from(roll) if roll.crit else grade)

    def others(self) -> tuple[str, ...]:
        return self.ally, *self.also

    def deed(self, roll: TraitRoll, trait: str) -> str:
        helped = [name for name, grade in zip(self.others(), roll.grades, strict=True) if grade]
        return f"supports {listed(helped)}" if helped else "fails to support anyone"


class Support(Rolled, frozen=True):
    """Roll a trait to add to an ally's next roll: +1, or +2 with a raise."""

    verb = "support"
    title = "Support"
    words = ("actor", "ally", "trait")

    ally: Who
    trait: Trait
    mod: Mod = 0
    actions: Actions = 1
    lasting: Annotated[
        Trait | None, About("Keep it until this trait is rolled (a draft rule).", "Lasting, for")
    ] = field(default=None, name="for")
    also: Annotated[Whom, About("Further allies, a die each, with the Edge.", "And for")] = ()

    def resolve(self, play: Play) -> None:
        character = begin_action(play, self.actor, actions=self.actions)
        if self.actor in (self.ally, *self.also):
            raise Refusal("bad_value", f"{self.actor} cannot Support themselves. Name an ally.")
        lasting = None
        if self.lasting:
            require(play, "lasting_support", "lasting Support")
            lasting = trait_named(play, play.characters[self.ally], self.lasting)
        trait = trait_named(play, character, self.trait)
        purpose = self.purpose(play, lasting)
        marks: tuple[Mark, ...] = ()
        if also := tuple(name for name in dict.fromkeys(self.also) if name != self.ally):
            self._allow_several(play, trait, purpose, 1 + len(also))
            purpose = SupportingSeveral(self.ally, lasting, also)
            marks = tuple(
                Mark(name, TARGET_NUMBER, bonus=0, modifiers=(), gangup=0, was_down=False)
                for name in purpose.others()
            )
        modifiers = effort(play, character, trait, self.mod, self.actions)
        modifiers += purpose.circumstances(play, self.actor)
        roll_trait(
            play,
            character,
            trait,
            purpose=purpose,
            modifiers=modifiers,
            marks=marks,
            count=len(marks) or 1,
            occasion=self.toggles(play),
        )

    def _allow_several(self, play: Play, trait: str, purpose: Purpose, count: int) -> None:
        if type(purpose) is not Supporting:
            raise Refusal("bad_value", "also= is only for plain Support. Leave it out.")
        if count > _MOST_SUPPORTED:
            raise Refusal("too_large", f"One roll Supports {_MOST_SUPPORTED} at most. Name fewer.")
        occasion = Occasion(kind="support", trait=trait)
        most = total(play, play.characters[self.actor], "support_dice", occasion) or 1
        if count > most:
            play.forbid(
                f"{self.actor}'s {trait} Supports {counted(most, 'ally', 'allies')} at most."
            )
        use_limited(play, self.actor)

    def purpose(self, play: Play, lasting: str | None) -> Purpose:
        return Supporting(self.ally, lasting)


def followed_total(lead: Lead) -> int:
    return lead.total + min(sum(lead.followers.values()), MOST_SUPPORT)


def has_succeeded(lead: Lead) -> bool:
    return lead.success or (not lead.crit and followed_total(lead) >= lead.tn)


def why_not_follow(play: Play, name: str, leader: str) -> str:
    lead = play.characters[leader].last_roll
    if name == leader:
        return f"{name} cannot follow their own roll."
    if lead is None:
        return f"{leader} has made no roll to follow."
    if has_succeeded(lead):
        return f"{leader}'s roll has already succeeded."
    if lead.crit:
        return f"{leader}'s roll was a critical failure, which no one can rescue."
    return f"{name} has already followed that roll." if name in lead.followers else ""


def begin_following(play: Play, name: str, leader: str) -> None:
    """The lead's open question closes on its default, and then their roll must still need help."""
    if not play.knows_numbers(leader):
        raise Refusal("forbidden", "Only the GM can follow an NPC's roll. Ask them.")
    while asked := [
        (pending, question)
        for pending, question in play.questions()
        if isinstance(question, Reroll | Consequence)
        and question.roll.actor == leader
        and question.roll.attempt.purpose.kind in ("trait", "haggle", "deceive")
    ]:
        play.close(*asked[0])
    reason = why_not_follow(play, name, leader)
    if play.characters[leader].last_roll is None and name != leader:
        raise Refusal("bad_value", f"{reason} Leave out after=.")
    if reason:
        play.forbid(reason)


def follow(play: Play, roll: TraitRoll, leader: str) -> None:
    """Count the follower's result as it now is."""
    lead = play.characters[leader].last_roll
    if lead:
        followers = lead.followers | {roll.actor: support_from(roll)}
        play.change(leader, last_roll=replace(lead, followers=followers))


def lead_keys(play: Play, leader: str) -> dict[str, Any] | None:
    lead = play.characters[leader].last_roll
    if lead is None:
        return None
    return {"actor": leader, "total": followed_total(lead), "success": has_succeeded(lead)}
