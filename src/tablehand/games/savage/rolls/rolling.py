"""Making a trait roll: its dice, and all that is added to them."""

from tablehand.core.chance.cards import JOKERS
from tablehand.core.chance.dice import Die
from tablehand.core.model.facts import Modifier
from tablehand.core.model.steps import Question, Step
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.derived.effects import (
    AT_REST,
    Occasion,
    applying,
    between,
    total,
    use_up,
)
from tablehand.games.savage.model.derived.indexes import unaffected
from tablehand.games.savage.model.derived.traits import burdens_on, step_of
from tablehand.games.savage.model.dice import D12, TARGET_NUMBER, WILD_SIDES, trait_dice
from tablehand.games.savage.rolls.modifiers import JOKER, given, ignored_penalties, pain
from tablehand.games.savage.rolls.offers import judge, thrown
from tablehand.games.savage.rolls.results import (
    Attempt,
    Mark,
    Purpose,
    TraitThrow,
)
from tablehand.games.savage.rolls.toggles import toggled

_UNSKILLED = Modifier(-2, "unskilled")
_DISTRACTED = Modifier(-2, "Distracted")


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
        modifiers += pain(play, character, occasion)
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
        modifiers += ignored_penalties(play, character, occasion, modifiers, marks)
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
            play, thrown(play, TraitThrow(attempt.dice, wild=attempt.wild, attempt=attempt), (), 0)
        )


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
