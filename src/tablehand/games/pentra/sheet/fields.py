"""A character as replies, forms and exports spell it."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict

from tablehand.core.language.fields import About, Field, write_fields
from tablehand.core.language.line import Line, as_text, line
from tablehand.core.language.values import Items, OneOf
from tablehand.games.pentra.model.character import LOCATIONS, Character
from tablehand.games.pentra.model.content import Play, traits_in
from tablehand.games.pentra.model.traits import RANKS, RESISTANCES
from tablehand.games.pentra.sheet.editing import POWER_FIELDS, SKILL_RANK, plain_fields, templates
from tablehand.games.pentra.sheet.talents import available

_SHOWN = (
    *("health", "max_health", "edge", "start_edge", "armor", "bulk", "armor_die"),
    *("death", "max_death", "durability", "initiative", "resource", "karma", "karma_earned"),
    *("state", "down", "conditions", "weapons", "kits"),
    *("origin", "hindrances", "talents", "covers", "size"),
)


def show(play: Play, character: Character) -> dict[str, Any]:
    traits = traits_in(play)
    rank = character.rank
    keys = (*_SHOWN, *POWER_FIELDS) if play.rules.power else _SHOWN
    return {
        "attributes": {name: RANKS[rank(name)] for name in traits.attributes},
        "resistances": {name: RANKS[rank(name)] for name in RESISTANCES},
        "skills": {name: rank(name) for name in traits.skills},
        "evasion": character.evasion_now,
    } | {key: getattr(character, key) for key in keys}


def sheet(play: Play, character: Character) -> dict[str, str]:
    traits = traits_in(play)
    rank = character.rank
    texts = {"origin": as_text(character.origin)}
    texts |= {name: RANKS[rank(name)] for name in (*traits.attributes, *RESISTANCES)}
    texts |= {name: str(rank(name)) for name in traits.skills}
    texts |= {key: as_text(getattr(character, key)) for key in ("hindrances", "talents", "covers")}
    plain = write_fields(character)
    return texts | {field.key: plain[field.key] for field in plain_fields(play.rules)}


def outfit(character: Character) -> Iterator[Line]:
    for name, weapon in character.weapons.items():
        yield line("weapon", character.name, name, **asdict(weapon))
    for name, die in character.kits.items():
        yield line("kit", character.name, name, die=die)


def _hindrances(play: Play, character: Character | None) -> list[str]:
    return available(play.content.hindrances, play.rules)


def _talents(play: Play, character: Character | None) -> list[str]:
    return available(play.content.talents, play.rules)


def _locations(play: Play, character: Character | None) -> tuple[str, ...]:
    return LOCATIONS


def fields(play: Play, character: Character | None) -> Iterator[Field]:
    traits = traits_in(play)
    origins = play.content.origins
    if character is None and (ready := templates(play)):
        about = About("A ready sheet to copy.", "Start from", "Start from")
        yield Field("from", OneOf(tuple(ready)), about)
    free = tuple((name, f"{name} (+{o.attribute})") for name, o in origins.items())
    about = About(
        "It gives one free attribute rank.", "", "Origin", choices=(("none", "None"), *free)
    )
    yield Field("origin", OneOf(("none", *origins)), about, "none")
    for section, names in (("Attributes", traits.attributes), ("Resistances", RESISTANCES)):
        about = About("A die and a bonus that add up to 12.", section=section)
        yield from (Field(name, OneOf(RANKS), about, RANKS[0]) for name in names)
    for skill, attribute in traits.skills.items():
        about = About(f"Added to {attribute}.", section=f"{attribute} skills")
        yield Field(skill, SKILL_RANK, about, 0)
    section = "Hindrances and talents"
    yield Field("hindrances", Items(_hindrances), About("Each lowers a trait.", "", section), ())
    yield Field("talents", Items(_talents), About("Each raises a trait.", "", section), ())
    plain = plain_fields(play.rules)
    yield from (field for field in plain if field.about.section in ("Traits", "Armor"))
    about = About("Where the armor stops wounds.", section="Armor")
    yield Field("covers", Items(_locations), about, ("torso",))
    yield from (field for field in plain if field.about.section not in ("Traits", "Armor"))
