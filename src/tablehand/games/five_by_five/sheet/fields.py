"""A character as replies, forms and exports spell it."""

from typing import Any

from tablehand.core.language.fields import About, Field, write_fields
from tablehand.core.language.line import as_text
from tablehand.core.language.values import OneOf
from tablehand.games.five_by_five.model.character import Character, Play
from tablehand.games.five_by_five.model.dice import RANKS, TARGET_NUMBERS
from tablehand.games.five_by_five.sheet.editing import FIELDS, trait_key


def fields(play: Play, character: Character | None) -> list[Field]:
    about = About("A ready NPC to start from.", section="Start from", gm=True)
    template = [] if character else [Field("template", OneOf(tuple(play.content)), about, None)]
    return [*template, *FIELDS]


def sheet(character: Character) -> dict[str, str]:
    traits = {trait_key(name): f"{RANKS[t.rank]}:{t.use}" for name, t in character.traits.items()}
    return traits | {"trouble": as_text(character.trouble)} | write_fields(character)


def show(character: Character) -> dict[str, Any]:
    keys = (
        *("trouble", "karma", "help", "wounds", "max_wounds", "down", "weapon", "armor"),
        *("shaken", "defended", "action_spent", "style", "xp", "mp", "max_mp", "treated"),
    )
    traits = {
        name: {"rank": RANKS[trait.rank], "tn": TARGET_NUMBERS[trait.rank], "use": trait.use}
        for name, trait in character.traits.items()
    }
    return {"traits": traits} | {key: getattr(character, key) for key in keys}
