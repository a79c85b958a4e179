"""The whole character, to read."""

from collections.abc import Iterator

from tablehand.core.layouts.builder import GEAR, STATE
from tablehand.core.layouts.profile import Entries, Entry, Figure, Figures, Profile
from tablehand.core.names import listed
from tablehand.games.pentra.combat.hits import evasion_of
from tablehand.games.pentra.model.character import Character
from tablehand.games.pentra.model.content import Play, traits_in
from tablehand.games.pentra.model.dice import SIDES, spoken
from tablehand.games.pentra.model.gear import weapon_words
from tablehand.games.pentra.model.traits import RANKS, RESISTANCES, bonus_at, sides_at
from tablehand.games.pentra.screens.builder import DICE, SKILLS, TALENTS
from tablehand.games.pentra.screens.wording import shift_detail, subtitle, usage_dice


def profile(play: Play, character: Character) -> Profile:
    setting = play.content
    traits = traits_in(play)
    skills = (
        Figure(skill, str(character.rank(skill)), attribute)
        for skill, attribute in traits.skills.items()
        if character.rank(skill)
    )
    dice = (Figure(name, spoken(die), die=SIDES[die]) for name, die in usage_dice(play, character))
    talents = (Entry(name, shift_detail(setting.talents[name], 1)) for name in character.talents)
    hindrances = (
        Entry(name, shift_detail(setting.hindrances[name], -1)) for name in character.hindrances
    )
    weapons = (
        Entry(name, weapon_words(weapon), weapon.skill)
        for name, weapon in character.weapons.items()
    )
    return Profile(
        subtitle(character),
        (
            Figures("Attributes", _ranks(character, traits.attributes), DICE),
            Figures("Resistances", _ranks(character, RESISTANCES), DICE),
            Figures("Condition", tuple(_numbers(character)), STATE),
            Figures("Usage dice", tuple(dice), STATE),
            Figures("Skills", tuple(skills), SKILLS, "pairs"),
            Entries("Talents", tuple(talents), TALENTS),
            Entries("Hindrances", tuple(hindrances), TALENTS),
            Entries("Weapons", tuple(weapons), GEAR, belongings=True),
        ),
    )


def _ranks(character: Character, names: tuple[str, ...]) -> tuple[Figure, ...]:
    ranks = {name: character.rank(name) for name in names}
    return tuple(
        Figure(name, RANKS[rank], die=sides_at(rank), bonus=bonus_at(rank))
        for name, rank in ranks.items()
    )


def _numbers(character: Character) -> Iterator[Figure]:
    yield Figure("Health", str(character.health), f"of {character.max_health}")
    yield Figure("Edge", str(character.edge), f"starts at {character.start_edge}")
    bulk = f"after {character.bulk} bulk" if character.bulk else ""
    yield Figure("Evasion", str(evasion_of(character)), bulk)
    if character.armor:
        yield Figure("Armor", str(character.armor), listed(character.covers))
    if not character.npc:
        yield Figure("Karma", str(character.karma), f"{character.karma_earned} earned")
