"""The numbers that follow from a sheet."""

from collections.abc import Callable

from tablehand.core.model.facts import Modifier
from tablehand.core.names import find, unknown
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.dice import half_of
from tablehand.games.savage.model.pack import ATTRIBUTES, RANKS, Effects
from tablehand.games.savage.model.skills import ARCANE_SKILLS, SkillList

DEFEND_BONUS = 4
ADVANCES_PER_RANK = 4

_MOST_TOPICS = 5
_NO_EFFECTS = Effects()
_INJURED = {"agility": "Agility", "vigor": "Vigor", "strength": "Strength", "smarts": "Smarts"}


def skills_of(play: Play) -> SkillList:
    return play.content.skills[play.rules.skills]


def called(play: Play, skill: str) -> str:
    """What this campaign calls a skill that a rule names."""
    return play.content.skills[play.rules.skills].called(skill)


def skill_named(play: Play, typed: str) -> str | None:
    """The attribute or skill that `typed` means under the campaign's packs and switches."""
    return skills_of(play).find(typed)


def trait_named(play: Play, character: Character, typed: str) -> str:
    """A listed trait, or an unlisted one that is on this sheet."""
    name = skill_named(play, typed) or find(typed, character.traits)
    if name is None:
        known = play.numbers_audience(character.name) <= play.clearance
        raise unknown("trait", typed, trait_names(play, character if known else None))
    return name


def trait_names(play: Play, character: Character | None) -> list[str]:
    own = character.traits if character else ()
    return list(dict.fromkeys((*ATTRIBUTES, *own, *skills_of(play).attributes)))


def effects_of(play: Play, character: Character) -> Effects:
    if character.edges or character.hindrances:
        return play.content.effects(character.edges, character.hindrances)
    return _NO_EFFECTS


def from_edges(
    play: Play, character: Character, amount: Callable[[Effects], int]
) -> list[Modifier]:
    """A modifier for each Edge or Hindrance that gives one, under its own name."""
    sources = play.content.sources(character.edges, character.hindrances)
    return [Modifier(given, name) for name, edge in sources.items() if (given := amount(edge))]


def not_automated(play: Play, character: Character) -> list[str]:
    """Edges and Hindrances that the table only keeps as notes."""
    return [name for name in character.edges + character.hindrances if not play.content.edge(name)]


def current(character: Character, trait: str) -> int | None:
    """A trait's die after powers and injuries; None if unskilled."""
    step = character.traits.get(trait)
    if not (character.boosted or character.lowered or character.injuries):
        return step
    step = (-1 if step is None else step) + character.boosted.get(trait, 0)
    if step < 0:
        return None
    injured = sum(_INJURED.get(injury.name) == trait for injury in character.injuries)
    return max(0, step - character.lowered.get(trait, 0) - injured)


def arcane_skill(play: Play, character: Character) -> str | None:
    for skill in ARCANE_SKILLS:
        if (name := called(play, skill)) in character.traits:
            return name
    return None


def parry_of(play: Play, character: Character) -> int:
    parry = character.parry
    if parry is None:
        fighting = current(character, called(play, "Fighting"))
        parry = 2 + (0 if fighting is None else half_of(fighting))
        parry += effects_of(play, character).parry
    return parry + DEFEND_BONUS if character.defending else parry


def toughness_of(play: Play, character: Character) -> int:
    if character.toughness is not None:
        return character.toughness
    effects = effects_of(play, character)
    body = 2 + half_of(current(character, "Vigor") or 0) + character.size + effects.size
    return body + effects.toughness + character.armor


def size_of(play: Play, character: Character) -> int:
    return character.size + effects_of(play, character).size


def scale_of(size: int) -> int:
    if size < -1:
        return max(-6, 2 * (size + 1))
    return 0 if size < 4 else min(6, size // 4 * 2)


def max_wounds_of(play: Play, character: Character) -> int:
    if character.max_wounds is not None:
        return character.max_wounds
    effects = effects_of(play, character)
    size = character.size + effects.size
    most = (3 if character.wild else effects.extra_wounds) + effects.max_wounds
    if size > 0:
        most += scale_of(size) // 2
    return most if most > 0 else 0


def base_bennies_of(play: Play, character: Character) -> int:
    if character.base_bennies is not None:
        return character.base_bennies
    own = 3 if character.hero else 2 if character.wild else 0
    return max(0, own + effects_of(play, character).bennies)


def topic_slots(play: Play, character: Character, skill: str) -> int:
    """Topics of Expertise for Knowledge, or terrains for Survival."""
    step = character.traits.get(called(play, skill))
    return 0 if step is None or play.rules.skills != "house" else min(step + 1, _MOST_TOPICS)


def rank_at(advances: int) -> int:
    return min(advances // ADVANCES_PER_RANK, len(RANKS) - 1)
