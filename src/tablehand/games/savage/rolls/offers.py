"""What may change a trait roll once it is thrown: a Benny, an Edge, an Aspect or a consequence."""

from typing import ClassVar

from msgspec.structs import replace

from tablehand.core.model.facts import Modifier
from tablehand.core.model.steps import Forecast, Question
from tablehand.core.names import GM
from tablehand.core.rules.rolls import SecondChance, Unlabelled
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.derived.effects import (
    applying,
    use_up,
)
from tablehand.games.savage.model.derived.indexes import unaffected
from tablehand.games.savage.rolls import aspects
from tablehand.games.savage.rolls.added import AddedThrow
from tablehand.games.savage.rolls.bennies import award, can_pay, narrate, pay
from tablehand.games.savage.rolls.effort import EFFORTS, efforts, make_effort
from tablehand.games.savage.rolls.modifiers import given
from tablehand.games.savage.rolls.odds import RaiseOdds, RollOdds
from tablehand.games.savage.rolls.readings import CONFIRMING, many_ones
from tablehand.games.savage.rolls.results import (
    TraitRoll,
    TraitThrow,
    scored,
)


def thrown(play: Play, throw: TraitThrow, extras: tuple[Modifier, ...], rerolls: int) -> TraitRoll:
    added = throw.attempt.added
    faces = play.chance.roll(AddedThrow(throw.dice + added, throw) if added else throw)
    crit = many_ones(faces[: -len(added)] if added else faces, wild=throw.wild)
    if crit and not throw.wild:
        crit = play.chance.roll_if_given(CONFIRMING) == (1,)
    return scored(throw.attempt, faces, crit=crit, extras=extras, rerolls=rerolls)


def judge(play: Play, roll: TraitRoll) -> None:
    """Show a roll that has been made or changed, and offer what could change it again."""
    purpose = roll.attempt.purpose
    if play.narrate:
        purpose.judged(play, roll)
        play.show(roll)
        play.change(roll.actor, untried=False)
    character = play.characters[roll.actor]
    if roll.crit:
        award(play, "critical_failure", character)
        if play.rules.dumb_luck or granted(play, roll):
            play.put(Reroll(roll.actor, roll))
        else:
            roll.land(play)
    elif sequel := purpose.sequel(roll):
        play.then(sequel)
    elif character.wild or play.rules.extras_spend or character.master or granted(play, roll):
        play.put(Reroll(roll.actor, roll))
    else:
        roll.land(play)


def granted(play: Play, roll: TraitRoll) -> tuple[str, ...]:
    """The ways to change a roll that come of Edges and the like, and cost no Benny."""
    occasion = roll.attempt.occasion
    if not (occasion.using or occasion.other) and unaffected(play, play.characters[roll.actor]):
        return ()
    redo = ("redo",) if redo_of(play, roll) else ()
    if roll.crit:
        return redo
    free = ("free",) if not roll.final and free_reroll(play, roll) else ()
    return *free, *redo, *efforts(play, roll)


def free_reroll(play: Play, roll: TraitRoll) -> str:
    """What offers this roll a free reroll, if anything still does."""
    if roll.freely_rerolled:
        return ""
    sources = applying(play, play.characters[roll.actor], "free_reroll", roll.attempt.occasion)
    return sources[0].reason if sources else ""


def redo_of(play: Play, roll: TraitRoll) -> str:
    """What lets them make this failed roll over again, if anything does."""
    character = play.characters[roll.actor]
    if roll.success or not character.has_clauses:
        return ""
    sources = applying(play, character, "redoes_misses", roll.attempt.occasion)
    return sources[0].reason if sources else ""


def thrown_again(play: Play, roll: TraitRoll, extras: tuple[Modifier, ...]) -> TraitRoll:
    """A new result, whether it is better or worse."""
    attempt = roll.attempt
    extra = sum(modifier.amount for modifier in extras)
    throw = TraitThrow(attempt.dice, wild=attempt.wild, attempt=attempt, extra=extra)
    fresh = thrown(play, throw, extras, roll.rerolls + 1)
    return replace(fresh, freely_rerolled=roll.freely_rerolled, final=roll.final)


