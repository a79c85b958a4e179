"""Savage Worlds on paper."""

from tablehand.core.layouts.paper import (
    Box,
    Boxes,
    Rows,
    Sheet,
    Track,
    Tracks,
    Writing,
    carried,
    listing,
    run_in,
    track,
)
from tablehand.core.layouts.profile import Entry
from tablehand.core.names import signed
from tablehand.games.savage.model.character import MOST_FATIGUE, Character, Play
from tablehand.games.savage.model.defined.content import is_major, plain_name
from tablehand.games.savage.model.defined.pack import ATTRIBUTES
from tablehand.games.savage.model.derived import traits
from tablehand.games.savage.model.derived.arms import weapons_of
from tablehand.games.savage.model.dice import die_text, sides_of
from tablehand.games.savage.model.weapon import Weapon
from tablehand.games.savage.screens.sheets import wording
from tablehand.games.savage.screens.sheets.wording import subtitle, weapon_words

_SKILL_ROWS = 15
_WORST_PENALTY = 3
_WEAPON_COLUMNS = ("", "Damage", "Skill", "Range", "AP", "RoF", "Shots")


def sheet(play: Play, character: Character | None) -> Sheet:
    one = character or Character(name="")
    known = traits.skills_of(play)
    if character:
        attributes = _attributes(play, one)
        numbers = (*_defences(play, one), _bennies(play, one))
        dice = _skills(one)
    else:
        attributes = tuple(map(Box, ATTRIBUTES))
        numbers = tuple(map(Box, ("Pace", "Parry", "Toughness", "Bennies")))
        dice = dict.fromkeys(known.core, "")
    skills = tuple(
        (name, die, traits.linked_attribute(play, one, name)) for name, die in dice.items()
    )
    most = traits.max_pp_of(play, one)
    points = Box("Power Points", str(one.pp), f"of {most}") if most else Box("Power Points")
    weapons = tuple(_weapon_row(name, weapon) for name, weapon in weapons_of(play, one).items())
    gear = (*carried(one), *([f"{one.money} in money"] if one.money else []))
    inborn = wording.inborn(play, one)
    injuries = (f"{injury.name} ({injury.tag})" for injury in wording.injuries(one))
    return Sheet(
        one.name,
        subtitle(play, one) if character else "",
        (
            ((Boxes("Attributes", attributes),), (Boxes("In a fight", (*numbers, points)),)),
            (
                (
                    Rows(
                        "Skills",
                        skills,
                        ("", "", ""),
                        max(2, _SKILL_ROWS - len(skills) - 2 * len(inborn)),
                    ),
                    *run_in("Expertise", *one.expertise),
                    *run_in("Terrains", *one.terrains),
                    *([_explained("Ancestry", inborn, room=0)] if inborn else []),
                ),
                (
                    Tracks("Condition", (*_harm(play, one), track("Shaken", one.shaken, 1))),
                    *run_in("Injuries", *injuries),
                    _explained("Edges", wording.edges(play, one), room=5),
                    _explained("Hindrances", wording.hindrances(play, one), room=4),
                ),
            ),
            ((Rows("Weapons", weapons, _WEAPON_COLUMNS, max(1, 3 - len(weapons))),),),
            (
                (listing("Gear", gear, 4),),
                (_explained("Powers", wording.powers(play, one), room=4),),
            ),
        ),
    )


def card(play: Play, character: Character) -> Sheet:
    numbers = _defences(play, character)
    if character.wild:
        numbers += (_bennies(play, character),)
    if traits.max_pp_of(play, character):
        numbers += (Box("Power Points", str(character.pp)),)
    blocks = (
        Boxes("", _attributes(play, character)),
        Boxes("", numbers),
        *run_in("Skills", *(f"{name} {die}" for name, die in _skills(character).items())),
        *run_in(
            "Weapons", *(f"{n} ({weapon_words(w)})" for n, w in weapons_of(play, character).items())
        ),
        *run_in("Powers", *(f"{one.name} ({one.tag})" for one in wording.powers(play, character))),
        *run_in("Ancestry", *(one.name for one in wording.inborn(play, character))),
        *run_in("Edges", *character.edges),
        *run_in("Hindrances", *_hindrances(character)),
        *run_in("Gear", *carried(character)),
        *([Tracks("", _harm(play, character))] if traits.max_wounds_of(play, character) else []),
    )
    return Sheet(character.name, subtitle(play, character), ((blocks,),))


def _attributes(play: Play, character: Character) -> tuple[Box, ...]:
    dice = {name: wording.present_die(play, character, name) for name in ATTRIBUTES}
    return tuple(
        Box(name, die_text(step), note, die=sides_of(step)) for name, (step, note) in dice.items()
    )


def _skills(character: Character) -> dict[str, str]:
    steps = sorted(character.traits.items())
    return {name: die_text(step) for name, step in steps if name not in ATTRIBUTES}


def _defences(play: Play, character: Character) -> tuple[Box, ...]:
    armor = traits.armor_of(play, character)
    return (
        Box(
            "Pace",
            str(traits.pace_of(play, character)),
            f"runs {traits.running_of(play, character)}",
        ),
        Box("Parry", str(traits.parry_of(play, character))),
        Box(
            "Toughness",
            str(traits.toughness_of(play, character)),
            f"{armor} is armor" if armor else "",
        ),
    )


def _bennies(play: Play, character: Character) -> Box:
    start = traits.base_bennies_of(play, character)
    return Box("Bennies", str(character.bennies), f"starts with {start}")


def _harm(play: Play, character: Character) -> tuple[Track, ...]:
    """Each circle holds the penalty at that level, and the last is Incapacitation."""
    tracks = []
    for label, level, most in (
        ("Wounds", character.wounds, traits.max_wounds_of(play, character)),
        ("Fatigue", character.fatigue, MOST_FATIGUE),
    ):
        penalties = (signed(-min(n, _WORST_PENALTY)) for n in range(1, most + 1))
        tracks.append(Track(label, (*penalties, "Inc"), tuple(range(level))))
    return tuple(tracks)


def _hindrances(character: Character) -> tuple[str, ...]:
    return tuple(
        f"{plain_name(name)} (Major)" if is_major(name) else plain_name(name)
        for name in character.hindrances
    )


def _explained(title: str, entries: tuple[Entry, ...], *, room: int) -> Writing:
    """Each with what it does, and ruled lines in whatever room is left."""
    leads = tuple(f"{one.name} ({one.tag})" if one.tag else one.name for one in entries)
    return Writing(title, tuple(one.text for one in entries), max(0, room - len(leads)), leads)


def _weapon_row(name: str, weapon: Weapon) -> tuple[str, ...]:
    numbers = (weapon.ap, weapon.rof if weapon.range else 0, weapon.shots)
    reach = "/".join(map(str, weapon.range))
    return name, weapon.damage, weapon.skill, reach, *(str(n or "") for n in numbers)
