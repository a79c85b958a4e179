"""Making a trait roll, and what may change it: a Benny, an Aspect or a consequence."""

from typing import ClassVar

from msgspec.structs import replace

from tablehand.core.chance.cards import JOKERS
from tablehand.core.model.facts import Modifier
from tablehand.core.model.steps import Forecast, Question, Step
from tablehand.core.names import GM
from tablehand.core.rules.rolls import SecondChance, Unlabelled
from tablehand.games.savage.model.character import Character, Choice, Play
from tablehand.games.savage.model.dice import D12, TARGET_NUMBER, sides_of, trait_dice
from tablehand.games.savage.model.traits import current, effects_of, from_edges
from tablehand.games.savage.rolls import aspects
from tablehand.games.savage.rolls.bennies import award, can_pay, narrate, pay
from tablehand.games.savage.rolls.odds import RaiseOdds, RollOdds
from tablehand.games.savage.rolls.readings import CONFIRMING, many_ones
from tablehand.games.savage.rolls.results import (
    Attempt,
    Mark,
    Purpose,
    TraitRoll,
    TraitThrow,
    scored,
)

JOKER = Modifier(2, "Joker")
MOST_WOUND_PENALTY = 3

_UNSKILLED = Modifier(-2, "unskilled")
_DISTRACTED = Modifier(-2, "Distracted")


def given(mod: int) -> list[Modifier]:
    return [Modifier(mod, "circumstances")] if mod else []


def roll_trait(
    play: Play,
    character: Character,
    trait: str,
    purpose: Purpose,
    modifiers: list[Modifier],
    *,
    tn: int = TARGET_NUMBER,
    marks: tuple[Mark, ...] = (),
    count: int = 1,
    wild: bool = False,
) -> None:
    """`wild` lends an Extra a Wild Die, as a group roll does."""
    step = current(character, trait)
    if step is None:
        modifiers.append(_UNSKILLED)
    elif step > D12:
        modifiers.append(Modifier(step - D12, f"d12+{step - D12}"))
    _add_own(play, character, trait, purpose, modifiers)
    bonus = 0
    for modifier in modifiers:
        bonus += modifier.amount
    wild = wild or character.wild
    dice = trait_dice(sides_of(step or 0), count, wild=wild)
    attempt = Attempt(
        actor=character.name,
        purpose=purpose,
        trait=trait,
        dice=dice,
        wild=wild,
        tn=tn,
        bonus=bonus,
        modifiers=tuple(modifiers),
        marks=marks,
    )
    play.throw(ThrowTraits(attempt))


class ThrowTraits(Step[Play], frozen=True):
    attempt: Attempt

    def resolve(self, play: Play) -> None:
        attempt = self.attempt
        judge(
            play, _thrown(play, TraitThrow(attempt.dice, wild=attempt.wild, attempt=attempt), (), 0)
        )


def _add_own(
    play: Play, character: Character, trait: str, purpose: Purpose, modifiers: list[Modifier]
) -> None:
    penalty = character.wounds and min(character.wounds, MOST_WOUND_PENALTY)
    if character.edges or character.hindrances:
        effects = effects_of(play, character)
        kind = purpose.kind_of()
        penalty = 0 if kind in effects.no_wound_penalty else penalty - effects.wound_penalty
        if trait in effects.traits or kind in effects.rolls:
            modifiers += from_edges(
                play,
                character,
                lambda edge: edge.traits.get(trait, 0) + edge.rolls.get(kind, 0),  # type: ignore[call-overload]
            )
    if penalty > 0:
        modifiers.append(Modifier(-penalty, "Wounds"))
    if character.fatigue:
        modifiers.append(Modifier(-character.fatigue, "Fatigue"))
    if character.distracted:
        modifiers.append(_DISTRACTED)
    if character.card in JOKERS:
        modifiers.append(JOKER)


def _thrown(play: Play, throw: TraitThrow, extras: tuple[Modifier, ...], rerolls: int) -> TraitRoll:
    faces = play.chance.roll(throw)
    crit = many_ones(faces, wild=throw.wild)
    if crit and not throw.wild:
        crit = play.chance.roll_if_given(CONFIRMING) == (1,)
    return scored(throw.attempt, faces, crit=crit, extras=extras, rerolls=rerolls)


def judge(play: Play, roll: TraitRoll) -> None:
    """Show a roll that has been made or changed, and offer what could change it again."""
    purpose = roll.attempt.purpose
    if play.narrate:
        purpose.judged(play, roll)
        play.show(roll)
    character = play.characters[roll.actor]
    if roll.crit:
        award(play, "critical_failure", character)
        roll.land(play)
    elif sequel := purpose.sequel(roll):
        play.then(sequel)
    elif character.wild or play.rules.extras_spend:
        Reroll(roll.actor, roll).resolve(play)
    else:
        roll.land(play)


