"""Pentra on paper."""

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
    shared_out,
)
from tablehand.games.pentra.model.character import Character
from tablehand.games.pentra.model.content import Play, traits_in
from tablehand.games.pentra.model.dice import LADDER, SIDES, Size, spoken
from tablehand.games.pentra.model.gear import weapon_words
from tablehand.games.pentra.model.traits import RANKS, RESISTANCES, sides_at
from tablehand.games.pentra.screens.wording import subtitle, usage_dice

_MOST_CIRCLES = 30


def sheet(play: Play, character: Character | None) -> Sheet:
    one = character or Character(name="")
    traits = traits_in(play)

    def filled(value: object) -> str:
        return str(value) if character else ""

    def ranked(names: tuple[str, ...]) -> tuple[Box, ...]:
        return tuple(_rank(one, name) if character else Box(name) for name in names)

    skills = [
        Rows(
            f"{attribute} skills",
            tuple((skill, str(one.rank(skill) or "")) for skill in traits.under(attribute)),
        )
        for attribute in traits.attributes
        if traits.under(attribute)
    ]
    numbers = (
        Box("Health", filled(one.health), filled(f"of {one.max_health}")),
        Box("Edge", filled(one.edge), filled(f"starts at {one.start_edge}")),
        Box("Evasion", filled(one.evasion), f"less {one.bulk} bulk" if one.bulk else ""),
        Box("Armor", filled(one.armor), ", ".join(one.covers) if one.armor else ""),
        Box("Karma", filled(one.karma), filled(f"{one.karma_earned} earned")),
    )
    dice = tuple(_ladder(name, die if character else None) for name, die in usage_dice(play, one))
    weapons = tuple(
        f"{name}: {weapon_words(weapon)} ({weapon.skill})" for name, weapon in one.weapons.items()
    )
    choices = (*one.talents, *(f"{name} (hindrance)" for name in one.hindrances))
    gear = (*carried(one), *([f"{one.money} in money"] if one.money else []))
    return Sheet(
        one.name,
        subtitle(one) if character else "",
        (
            ((Boxes("Attributes and resistances", ranked((*traits.attributes, *RESISTANCES))),),),
            shared_out(skills, 3),
            (
                (
                    Boxes("Condition", numbers),
                    Writing("Weapons", weapons, max(0, 3 - len(weapons))),
                ),
                (Tracks("Usage dice", dice),),
            ),
            ((listing("Talents and hindrances", choices, 2),), (listing("Gear", gear, 2),)),
        ),
    )


def card(play: Play, character: Character) -> Sheet:
    traits = traits_in(play)
    defences = (
        Box("Health", str(character.health)),
        Box(
            "Evasion",
            str(character.evasion),
            f"less {character.bulk} bulk" if character.bulk else "",
        ),
        Box("Armor", str(character.armor), spoken(character.armor_die) if character.armor else ""),
        Box("Initiative", character.initiative, die=SIDES[character.initiative]),
    )
    left = range(character.max_health, 0, -1)
    lost = tuple(range(character.max_health - character.health))
    health = Tracks("", (Track("Health", tuple(map(str, left)), lost),))
    blocks = (
        Boxes("", tuple(_rank(character, name) for name in traits.attributes)),
        Boxes("", defences),
        *run_in("Resists", *(f"{name} {RANKS[character.rank(name)]}" for name in RESISTANCES)),
        *run_in(
            "Skills", *(f"{s} {character.rank(s)}" for s in traits.skills if character.rank(s))
        ),
        *run_in("Weapons", *(f"{n} ({weapon_words(w)})" for n, w in character.weapons.items())),
        *run_in("Talents", *character.talents),
        *run_in("Hindrances", *character.hindrances),
        *run_in(
            "Gear", *(f"{n} {spoken(d)}" for n, d in character.kits.items()), *carried(character)
        ),
        *([health] if 0 < len(left) <= _MOST_CIRCLES else []),
    )
    return Sheet(character.name, subtitle(character), ((blocks,),))


def _rank(character: Character, name: str) -> Box:
    rank = character.rank(name)
    return Box(name, RANKS[rank], die=sides_at(rank))


def _ladder(name: str, die: Size | None) -> Track:
    """The sizes of a usage die, with its present size marked."""
    marks = tuple("–" if size == "empty" else size for size in reversed(LADDER))
    return Track(name, marks, (LADDER[::-1].index(die),) if die else ())
