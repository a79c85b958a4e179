"""The numbers that follow from a sheet."""

from functools import lru_cache

from tablehand.core.model.facts import Modifier
from tablehand.core.names import find, unknown
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.defined.pack import ATTRIBUTES, RANKS
from tablehand.games.savage.model.defined.skills import ARCANE_SKILLS, SkillList
from tablehand.games.savage.model.derived.burdens import CRAWLING, ENCUMBERED, heavy_armor, loads
from tablehand.games.savage.model.derived.effects import AT_REST, Occasion, has, total
from tablehand.games.savage.model.derived.effects import size_of as size_of
from tablehand.games.savage.model.derived.indexes import unaffected
from tablehand.games.savage.model.derived.riding import driver_of, handling_of
from tablehand.games.savage.model.dice import Damage, half_of, plus_of, read_damage, sides_of
from tablehand.games.savage.model.weapon import Weapon

DEFEND_BONUS = 4
PACE = 6
ADVANCES_PER_RANK = 4

_MOST_TOPICS = 5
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
        seen = play.knows_numbers(character.name)
        raise unknown("trait", typed, trait_names(play, character if seen else None))
    return name


def trait_names(play: Play, character: Character | None) -> list[str]:
    own = character.traits if character else ()
    return list(dict.fromkeys((*ATTRIBUTES, *own, *skills_of(play).attributes)))


def not_automated(play: Play, character: Character) -> list[str]:
    """What the table only keeps as a note: a name that it does not know, or one with no subject."""
    content = play.content
    entries = content.entries(character.edges, character.hindrances, character.ancestry)
    idle = {entry.name for entry in entries if entry.lacks_subject()}
    return [
        written
        for written in character.edges + character.hindrances
        if not (entry := content.entry(written)) or (entry.name in idle and not entry.subject)
    ] + (
        [character.ancestry]
        if character.ancestry and not content.ancestry(character.ancestry)
        else []
    )


def linked_attribute(play: Play, character: Character, skill: str) -> str:
    if has(play, character, "strength_skill", Occasion(trait=skill)):
        return "Strength"
    return skills_of(play).linked(skill)


def step_of(play: Play, character: Character, trait: str) -> int | None:
    """A trait's die as it is now; None if unskilled."""
    step = character.traits.get(trait)
    if character.boosted or character.lowered or character.injuries:
        step = _after_powers_and_injuries(character, trait, step)
    if not character.has_clauses:
        return step
    steps = total(play, character, "steps", _about(trait))
    if step is None:
        return steps - 1 if steps > 0 else None
    return max(0, step + steps)


def known(play: Play, character: Character) -> list[str]:
    """The traits that they have a die in now, counting any skill that is lent to them."""
    skills = skills_of(play).attributes if character.effects else ()
    lent = (skill for skill in skills if step_of(play, character, skill) is not None)
    return list(dict.fromkeys((*character.traits, *character.boosted, *lent)))


@lru_cache(maxsize=256)
def _about(trait: str) -> Occasion:
    return Occasion(trait=trait)


def _after_powers_and_injuries(character: Character, trait: str, step: int | None) -> int | None:
    step = (-1 if step is None else step) + character.boosted.get(trait, 0)
    if step < 0:
        return None
    injured = sum(_INJURED.get(injury.name) == trait for injury in character.injuries)
    return max(0, step - character.lowered.get(trait, 0) - injured)


def arcane_skill(play: Play, character: Character) -> str | None:
    """That of their Arcane Background, or else the highest that they have."""
    entries = play.content.entries(character.edges, character.hindrances, character.ancestry)
    skills = [called(play, one.edge.arcane_skill) for one in entries if one.edge.arcane_skill]
    if not skills:
        skills = [
            name for skill in ARCANE_SKILLS if (name := called(play, skill)) in character.traits
        ]
    return max(skills, key=lambda skill: character.traits.get(skill, -1), default=None)


def parry_of(play: Play, character: Character, occasion: Occasion = AT_REST) -> int:
    parry = character.parry
    added = DEFEND_BONUS if character.defending else 0
    if not unaffected(play, character) or occasion.other:
        added += total(play, character, "parry", occasion, sheet=parry is None)
    if parry is not None:
        return parry + added
    for name, weapon in character.weapons.items():
        if weapon.parry and name in (character.wields, character.off_hand):
            added += _weapon_parry(play, character, name)
    if character.vehicle:
        return 2 + _steering(play, character) + added
    fighting = step_of(play, character, called(play, "Fighting"))
    return 2 + (0 if fighting is None else half_of(fighting)) + added


def _weapon_parry(play: Play, character: Character, name: str) -> int:
    """A bonus needs the right hands and the Strength. A penalty counts regardless."""
    weapon = character.weapons[name]
    awkward = (
        (name == character.off_hand and not has(play, character, "ignore_offhand"))
        or (character.one_handed and weapon.hands > 1)
        or strength_lacking(play, character, weapon)
    )
    return min(weapon.parry, 0) if awkward else weapon.parry


def strength_lacking(play: Play, character: Character, weapon: Weapon) -> int:
    """How many die steps the wielder's Strength falls short of the weapon's minimum."""
    return max(0, weapon.min_str - total(play, character, "min_str") - _strength(play, character))


