"""What is added to rolls of any kind: circumstances, a Joker, pain, and what eases them."""

from collections.abc import Iterable, Iterator

from tablehand.core.model.facts import Modifier
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.derived.effects import (
    Occasion,
    applying,
    eased,
)
from tablehand.games.savage.rolls.results import (
    Mark,
)

JOKER = Modifier(2, "Joker")
MOST_WOUND_PENALTY = 3


def given(mod: int) -> list[Modifier]:
    return [Modifier(mod, "circumstances")] if mod else []


def pain(play: Play, character: Character, occasion: Occasion) -> list[Modifier]:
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


def ignored_penalties(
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
