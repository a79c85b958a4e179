"""The labels that give a stat block its structure."""

import re

ATTRIBUTES = "attributes"
SKILLS = "skills"
ABILITIES = "special abilities"
GEAR = "gear"
EDGES_AND_HINDRANCES = "edges and hindrances"

NUMBERS = ("pace", "parry", "toughness", "power points", "charisma", "size")
LISTS = (ATTRIBUTES, SKILLS, "hindrances", "edges", EDGES_AND_HINDRANCES, "powers", GEAR)

_SPELLINGS = {
    **{key: key for key in (*NUMBERS, *LISTS, ABILITIES)},
    "attribute": ATTRIBUTES,
    "skill": SKILLS,
    "edge": "edges",
    "hindrance": "hindrances",
    "hinderances": "hindrances",
    "hindrances and edges": EDGES_AND_HINDRANCES,
    "special ability": ABILITIES,
    "monstrous abilities": ABILITIES,
    "racial abilities": ABILITIES,
    "abilities": ABILITIES,
    "equipment": GEAR,
    "weapons": GEAR,
    "weapon": GEAR,
    "armor": GEAR,
    "armour": GEAR,
    "spells": "powers",
    "pp": "power points",
}
AMBIGUOUS = ("size", "armor", "armour", "weapon", "weapons", "spells", "pp", "abilities")
"""Spellings that may as well name a special ability, or stand in a description."""

_LONGEST_FIRST = sorted(_SPELLINGS, key=len, reverse=True)
LABEL = "|".join(spelling.replace(" and ", " ?(?:and|&|/) ?") for spelling in _LONGEST_FIRST)
LABELLED = re.compile(rf"({LABEL})(?: \([^()]{{1,30}}\))? ?:", re.IGNORECASE)
ATTRIBUTE = r"(?:agi|sma|spi|str|vig)[a-z]{0,6}"


def key_of(label: str) -> str | None:
    """The usual spelling of a label, if it is one that the reader knows."""
    return _SPELLINGS.get(re.sub(" ?[&/] ?", " and ", label.lower()))
