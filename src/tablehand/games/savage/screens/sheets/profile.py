"""The whole character, to read."""

from collections.abc import Iterable, Iterator

from tablehand.core.language.line import line
from tablehand.core.layouts.builder import GEAR, STATE
from tablehand.core.layouts.profile import Entries, Entry, Figure, Figures, Profile
from tablehand.games.savage.model.character import MOST_FATIGUE, Character, Play
from tablehand.games.savage.model.defined.pack import ATTRIBUTES
from tablehand.games.savage.model.derived import traits
from tablehand.games.savage.model.derived.arms import weapons_of
from tablehand.games.savage.model.dice import D12, die_text, sides_of
from tablehand.games.savage.screens.sheets import wording
from tablehand.games.savage.screens.sheets.builder import EDGES, SKILLS, TRAITS
from tablehand.games.savage.screens.sheets.wording import subtitle, weapon_words


def profile(play: Play, character: Character) -> Profile:
    skills = sorted(set(character.traits) - set(ATTRIBUTES))
    weapons = (
        Entry(name, weapon_words(weapon), weapon.skill)
        for name, weapon in character.weapons.items()
    )
    natural = (
        Entry(name, weapon_words(weapon), weapon.skill)
        for name, weapon in weapons_of(play, character).items()
        if name not in character.weapons
    )
    return Profile(
        subtitle(play, character),
        (
            Figures("Attributes", _dice(play, character, ATTRIBUTES), TRAITS),
            Figures("In a fight", tuple(_numbers(play, character)), STATE),
            Figures("Skills", _dice(play, character, skills), SKILLS, "pairs"),
            Entries("Expertise", tuple(map(Entry, character.expertise)), SKILLS),
            Entries("Terrains", tuple(map(Entry, character.terrains)), SKILLS),
            Entries("Edges", wording.edges(play, character), EDGES),
            Entries("Hindrances", wording.hindrances(play, character), EDGES),
            Entries("Ancestry", wording.inborn(play, character), TRAITS),
            Entries("Injuries", wording.injuries(character), STATE),
            Entries("Powers", wording.powers(play, character), EDGES),
            Entries("Weapons", tuple(weapons), GEAR, belongings=True),
            Entries("Natural weapons", tuple(natural), TRAITS),
        ),
    )


def _dice(play: Play, character: Character, names: Iterable[str]) -> tuple[Figure, ...]:
    dice = {name: wording.present_die(play, character, name) for name in names}
    return tuple(
        Figure(name, die_text(step), note, die=sides_of(step), bonus=max(0, step - D12))
        for name, (step, note) in dice.items()
    )


def _numbers(play: Play, character: Character) -> Iterator[Figure]:
    def worked_out(label: str, key: str, value: object, note: str = "") -> Figure:
        typed = getattr(character, key) is not None
        unfix = line("set", character.name, **{key: "auto"}) if typed else None
        return Figure(label, str(value), note, unfix=unfix)

    armor = traits.armor_of(play, character)
    running = f"runs {traits.running_of(play, character)}"
    yield worked_out("Pace", "pace", traits.pace_of(play, character), running)
    yield worked_out("Parry", "parry", traits.parry_of(play, character))
    toughness = traits.toughness_of(play, character)
    yield worked_out("Toughness", "toughness", toughness, f"{armor} is armor" if armor else "")
    if most := traits.max_wounds_of(play, character):
        yield worked_out("Wounds", "max_wounds", character.wounds, f"of {most}")
    yield Figure("Fatigue", str(character.fatigue), f"of {MOST_FATIGUE}")
    if character.wild:
        start = f"starts with {traits.base_bennies_of(play, character)}"
        yield worked_out("Bennies", "base_bennies", character.bennies, start)
    if most := traits.max_pp_of(play, character):
        yield Figure("Power Points", str(character.pp), f"of {most}")
