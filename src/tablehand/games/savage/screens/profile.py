"""The whole character, to read."""

from collections.abc import Iterator

from tablehand.core.language.line import line
from tablehand.core.layouts.builder import GEAR, STATE
from tablehand.core.layouts.profile import Entries, Entry, Figure, Figures, Profile
from tablehand.games.savage.model import traits
from tablehand.games.savage.model.character import MOST_FATIGUE, Character, Play
from tablehand.games.savage.model.content import is_major, plain_name
from tablehand.games.savage.model.dice import D12, die_text, sides_of
from tablehand.games.savage.model.pack import ATTRIBUTES
from tablehand.games.savage.model.traits import max_pp_of
from tablehand.games.savage.screens.builder import EDGES, SKILLS, TRAITS, edge_words
from tablehand.games.savage.screens.printing import power_words, subtitle, weapon_words


def profile(play: Play, character: Character) -> Profile:
    skills = sorted(set(character.traits) - set(ATTRIBUTES))
    edges = (Entry(name, edge_words(play, name)) for name in character.edges)
    hindrances = (
        Entry(plain_name(name), edge_words(play, name), "Major" if is_major(name) else "Minor")
        for name in character.hindrances
    )
    weapons = (
        Entry(name, weapon_words(weapon), weapon.skill)
        for name, weapon in character.weapons.items()
    )
    powers = (Entry(name, power_words(power)) for name, power in character.powers.items())
    return Profile(
        subtitle(play, character),
        (
            Figures("Attributes", tuple(_die(character, name) for name in ATTRIBUTES), TRAITS),
            Figures("In a fight", tuple(_numbers(play, character)), STATE),
            Figures("Skills", tuple(_die(character, name) for name in skills), SKILLS, "pairs"),
            Entries("Expertise", tuple(map(Entry, character.expertise)), SKILLS),
            Entries("Terrains", tuple(map(Entry, character.terrains)), SKILLS),
            Entries("Edges", tuple(edges), EDGES),
            Entries("Hindrances", tuple(hindrances), EDGES),
            Entries("Powers", tuple(powers), EDGES),
            Entries("Weapons", tuple(weapons), GEAR, belongings=True),
        ),
    )


def _die(character: Character, trait: str) -> Figure:
    step = character.traits[trait]
    return Figure(trait, die_text(step), die=sides_of(step), bonus=max(0, step - D12))


def _numbers(play: Play, character: Character) -> Iterator[Figure]:
    def worked_out(label: str, key: str, value: object, note: str = "") -> Figure:
        typed = getattr(character, key) is not None
        unfix = line("set", character.name, **{key: "auto"}) if typed else None
        return Figure(label, str(value), note, unfix=unfix)

    armor = f"{character.armor} is armor" if character.armor else ""
    yield worked_out("Parry", "parry", traits.parry_of(play, character))
    yield worked_out("Toughness", "toughness", traits.toughness_of(play, character), armor)
    if most := traits.max_wounds_of(play, character):
        yield worked_out("Wounds", "max_wounds", character.wounds, f"of {most}")
    yield Figure("Fatigue", str(character.fatigue), f"of {MOST_FATIGUE}")
    if character.wild:
        start = f"starts with {traits.base_bennies_of(play, character)}"
        yield worked_out("Bennies", "base_bennies", character.bennies, start)
    if max_pp_of(play, character):
        yield Figure("Power Points", str(character.pp), f"of {max_pp_of(play, character)}")
