"""What the table calls the skills, Edges and Hindrances that other sheets name."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import TypeVar

from msgspec import Struct, convert

from tablehand.core.names import NAME_LIMIT, find, fold
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.defined.content import Entry
from tablehand.games.savage.model.defined.entries import name_key, split_bracket
from tablehand.games.savage.model.derived.traits import skill_named

_V = TypeVar("_V")
_RESERVED = ("count", "force")
_RETIRED = ("guts", "streetwise")
_IMPROVED = re.compile(r"(.+?)(?: ?\((?:imp\.?|improved)\)|, improved)|imp\.? (.+)", re.IGNORECASE)
_KNOWLEDGE = re.compile(r"(?i)knowledge(?: ?[(\[]|: ?| [-–—] )(.+?)[)\]]?")
_BRACKET = re.compile(r"([^(]+?) ?\((.*)\)")
_SEVERITY = re.compile(r"(?i)(?:^|[-–—,;:] ?)(?:(major|minor)\b|^(?-i:(M|m))$)")


class Spellings(Struct, frozen=True):
    need_a_number: tuple[str, ...]
    types: dict[str, tuple[str, ...]]
    sizes: dict[str, int]
    skills: dict[str, str]
    entries: dict[str, str]
    ancestries: dict[str, str]
    powers: dict[str, str]


@cache
def spellings() -> Spellings:
    text = (files(__package__) / "spellings.toml").read_text(encoding="utf-8")
    return convert(tomllib.loads(text), Spellings)


def _spelt(table: Mapping[str, _V], written: str) -> _V | None:
    key = name_key(written)
    return next((value for name, value in table.items() if name_key(name) == key), None)


def is_spellable(name: str) -> bool:
    return 0 < len(name) <= NAME_LIMIT and "=" not in name and name.isprintable()


def is_field(play: Play, key: str) -> bool:
    """Whether `add` would take this key for something other than a trait."""
    if skill_named(play, key):
        return False
    keys = (field.key for field in play.game.fields(play, None))
    return fold(key) in (*_RESERVED, *Character.__struct_fields__, *map(fold, keys))


def trait_for(play: Play, written: str) -> tuple[str | None, str]:
    """The name for the sheet, or None if it can only be a note; and a warning, if one is due."""
    if known := skill_named(play, written):
        return known, ""
    topic = _KNOWLEDGE.fullmatch(written)
    written = f"Knowledge ({topic[1].strip()})" if topic else written
    present = topic[1].strip() if topic else _spelt(spellings().skills, written) or ""
    if skill := skill_named(play, present):
        return skill, f"{written} is {skill} in this edition."
    name = f"{written} (skill)" if is_field(play, written) else written
    if fold(written) in _RETIRED or not is_spellable(name):
        return None, ""
    return name, f"{name} is not a listed skill. It is kept, and linked to Smarts."


def skill_for(play: Play, written: str) -> str:
    """A weapon's skill, or nothing if the campaign has no such skill."""
    return skill_named(play, _spelt(spellings().skills, written) or written) or ""


def edge_for(play: Play, written: str) -> str:
    """The table's name for an Edge, a Hindrance or an ability, or else the name as written."""
    if improved := _IMPROVED.fullmatch(written):
        written = f"Improved {improved[1] or improved[2]}"
    name, subject = split_bracket(written)
    usual = None if play.content.entry(written) else _spelt(spellings().entries, name)
    if not (usual and play.content.entry(usual)):
        return written
    return f"{usual} ({subject})" if subject else usual


def entry_for(play: Play, written: str) -> Entry | None:
    return play.content.entry(edge_for(play, written))


def ancestry_for(play: Play, written: str) -> str:
    names = (written, _spelt(spellings().ancestries, written) or written.removesuffix("s"))
    return next((entry.name for entry in map(play.content.ancestry, names) if entry), written)


def power_for(play: Play, written: str) -> str | None:
    known = {name: name for name in play.content.powers}
    return _spelt(known, written) or known.get(_spelt(spellings().powers, written) or "")


def hindrance_for(written: str) -> tuple[str, bool, str]:
    """Its name, whether it is Major, and whatever else stood in the bracket that said so."""
    found = _BRACKET.fullmatch(written)
    severity = found and _SEVERITY.search(found[2])
    if not (found and severity):
        return written, False, ""
    remark = re.sub(r"(?i)^custom\b", "", _SEVERITY.sub("", found[2], count=1)).strip("-–—,;: ")
    return found[1], fold(severity[1] or "") == "major" or severity[2] == "M", remark


def is_hindrance(play: Play, written: str) -> bool:
    name = hindrance_for(written)[0]
    return name != written or bool(find(name, play.content.hindrances))
