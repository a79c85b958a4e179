"""The creation rules: what a new hero has, and the audit of a sheet against that."""

from collections.abc import Iterator

from tablehand.core.layouts.controls import Budget, Problem
from tablehand.core.names import listed
from tablehand.games.five_by_five.model.character import Character
from tablehand.games.five_by_five.model.dice import EXPERT, NOVICE, RANKS

STARTING_RANKS = tuple(range(EXPERT, NOVICE - 1, -1))


def audit(character: Character) -> Iterator[Problem]:
    """Five traits, from Expert down to Novice, and a Trouble (Creating a Character)."""
    if character.npc:
        return
    ranks = tuple(sorted((trait.rank for trait in character.traits.values()), reverse=True))
    if not character.advanced and len(ranks) != len(STARTING_RANKS):
        yield Problem("trait_count", f"A new hero has five traits, and this has {len(ranks)}.")
    elif not character.advanced and ranks != STARTING_RANKS:
        spread = listed(RANKS[rank] for rank in STARTING_RANKS)
        yield Problem("rank_spread", f"A new hero has one trait each at {spread}.")
    if character.trouble is None:
        yield Problem("no_trouble", "A hero needs a Trouble: something that always goes wrong.")


def budgets(character: Character) -> Iterator[Budget]:
    if not (character.npc or character.advanced):
        help = "One each at Expert, Adept, Journeyman, Apprentice and Novice."
        yield Budget("Traits", len(character.traits), len(STARTING_RANKS), help)
        yield Budget("Trouble", int(bool(character.trouble)), 1, "Rolling it earns Karma.")
