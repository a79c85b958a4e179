"""What the table calls the skills, Edges and Hindrances that other sheets name."""

import re

from tablehand.core.names import NAME_LIMIT, find, fold
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.traits import skill_named

_DELUXE = {
    "climbing": "Athletics",
    "swimming": "Athletics",
    "throwing": "Athletics",
    "lockpicking": "Thievery",
    "investigation": "Research",
    "tracking": "Survival",
}
_RESERVED = ("count", "force")
_RETIRED = ("guts", "streetwise")
_IMPROVED = re.compile(r"(.+?) ?\((?:imp\.?|improved)\)", re.IGNORECASE)
_KNOWLEDGE = re.compile(r"(?i)knowledge(?: ?[(\[]|: ?| [-–—] )(.+?)[)\]]?")
_BRACKET = re.compile(r"([^(]+?) ?\((.*)\)")
_SEVERITY = re.compile(r"(?i)(?:^|[-–—,;:] ?)(?:(major|minor)\b|^(?-i:(M|m))$)")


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
    present = topic[1].strip() if topic else _DELUXE.get(fold(written), "")
    if skill := skill_named(play, present):
        return skill, f"{written} is {skill} in this edition."
    name = f"{written} (skill)" if is_field(play, written) else written
    if fold(written) in _RETIRED or not is_spellable(name):
        return None, ""
    return name, f"{name} is not a listed skill. It is kept, and linked to Smarts."


def skill_for(play: Play, written: str) -> str:
    """A weapon's skill, or nothing if the campaign has no such skill."""
    return skill_named(play, _DELUXE.get(fold(written), written)) or ""


def edge_for(written: str) -> str:
    improved = _IMPROVED.fullmatch(written)
    return f"Improved {improved[1]}" if improved else written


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
