"""The sheet on a screen: dice to tap, Edges and Hindrances to pick, and gear."""

from collections.abc import Iterator

from tablehand.core.language.line import line
from tablehand.core.layouts.builder import (
    ADVANCE,
    GEAR,
    Chapter,
    Holding,
    Holdings,
    Option,
    Panel,
    Plain,
    Steps,
)
from tablehand.core.names import counted
from tablehand.games.savage.model.character import VEHICLE_FIELDS, Character, Play
from tablehand.games.savage.model.defined.pack import ATTRIBUTES
from tablehand.games.savage.model.derived import traits
from tablehand.games.savage.model.dice import D12, die_text, sides_of
from tablehand.games.savage.screens.sheets import offers
from tablehand.games.savage.screens.sheets.advances import advance_panel
from tablehand.games.savage.screens.sheets.wording import weapon_words
from tablehand.games.savage.sheet.creation import highest_step, powers_due
from tablehand.games.savage.sheet.gear import made_weapon, outfit

TRAITS = "Traits"
SKILLS = "Skills"
EDGES = "Edges"

_GOVERNS = {
    "Agility": "Speed and a steady hand.",
    "Smarts": "Learning and wits.",
    "Spirit": "Recovers from Shaken.",
    "Strength": "Adds to melee damage.",
    "Vigor": "Gives Toughness, and Soaks Wounds.",
}


def _die(play: Play, character: Character, trait: str) -> Steps:
    step = character.traits.get(trait)
    skills = traits.skills_of(play)
    now = step or 0
    may_pass = character.npc or highest_step(play, character, trait) > D12
    beyond = {now, now + 1} if now > D12 else {D12 + 1} if may_pass else set()
    options = [Option(die_text(n), die_text(n), die=sides_of(n)) for n in range(D12 + 1)]
    options += [Option(die_text(n), f"+{n - D12}") for n in sorted(beyond)]
    if trait not in (*ATTRIBUTES, *skills.core):
        options.insert(0, Option("none", "None"))
    help = _GOVERNS.get(trait, "The d4 is free." if trait in skills.core else "")
    return Steps(
        key=trait,
        label=trait,
        options=tuple(options),
        chosen="none" if step is None else die_text(step),
        help=help,
    )


def _skills(play: Play, character: Character) -> Iterator[Panel]:
    held = character.traits
    every = sorted(set(traits.trait_names(play, character)) - set(ATTRIBUTES))
    for attribute in ATTRIBUTES:
        if skills := [
            skill for skill in every if traits.linked_attribute(play, character, skill) == attribute
        ]:
            die = die_text(held[attribute])
            trained = ", ".join(f"{s} {die_text(held[s])}" for s in skills if s in held)
            yield Panel(
                f"{attribute} skills · a point a step to {die}",
                tuple(_die(play, character, skill) for skill in skills),
                trained or f"None yet of {', '.join(skills)}",
                folded=True,
            )
    if play.rules.skills == "house":
        yield Panel("Expertise", (Plain(("expertise", "terrains")),))


def _weapons(play: Play, character: Character) -> Panel:
    name = character.name
    content = play.content
    given = {(one.verb, one.words[1]): one for one in outfit(character)}
    held = tuple(
        Holding(n, f"{weapon.skill}: {weapon_words(weapon)}", given["weapon", n])
        for n, weapon in character.weapons.items()
    )
    ready = tuple(
        Option(n, n, f"{kind.skill}: {weapon_words(made_weapon(kind, kind.skill))}")
        for n, kind in content.weapons.items()
        if n not in character.weapons
    )
    weapons = Holdings(
        noun="a weapon",
        held=held,
        add=line("weapon", name, damage="Str+d6"),
        ready=ready,
        drop="remove",
    )
    return Panel("Weapons and armor", (weapons, Plain(("armor",))))


def _powers(play: Play, character: Character) -> Panel:
    powers = offers.powers(play, character)
    if due := powers_due(play, character):
        points = traits.max_pp_of(play, character)
        help = f"Their Edges give {counted(due, 'power')}. They have {points} Power Points."
        return Panel("Powers", (powers,), help)
    backgrounds = offers.backgrounds(play, character)
    if not backgrounds.offers:
        return Panel("Powers", (powers,))
    help = "An Arcane Background is an Edge. It brings powers, Power Points and a skill to buy."
    return Panel("Powers", (backgrounds, powers), help)


def _traits(play: Play, character: Character) -> Iterator[Panel]:
    if character.vehicle:
        yield Panel("As a vehicle", (Plain(("toughness", *VEHICLE_FIELDS)),))
    elif play.content.ancestries:
        help = "" if character.ancestry else "With none, they count as Human."
        yield Panel("Ancestry", (offers.ancestries(play, character),), help)
    numbers = (
        f"Pace {traits.pace_of(play, character)}, Parry {traits.parry_of(play, character)}, "
        f"Toughness {traits.toughness_of(play, character)}."
    )
    dice = (_die(play, character, name) for name in ATTRIBUTES)
    size = [Plain(("size",))] if character.npc or character.vehicle else []
    yield Panel("Attributes", (*dice, *size), numbers)


def chapters(play: Play, character: Character) -> Iterator[Chapter]:
    yield Chapter(TRAITS, tuple(_traits(play, character)))
    yield Chapter(SKILLS, tuple(_skills(play, character)))
    points = "" if character.npc else "Up to 4 points of them buy more attributes, skills or Edges."
    hindrances = Panel("Hindrances", (offers.hindrances(play, character),), points)
    edges = Panel("Edges", (offers.edges(play, character),))
    yield Chapter(EDGES, (hindrances, edges, _powers(play, character)))
    yield Chapter(GEAR, (_weapons(play, character),))
    yield Chapter(ADVANCE, (advance_panel(play, character),))
