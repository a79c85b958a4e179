"""Making and editing a character."""

from collections.abc import Mapping
from typing import Any, cast

from msgspec.structs import replace

from tablehand.core.language.fields import Field, read_fields, settable
from tablehand.core.language.values import Items, Number, OneOf
from tablehand.core.model.facts import Audience
from tablehand.core.model.state import reset
from tablehand.core.names import find, fold, unknown
from tablehand.core.refusal import Refusal
from tablehand.games.pentra.model.character import CONDITIONS, DEAD, LOCATIONS, Character, Location
from tablehand.games.pentra.model.content import Play, Setting
from tablehand.games.pentra.model.gear import usual_skill
from tablehand.games.pentra.model.switches import Rules
from tablehand.games.pentra.model.traits import CORE_SKILLS, TOP_SKILL, named, read_rank
from tablehand.games.pentra.sheet.talents import available, holding

SKILL_RANK = Number(0, TOP_SKILL)
POWER_FIELDS = ("drain", "max_drain")

_LISTS = ("origin", "hindrances", "talents", "covers")
_NPC_HEALTH = 6


def plain_fields(rules: Rules) -> list[Field]:
    return [f for f in settable(Character) if rules.power or f.key not in POWER_FIELDS]


def templates(play: Play) -> dict[str, Character]:
    """The ready sheets that the speaker may know of."""
    setting = play.content
    return setting.archetypes | (setting.threats if play.clearance is Audience.GM else {})


def create(play: Play, name: str, texts: Mapping[str, str]) -> Character:
    own = {key: text for key, text in texts.items() if fold(key) != "from"}
    key = find("from", texts)
    if key is None:
        return from_scratch(name, own, play.content, play.rules)
    ready = templates(play)
    template = ready[named("archetype or threat", texts[key], ready)]
    copy = replace(conformed(template, play.content, play.rules, play.content), name=name)
    return edit(copy, own, play.content, play.rules, new=True)


def copy(play: Play, original: Character, texts: Mapping[str, str]) -> Character:
    whole = replace(
        reset(original, "state", "down", "rallying", *CONDITIONS),
        health=original.max_health,
        edge=original.start_edge,
        death=original.max_death,
        drain=original.max_drain,
        armor_die=original.durability,
    )
    return edit(whole, texts, play.content, play.rules, new=True)


def from_scratch(name: str, texts: Mapping[str, str], setting: Setting, rules: Rules) -> Character:
    blank = Character(name=name)
    if read_fields(plain_fields(rules), texts)[0].get("npc"):
        ranks = dict.fromkeys(CORE_SKILLS, 1)
        blank = replace(
            blank, ranks=ranks, health=_NPC_HEALTH, max_health=_NPC_HEALTH, edge=0, start_edge=0
        )
    return edit(blank, texts, setting, rules, new=True)


def edit(
    character: Character,
    texts: Mapping[str, str],
    setting: Setting,
    rules: Rules,
    *,
    new: bool = False,
) -> Character:
    given, rest = read_fields(plain_fields(rules), texts)
    lists = {key: rest.pop(typed) for key in _LISTS if (typed := find(key, rest))}
    ranks = character.ranks_with(_read_ranks(rest, setting, rules))
    chosen = _with_lists(character, lists, setting, rules)
    if new and ("health" in given) != ("max_health" in given):
        given["health"] = given["max_health"] = given.get("health", given.get("max_health"))
    # A field that is given wins over any shift, and over what another field implies.
    edited = replace(chosen, ranks=ranks, **given)
    implied: dict[str, Any] = {}
    if "armor" in given or (new and edited.durability != character.durability):
        implied["armor_die"] = edited.durability
    if "health" in given:
        implied |= {"state": "up" if edited.health else "stable", "down": 0}
    if "shaken" in given:
        implied["rallying"] = False
    return _consistent(replace(edited, **(implied | given)), health_given="health" in given)


def _consistent(character: Character, *, health_given: bool) -> Character:
    if character.dead:
        return replace(character, **DEAD)
    if health_given:
        return replace(character, max_health=max(character.health, character.max_health))
    return replace(character, health=min(character.health, character.max_health))


def _read_ranks(texts: Mapping[str, str], setting: Setting, rules: Rules) -> dict[str, int]:
    traits = setting.traits(rules)
    ranks = {}
    for key, text in texts.items():
        trait = traits.find(key)
        if trait is None:
            known = [*traits.names, *_LISTS, *(field.key for field in plain_fields(rules))]
            raise unknown("trait or field", key, known)
        if trait in ranks:
            raise Refusal("syntax", f"{trait} is given twice. Give it once.")
        ranks[trait] = (SKILL_RANK.read if trait in traits.skills else read_rank)(text, trait)
    return ranks


def _with_lists(
    character: Character, texts: Mapping[str, str], setting: Setting, rules: Rules
) -> Character:
    def names(key: str, known: list[str]) -> tuple[str, ...]:
        if key not in texts:
            return tuple(getattr(character, key))
        typed = Items().read(texts[key], key)
        return tuple(dict.fromkeys(named(key.removesuffix("s"), one, known) for one in typed))

    hindrances = names("hindrances", available(setting.hindrances, rules))
    talents = names("talents", available(setting.talents, rules))
    character = holding(character, setting, rules, hindrances=hindrances, talents=talents)
    if "covers" in texts:
        places = Items().read(texts["covers"], "covers")
        covers = dict.fromkeys(OneOf(LOCATIONS).read(place, "covers") for place in places)
        character = replace(character, covers=cast(tuple[Location, ...], tuple(covers)))
    return _with_origin(character, texts["origin"], setting) if "origin" in texts else character


def _with_origin(character: Character, text: str, setting: Setting) -> Character:
    if not text.strip():
        raise Refusal("bad_value", "origin cannot be empty. To clear it, use origin=none.")
    origin = None if fold(text) == "none" else named("origin", text, setting.origins)
    old, new = (setting.origins.get(name or "") for name in (character.origin, origin))
    # A size that was set by hand outlasts a change of origin.
    if character.size == (old.size if old else "medium"):
        character = replace(character, size=new.size if new else "medium")
    return replace(character, origin=origin)


def conformed(character: Character, setting: Setting, rules: Rules, former: Setting) -> Character:
    """The sheet with this setting's names, and without whatever the setting lacks.

    Ranks in Power and its skills are kept while the switch is off, in case that was a mistake.
    """
    lasting = setting.traits(Rules(power=True))
    traits = setting.traits(rules)
    first_names = former.first_names()

    def called(old: str) -> str | None:
        first = first_names.get(old, old)
        return lasting.find(setting.skill(old)) or lasting.find(setting.skill(first))

    ranks = {trait: rank for old, rank in character.ranks.items() if (trait := called(old))}
    weapons = {}
    for name, weapon in character.weapons.items():
        skill = called(weapon.skill)
        kept = skill if skill and skill in traits.skills else usual_skill(weapon.range, setting)
        weapons[name] = replace(weapon, skill=kept)
    hindrances = tuple(h for h in character.hindrances if h in available(setting.hindrances, rules))
    talents = tuple(t for t in character.talents if t in available(setting.talents, rules))
    origin = character.origin if character.origin in setting.origins else None
    shifted = holding(character, former, rules, hindrances=hindrances, talents=talents)
    return replace(shifted, ranks=ranks, weapons=weapons, origin=origin)
