"""What an Edge needs of a sheet."""

import re
from collections.abc import Iterator

from tablehand.core.names import find
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.defined.content import Entry
from tablehand.games.savage.model.defined.entries import name_key, split_bracket
from tablehand.games.savage.model.defined.pack import RANKS
from tablehand.games.savage.model.defined.skills import ARCANE_SKILLS
from tablehand.games.savage.model.derived.traits import called, skill_named
from tablehand.games.savage.model.dice import step_named

WILD_CARD = "Wild Card"
ITS_TRAIT = "its trait"
"""The trait in the Edge's bracket, or the skill of the weapon there."""
ARCANE_SKILL = "arcane skill"


def alternatives(requirement: str) -> Iterator[tuple[str, int | None]]:
    """Each way to meet it: a name, and if that is a trait's, the least step of its die."""
    for one in re.split(" +or +", requirement.strip()):
        trait, _, die = one.rpartition(" ")
        step = step_named(die) if trait else None
        yield (one, None) if step is None else (trait, step)


def rank_needed(play: Play, name: str) -> int:
    edge = play.content.edge(name)
    return RANKS.index(edge.rank) if edge else 0


def unmet(play: Play, character: Character, written: str) -> list[str]:
    """What this sheet lacks for the Edge, in words, but for its Rank."""
    content = play.content
    entry = content.entry(written)
    if entry is None:
        return []
    entries = content.entries(character.edges, character.hindrances, character.ancestry)
    listed = filter(None, map(content.entry, character.edges + character.hindrances))
    others = [one for one in (*entries, *listed) if one.name != entry.name]
    held = [*others, *(plainer for one in others for plainer in content.included(one))]
    own = {entry.name, *(plainer.name for plainer in content.included(entry))}
    lacking = [
        requirement
        for requirement in entry.edge.requires
        if not any(_meets(play, character, entry, held, *way) for way in alternatives(requirement))
    ]
    barring = (
        one.name
        for one in entries
        if any((barred := content.entry(name)) and barred.name in own for name in one.edge.bars)
    )
    return lacking + [f"not being {name}" for name in barring]


def _meets(
    play: Play, character: Character, entry: Entry, held: list[Entry], name: str, step: int | None
) -> bool:
    if step is not None:
        traits = _traits_meant(play, character, entry, name)
        return any(character.traits.get(trait, -1) >= step for trait in traits)
    if name_key(name) == name_key(WILD_CARD):
        return character.wild
    wanted = play.content.entry(name)
    key = name_key(wanted.name if wanted else name)
    return any(
        key in (name_key(one.name), name_key(split_bracket(one.name)[0])) and _agree(one, entry)
        for one in held
    )


def _agree(one: Entry, other: Entry) -> bool:
    """An Edge that builds on another must be about the same thing."""
    both = one.subject and other.subject and one.edge.takes_subject() and other.edge.takes_subject()
    return not both or name_key(one.subject) == name_key(other.subject)


def _traits_meant(play: Play, character: Character, entry: Entry, name: str) -> list[str]:
    if name_key(name) == name_key(ARCANE_SKILL):
        return [called(play, skill) for skill in ARCANE_SKILLS]
    if name_key(name) != name_key(ITS_TRAIT):
        return [skill_named(play, name) or name]
    if entry.edge.subject == "weapon":
        weapon = find(entry.subject, character.weapons, name_key)
        attacking = [called(play, skill) for skill in ("Fighting", "Shooting", "Athletics")]
        return [character.weapons[weapon].skill] if weapon else attacking
    return (
        [skill_named(play, entry.subject) or entry.subject]
        if entry.subject
        else [*character.traits]
    )