def _redo(play: Play, roll: TraitRoll, choice: Choice) -> None:
    source = redo_of(play, roll)
    play.tell_numbers(f"{roll.actor} tries again.", roll.actor, rule=source)
    use_up(play, roll.actor, [Modifier(0, source)])
    judge(play, thrown_again(play, roll, tuple(given(choice.mod))))


def reroll(play: Play, roll: TraitRoll, choice: Choice, *, free: bool = False) -> None:
    """The better result stands, but a critical failure replaces any, and is replaced by any."""
    attempt = roll.attempt
    extras = tuple(given(choice.mod))
    if free:
        source = free_reroll(play, roll)
        play.tell_numbers(f"{roll.actor} rerolls for free.", roll.actor, rule=source)
        use_up(play, roll.actor, [Modifier(0, source)])
    else:
        narrate(play, roll.actor, choice)
        pay(play, roll.actor, "Reroll", attempt.purpose.against(play))
        character = play.characters[roll.actor]
        extras = (*applying(play, character, "reroll", attempt.occasion), *extras)
    if roll.crit:
        play.tell("The mishap is still part of the story.", roll.actor, rule="Dumb Luck")
        judge(play, replace(thrown_again(play, roll, extras), final=True))
        return
    extra = sum(modifier.amount for modifier in extras)
    throw = TraitThrow(
        attempt.dice, wild=attempt.wild, attempt=attempt, extra=extra, to_beat=roll.total
    )
    fresh = thrown(play, throw, extras, roll.rerolls + 1)
    if not (fresh.crit or fresh.standing() > roll.standing()):
        if play.narrate:
            faces = ", ".join(map(str, fresh.faces))
            play.tell_numbers(f"The reroll ({faces}) is no better.", roll.actor)
        fresh = replace(roll, rerolls=fresh.rerolls)
    judge(play, replace(fresh, freely_rerolled=free or roll.freely_rerolled))


class Offer(Question[Play], frozen=True):
    """A question behind which a trait roll can still change."""

    rolling: ClassVar[tuple[str, ...]] = ("free", "reroll", "redo")

    roll: TraitRoll | None

    def improve(self, play: Play, roll: TraitRoll, option: str, choice: Choice) -> None:
        if option in ("free", "reroll"):
            reroll(play, roll, choice, free=option == "free")
        elif option == "redo":
            _redo(play, roll, choice)
        elif option in EFFORTS:
            judge(play, make_effort(play, roll, option))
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

    def rerolls(self, play: Play, roll: TraitRoll) -> tuple[str, ...]:
        options = granted(play, roll)
        allowed = not roll.final and (play.rules.dumb_luck or not roll.crit)
        if not (allowed and can_pay(play, play.characters[roll.actor])):
            return options
        if "free" in options:
            return "free", "reroll", *options[1:]
        return "reroll", *options

    def takes(self, option: str) -> tuple[str, ...]:
        keys = {"reroll": ("mod", "say"), "invoke": ("aspect", "say")}
        return ("mod",) if option in ("free", "redo") else keys.get(option, ())

    def label(self, play: Play, option: str) -> str:
        if option == "invoke" and self.roll:
            return f"Use “{aspects.usable(play, play.characters[self.actor], self.roll)[0]}”"
        if option in EFFORTS:
            return f"Push harder: +{EFFORTS[option][0]}"
        if option == "free" and self.roll:
            return f"Reroll for free ({free_reroll(play, self.roll)})"
        if option == "redo" and self.roll:
            return f"Try again ({redo_of(play, self.roll)})"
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
        options = ("keep", *self.rerolls(play, roll))
        bargains = play.rules.consequence and not (roll.success or roll.crit or self.refused)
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
        seen = play.audience(*self.roll.others()) <= play.clearance
        return self.roll.outcome(play)[0] if seen else ""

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
        return "Allow it?"

    def preamble(self, play: Play) -> str:
        if play.audience(self.roll.actor) > play.clearance:
            return "Someone asks to succeed with a consequence."
        return f"{self.roll.actor} asks to succeed with a consequence."

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return self.roll.stakes().forecast(play, self.roll.actor)
