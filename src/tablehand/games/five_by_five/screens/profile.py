"""The whole character, to read."""

from collections.abc import Iterator

from tablehand.core.layouts.builder import GEAR, STATE
from tablehand.core.layouts.profile import Entries, Entry, Figure, Figures, Profile
from tablehand.games.five_by_five.model.character import COMBAT_ROLLS, GRADES, USES, Character, Play
from tablehand.games.five_by_five.model.dice import RANKS, TARGET_NUMBERS, UNSKILLED
from tablehand.games.five_by_five.rolls.rolling import ALL_OTHER_TASKS
from tablehand.games.five_by_five.screens.builder import TRAITS
from tablehand.games.five_by_five.screens.wording import TROUBLE_RULE, subtitle


def profile(play: Play, character: Character) -> Profile:
    ranked = sorted(character.traits.items(), key=lambda item: -item[1].rank)
    traits = [_rank(name, trait.rank, USES[trait.use]) for name, trait in ranked]
    combat = (
        _rank(roll.capitalize(), character.rank(character.best(roll))) for roll in COMBAT_ROLLS
    )
    trouble = (Entry(character.trouble, TROUBLE_RULE),) if character.trouble else ()
    arms = (
        Figure("Weapon", str(character.weapon), GRADES[character.weapon].capitalize()),
        Figure("Armor", str(character.armor), GRADES[character.armor].capitalize()),
    )
    return Profile(
        subtitle(character),
        (
            Figures("Traits", (*traits, _rank(ALL_OTHER_TASKS, UNSKILLED)), TRAITS, "rows"),
            Entries("Trouble", trouble, TRAITS),
            Figures("Combat rolls", tuple(combat), TRAITS),
            Figures("Condition", tuple(_condition(character)), STATE),
            Figures("Arms", arms, GEAR),
        ),
    )


def _rank(label: str, rank: int, use: str = "") -> Figure:
    note = f"{RANKS[rank]} · {use}" if use else RANKS[rank]
    return Figure(label, str(TARGET_NUMBERS[rank]), note)


def _condition(character: Character) -> Iterator[Figure]:
    yield Figure("Wounds", str(character.wounds), f"falls at {character.max_wounds}")
    yield Figure("Karma", str(character.karma))
    if character.best("magic"):
        yield Figure("Magic Points", str(character.mp), f"of {character.max_mp}")
    yield Figure("XP", str(character.xp))
