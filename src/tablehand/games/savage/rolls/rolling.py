"""Making a trait roll, and what may change it: a Benny, an Aspect or a consequence."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from msgspec.structs import replace

from tablehand.core.chance.cards import JOKERS
from tablehand.core.chance.dice import Die
from tablehand.core.model.facts import Modifier
from tablehand.core.model.steps import Forecast, Question, Step
from tablehand.core.names import GM
from tablehand.core.rules.rolls import SecondChance, Unlabelled
from tablehand.games.savage.model.character import Character, Choice, Play
from tablehand.games.savage.model.dice import D12, TARGET_NUMBER, WILD_SIDES, trait_dice
from tablehand.games.savage.model.effects import (
    AT_REST,
    Occasion,
    applying,
    between,
    eased,
    total,
    use_up,
)
from tablehand.games.savage.model.indexes import unaffected
from tablehand.games.savage.model.traits import burdens_on, step_of
from tablehand.games.savage.rolls import aspects
from tablehand.games.savage.rolls.added import AddedThrow
from tablehand.games.savage.rolls.bennies import award, can_pay, narrate, pay
from tablehand.games.savage.rolls.effort import EFFORTS, efforts, make_effort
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
from tablehand.games.savage.rolls.toggles import toggled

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
    occasion: Occasion = AT_REST,
) -> None:
    """`wild` lends an Extra a Wild Die, as a group roll does."""
    attempt = attempt_of(
        play,
        character,
        trait,
        purpose,
        modifiers,
        tn=tn,
        marks=marks,
        count=count,
        wild=wild,
        occasion=occasion,
    )
    play.throw(ThrowTraits(attempt))


def attempt_of(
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
    occasion: Occasion = AT_REST,
) -> Attempt:
    """The dice of a roll, and all that is added to them."""
    occasion = purpose.occasion(occasion, trait)
    step = step_of(play, character, trait)
    if step is None:
        modifiers.append(_UNSKILLED)
    elif step > D12:
        modifiers.append(Modifier(step - D12, f"d12+{step - D12}"))
    affected = occasion.using or occasion.other or not unaffected(play, character)
    if affected:
        modifiers += applying(play, character, "roll", occasion)
    if character.wounds or character.fatigue:
        modifiers += _pain(play, character, occasion)
    if character.distracted:
        modifiers.append(_DISTRACTED)
    if character.card in JOKERS:
        modifiers.append(JOKER)
    if character.items:
        modifiers += burdens_on(play, character, occasion)
    doomed = False
    added: tuple[Die, ...] = ()
    wild_sides = WILD_SIDES
    if affected:
        modifiers += _ignored_penalties(play, character, occasion, modifiers, marks)
        failing = applying(play, character, "fails", occasion)
        modifiers += (Modifier(0, f"{source.reason}, so it fails") for source in failing)
        doomed = bool(failing)
        wild_sides += 2 * total(play, character, "wild_steps", occasion)
        adding = _adding_dice(play, character, occasion, marks)
        added = tuple(
            Die(6, explodes=True, label=m.reason) for m in adding for _ in range(m.amount)
        )
        aimed = (modifier for mark in marks for modifier in mark.modifiers)
        use_up(play, character.name, (*modifiers, *adding, *aimed))
    bonus = 0
    for modifier in modifiers:
        bonus += modifier.amount
    wild = wild or character.wild
    if occasion.wild_sides:
        if not wild:
            play.forbid(f"{character.name} is an Extra, and has no Wild Die.")
        wild = True
        wild_sides = occasion.wild_sides
    dice = trait_dice(step or 0, count, wild_sides if wild else 0)
    return Attempt(
        actor=character.name,
        purpose=purpose,
        trait=trait,
        dice=dice,
        wild=wild,
        tn=tn,
        bonus=bonus,
        modifiers=tuple(modifiers),
        marks=marks,
        occasion=occasion,
        doomed=doomed,
        added=added,
    )


def _adding_dice(
    play: Play, character: Character, occasion: Occasion, marks: tuple[Mark, ...]
) -> list[Modifier]:
    sources = applying(play, character, "roll_dice", occasion)
    for mark in marks if character.effects else ():
        sources += between(play, character, play.characters[mark.target], "roll_dice", occasion)
    return list(dict.fromkeys(sources))


class ThrowTraits(Step[Play], frozen=True):
    attempt: Attempt

    def resolve(self, play: Play) -> None:
        attempt = self.attempt
        judge(
            play, _thrown(play, TraitThrow(attempt.dice, wild=attempt.wild, attempt=attempt), (), 0)
        )


def _pain(play: Play, character: Character, occasion: Occasion) -> list[Modifier]:
    modifiers = []
    if character.wounds:
        wounds = Modifier(-min(character.wounds, MOST_WOUND_PENALTY), "Wounds")
        modifiers.append(eased(play, character, "wound_penalty", occasion, wounds))
    if character.fatigue:
        fatigue = Modifier(-character.fatigue, "Fatigue")
        modifiers.append(eased(play, character, "ignore_fatigue", occasion, fatigue))
    if character.has_clauses:
        sources = applying(play, character, "ignore_pain", occasion)
        modifiers += _given_back(sources, penalty_in(modifiers))
    return modifiers


def _given_back(sources: list[Modifier], lost: int) -> Iterator[Modifier]:
    for source in sources:
        if amount := min(lost, source.amount):
            lost -= amount
            yield Modifier(amount, source.reason)


def _ignored_penalties(
    play: Play,
    character: Character,
    occasion: Occasion,
    modifiers: list[Modifier],
    marks: tuple[Mark, ...],
) -> Iterator[Modifier]:
    """Against several targets, no more is given back than the easiest of them costs."""
    sources = applying(play, character, "ignore_penalties", occasion)
    if not sources:
        return
    lost = penalty_in(modifiers) + min((penalty_in(mark.modifiers) for mark in marks), default=0)
    yield from _given_back(sources, lost)


def penalty_in(modifiers: Iterable[Modifier]) -> int:
    return -sum(modifier.amount for modifier in modifiers if modifier.amount < 0)


def _thrown(play: Play, throw: TraitThrow, extras: tuple[Modifier, ...], rerolls: int) -> TraitRoll:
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
    fresh = _thrown(play, throw, extras, roll.rerolls + 1)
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
    fresh = _thrown(play, throw, extras, roll.rerolls + 1)
    if not (fresh.crit or fresh.standing() > roll.standing()):
        if play.narrate:
            faces = ", ".join(map(str, fresh.faces))
            play.tell_numbers(f"The reroll ({faces}) is no better.", roll.actor)
        fresh = replace(roll, rerolls=fresh.rerolls)
    judge(play, replace(fresh, freely_rerolled=free or roll.freely_rerolled))


class RollQuestion(Question[Play], frozen=True):
    """A question whose answer makes a trait roll, with the actor's toggles."""

    def takes(self, option: str) -> tuple[str, ...]:
        return ("mod", "using", "ignore") if option in self.rolling else ()

    def roll(
        self,
        play: Play,
        choice: Choice,
        trait: str,
        purpose: Purpose,
        *extra: Modifier,
        tn: int = TARGET_NUMBER,
    ) -> None:
        occasion = toggled(play, self.actor, choice.using, choice.ignore)
        character = play.characters[self.actor]
        modifiers = [*given(choice.mod), *extra]
        roll_trait(play, character, trait, purpose, modifiers, tn=tn, occasion=occasion)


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
        if play.audience(self.roll.actor) > play.clearance:
            return "Someone asks to succeed with a consequence."
        return f"{self.roll.actor} asks to succeed with a consequence."

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return self.roll.stakes().forecast(play, self.roll.actor)