def reroll(play: Play, roll: TraitRoll, choice: Choice) -> None:
    """The better result stands, but a critical failure replaces any."""
    attempt = roll.attempt
    narrate(play, roll.actor, choice)
    pay(play, roll.actor, "Reroll", attempt.purpose.against(play))
    character = play.characters[roll.actor]
    extras = (*from_edges(play, character, lambda edge: edge.reroll), *given(choice.mod))
    extra = sum(modifier.amount for modifier in extras)
    throw = TraitThrow(
        attempt.dice, wild=attempt.wild, attempt=attempt, extra=extra, to_beat=roll.total
    )
    fresh = _thrown(play, throw, extras, roll.rerolls + 1)
    if not (fresh.crit or fresh.standing() > roll.standing()):
        if play.narrate:
            faces = ", ".join(map(str, fresh.faces))
            play.tell_numbers(f"The reroll ({faces}) is no better.", roll.actor)
        fresh = replace(roll, rerolls=fresh.rerolls)
    judge(play, fresh)


class Offer(Question[Play], frozen=True):
    """A question behind which a trait roll can still change."""

    rolling: ClassVar[tuple[str, ...]] = ("reroll",)

    roll: TraitRoll | None

    def improve(self, play: Play, roll: TraitRoll, option: str, choice: Choice) -> None:
        if option == "reroll":
            reroll(play, roll, choice)
        else:
            narrate(play, self.actor, choice)
            judge(
                play,
                aspects.use(
                    play,
                    name=self.actor,
                    typed=choice.aspect,
                    roll=roll,
                    amount=aspects.ASPECT_BONUS,
                ),
            )

    def takes(self, option: str) -> tuple[str, ...]:
        return {"reroll": ("mod", "say"), "invoke": ("aspect", "say")}.get(option, ())

    def label(self, play: Play, option: str) -> str:
        if option == "invoke" and self.roll:
            return f"Use “{aspects.usable(play, play.characters[self.actor], self.roll)[0]}”"
        return {"reroll": "Reroll for a Benny", "damage": "Roll damage"}.get(option, "Keep it")


class Reroll(Offer, SecondChance[Play], frozen=True):
    kind = "reroll"

    roll: TraitRoll
    refused: bool = False
    """The GM has declined a consequence."""

    def options(self, play: Play) -> tuple[str, ...]:
        roll = self.roll
        character = play.characters[self.actor]
        purpose = roll.attempt.purpose
        if not purpose.improvable(play, roll):
            return ()
        options: tuple[str, ...] = ("keep", "reroll") if can_pay(play, character) else ("keep",)
        bargains = play.rules.consequence and not (roll.success or self.refused)
        if bargains and purpose.bargains() and character.hero:
            options += ("consequence",)
        if play.table.aspects and aspects.can_invoke(play, roll):
            options += ("invoke",)
        return options

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        if option == "keep":
            self.roll.land(play)
        elif option == "consequence":
            play.tell(f"{self.actor} asks to succeed with a consequence.", self.actor)
            play.then(Consequence(GM, self.roll))
        else:
            self.improve(play, self.roll, option, choice)

    def open_roll(self) -> TraitRoll:
        return self.roll

    def automatic(self, play: Play) -> bool:
        return not (self.urgent(play) and play.characters[self.actor].wild)

    def urgent(self, play: Play) -> bool:
        return not (self.roll.success and self.yields(play))

    def prompt(self, play: Play) -> str:
        return "Let it stand?"

    def preamble(self, play: Play) -> str:
        return self.roll.outcome(play)[0]

    def label(self, play: Play, option: str) -> str:
        return "Succeed at a price" if option == "consequence" else super().label(play, option)

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        odds = super().forecast(play, option, choice)
        if option == "consequence":
            # It rests on the GM's word, which the odds take to be no.
            return Unlabelled(odds)
        if self.roll.success and option != "keep" and type(odds) is RollOdds:
            return RaiseOdds(odds.names)
        return odds


class Consequence(Question[Play], frozen=True):
    kind = "consequence"

    roll: TraitRoll

    def options(self, play: Play) -> tuple[str, ...]:
        return "decline", "approve"

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        name = self.roll.actor
        if option == "decline":
            play.tell(f"The GM offers {name} no such bargain.", name)
            play.then(Reroll(name, self.roll, refused=True))
            return
        if choice.cost:
            pay(play, name, "Consequence")
        roll = replace(self.roll, success=True, raises=0)
        if play.narrate:
            roll.attempt.purpose.judged(play, roll)
        play.show(roll)
        text = (
            f"There is a consequence: {choice.note}" if choice.note else "There is a consequence."
        )
        play.tell(text, name, rule="House rule: success with a consequence")
        roll.land(play)

    def takes(self, option: str) -> tuple[str, ...]:
        return ("note", "cost") if option == "approve" else ()

    def prompt(self, play: Play) -> str:
        if play.audience(self.roll.actor) > play.clearance:
            return "Someone asks to succeed with a consequence."
        return f"{self.roll.actor} asks to succeed with a consequence."

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return self.roll.stakes().forecast(play, self.roll.actor)
