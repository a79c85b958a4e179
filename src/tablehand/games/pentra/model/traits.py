"""Attributes, resistances and skills, and how their names and ranks are spelled."""

from collections.abc import Iterable
from functools import lru_cache

from tablehand.core.names import fold, listed, look_up
from tablehand.core.refusal import Refusal

POWER = "Power"
RESISTANCES = ("Fortitude", "Mind", "Reflex")
CORE_SKILLS = {
    "Charm": (
        *("Animal Handling", "Deception", "Insight", "Intimidation", "Leadership"),
        *("Performance", "Persuasion"),
    ),
    "Finesse": (
        *("Acrobatics", "Boating", "Driving", "Heavy Weapons", "Locks & Traps", "Piloting"),
        *("Riding", "Shooting", "Sleight of Hand", "Sneaking"),
    ),
    "Intellect": (
        *("Assess Enemy", "Awareness", "Crafting", "Disguise", "Electronics", "Etiquette"),
        *("Evaluate", "Hacking", "Mechanics", "Medicine", "Survival"),
    ),
    "Knowledge": (
        *("Academics", "General Knowledge", "Languages", "Occult", "Research", "Science"),
        "Streetwise",
    ),
    "Might": ("Athletics", "Martial Arts", "Melee Weapons", "Thrown"),
}
RULE_SKILLS = ("Crafting", "Martial Arts", "Medicine", "Melee Weapons", "Shooting")
"""The rules call for these, so a setting may rename them but not remove them."""

DIE_AND_BONUS = 12
RANKS = ("d12+0", "d10+2", "d8+4", "d6+6", "d4+8")
TOP_RANK = len(RANKS) - 1
TOP_SKILL = 6


def bonus_at(rank: int) -> int:
    return 2 * rank


def sides_at(rank: int) -> int:
    """An attribute's die and its bonus always add up to 12 (Making a Skill Check)."""
    return DIE_AND_BONUS - bonus_at(rank)


def read_rank(text: str, key: str) -> int:
    typed = fold(text).replace(" ", "")
    for rank, spelling in enumerate(RANKS):
        if typed in (spelling, spelling.partition("+")[0]):
            return rank
    raise Refusal("bad_value", f'{key} cannot be "{text}". Use {listed(RANKS, "or")}.')


@lru_cache(maxsize=4096)
def loosely(name: str) -> str:
    """The form in which names are equal whatever their spaces and punctuation."""
    return "".join(filter(str.isalnum, fold(name))) or name


def named(what: str, typed: str, names: Iterable[str]) -> str:
    return look_up(what, typed, names, loosely)


class Traits:
    """All that can be checked in one setting, in sheet order."""

    def __init__(self, attributes: Iterable[str], skills: dict[str, str]) -> None:
        self.attributes = tuple(attributes)
        self.skills = {
            skill: attribute
            for attribute in self.attributes
            for skill in sorted(skills)
            if skills[skill] == attribute
        }
        """Each skill's attribute."""
        self.names = (*self.attributes, *RESISTANCES, *self.skills)
        self._spellings = {loosely(name): name for name in self.names}

    def find(self, typed: str) -> str | None:
        return self._spellings.get(loosely(typed))

    def look_up(self, typed: str) -> str:
        return self.find(typed) or named("trait", typed, self.names)

    def under(self, attribute: str) -> list[str]:
        return [skill for skill, own in self.skills.items() if own == attribute]