def _strength(play: Play, character: Character) -> int:
    return step_of(play, character, "Strength") or 0


def load_of(play: Play, character: Character) -> float:
    """What they carry, as so many times their limit."""
    return loads(play, character, _strength(play, character)) if character.items else 0


def burdens_of(play: Play, character: Character) -> list[Modifier]:
    """What their load and their armor take from Pace, Agility and its skills."""
    armor = heavy_armor(play, character, _strength(play, character))
    return [ENCUMBERED, *armor] if load_of(play, character) > 1 else armor


def burdens_on(play: Play, character: Character, occasion: Occasion) -> list[Modifier]:
    trait = occasion.trait
    if trait == "Vigor":
        tiring = "fatigue" in occasion.facts and load_of(play, character) > 1
        return [ENCUMBERED] if tiring else []
    agile = "Agility" in (trait, skills_of(play).attributes.get(trait))
    return burdens_of(play, character) if agile else []


def driving_skill(play: Play, vehicle: Character) -> str:
    return skill_named(play, vehicle.skill) or vehicle.skill


def _steering(play: Play, vehicle: Character) -> int:
    """What a driver adds to a vehicle's Parry."""
    driver = driver_of(play, vehicle.name)
    if driver is None:
        return 0
    step = step_of(play, play.characters[driver], driving_skill(play, vehicle))
    return handling_of(vehicle) + (0 if step is None else half_of(step))


def toughness_of(play: Play, character: Character) -> int:
    own = character.toughness
    size = character.size
    added = 0
    if not unaffected(play, character):
        added += total(play, character, "toughness", sheet=own is None)
        added += total(play, character, "armor", sheet=own is None)
        if own is None:
            size = size_of(play, character)
        else:
            added += total(play, character, "size", sheet=False)
    if own is not None:
        return own + added
    return 2 + half_of(step_of(play, character, "Vigor") or 0) + size + character.armor + added


def armor_of(play: Play, character: Character) -> int:
    """What AP can pierce, from any source."""
    return max(0, character.armor + total(play, character, "armor"))


def pace_of(play: Play, character: Character) -> int:
    own = character.pace
    pace = (PACE if own is None else own) + total(play, character, "pace", sheet=own is None)
    if character.has_clauses and (flying := total(play, character, "flying_pace")):
        pace = flying + total(play, character, "pace", sheet=False)
    if character.items and own is None:
        if load_of(play, character) >= CRAWLING:
            return 1
        pace += sum(burden.amount for burden in burdens_of(play, character))
    pace -= character.wounds
    if character.has_clauses:
        pace *= 2 if has(play, character, "double_pace") else 1
        pace //= 2 if has(play, character, "halve_pace") else 1
    return max(pace, 0 if own == 0 else 1)


def running_of(play: Play, character: Character) -> Damage:
    """The running die. Each step below a d4 is −1."""
    own = character.running
    usual = read_damage(own or "d6")
    steps = total(play, character, "running", sheet=own is None)
    plus = usual.plus + total(play, character, "running_bonus", sheet=own is None)
    if own is None and load_of(play, character) > 1:
        plus += ENCUMBERED.amount
    if not steps:
        return Damage(usual.sides, plus)
    step = min(usual.sides[0], 12) // 2 - 2 + steps
    sides = (sides_of(max(step, 0)), *usual.sides[1:])
    return Damage(sides, plus + min(step, 0) + plus_of(step))


def scale_of(size: int) -> int:
    if size < -1:
        return max(-6, 2 * (size + 1))
    return 0 if size < 4 else min(6, size // 4 * 2)


def reach_of(play: Play, character: Character) -> int:
    """In inches, before a weapon's. Each +2 of Scale adds one."""
    return max(0, scale_of(size_of(play, character)) // 2) + total(play, character, "melee_reach")


def max_wounds_of(play: Play, character: Character) -> int:
    if character.max_wounds is not None:
        return character.max_wounds
    size = character.size
    most = 3 if character.wild or character.vehicle else 0
    if not unaffected(play, character):
        # One who has been made larger for a while can take no more Wounds.
        size = size_of(play, character) - total(play, character, "size", sheet=False)
        most += total(play, character, "max_wounds")
        most += 0 if character.wild else total(play, character, "extra_wounds")
    if size > 0:
        most += scale_of(size) // 2
    return most if most > 0 else 0


def base_bennies_of(play: Play, character: Character) -> int:
    if character.base_bennies is not None:
        return character.base_bennies
    if character.npc and play.rules.hard_choices:
        return 0
    own = 3 if character.hero else 2 if character.wild else 0
    return max(0, own + total(play, character, "bennies"))


def max_pp_of(play: Play, character: Character) -> int:
    return character.max_pp or max(0, total(play, character, "max_pp"))


def topic_slots(play: Play, character: Character, skill: str) -> int:
    """Topics of Expertise for Knowledge, or terrains for Survival."""
    step = character.traits.get(called(play, skill))
    return 0 if step is None or play.rules.skills != "house" else min(step + 1, _MOST_TOPICS)


def rank_at(advances: int) -> int:
    return min(advances // ADVANCES_PER_RANK, len(RANKS) - 1)
