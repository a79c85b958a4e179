"""Adding, editing, showing and removing characters at the table."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from tablehand.core.language.fields import About, Field, read_fields
from tablehand.core.language.values import Number, OneOf
from tablehand.core.model.facts import Tally
from tablehand.core.model.state import reset
from tablehand.core.names import counted, find, fold, look_up
from tablehand.core.refusal import Refusal
from tablehand.core.rules.effects import end_effect
from tablehand.games.savage.combat import positions
from tablehand.games.savage.combat.conditions import lose_hold, review_grips
from tablehand.games.savage.combat.harming.wounds import heal_injuries
from tablehand.games.savage.combat.hits import spare_hits_on_others
from tablehand.games.savage.combat.initiative import turns
from tablehand.games.savage.combat.lasting import end_powers
from tablehand.games.savage.model.character import VEHICLE_FIELDS, Character, Play
from tablehand.games.savage.model.defined.pack import ATTRIBUTES, RANKS
from tablehand.games.savage.model.derived import traits
from tablehand.games.savage.model.derived.arms import weapons_of
from tablehand.games.savage.model.derived.riding import mount_of
from tablehand.games.savage.model.derived.traits import max_pp_of, skills_of
from tablehand.games.savage.model.dice import TraitDie, die_text
from tablehand.games.savage.rolls import aspects
from tablehand.games.savage.rolls.bennies import BENNIES
from tablehand.games.savage.scenes.hooks.leaving import leave_scenes
from tablehand.games.savage.sheet.creation import starting_dice
from tablehand.games.savage.sheet.fields import FIELDS, Editor
from tablehand.games.savage.sheet.gear import DICE, show_power, show_weapon
from tablehand.games.savage.sheet.pools import following

_TOPICS = {"expertise": "Knowledge", "terrains": "Survival"}
_FORM_DICE = (*DICE, "d12+1", "d12+2")
_AS_STORED = (
    *("wild", "side", "bennies", "wounds", "fatigue", "shaken", "stunned", "incapacitated"),
    *("bleeding", "dead", "vulnerable", "distracted", "defending", "holding", "held", "armor"),
    *("pp", "edges", "hindrances", "expertise", "terrains", "card", "support"),
    *("lasting", "lowered", "rested", "injury_due", "advances", "prone", "far"),
    *("conviction", "master"),
)
_FROM_PLAY = (
    *("wounds", "fatigue", "shaken", "stunned", "defending", "incapacitated", "bleeding", "dead"),
    *("support", "rested", "distraction", "exposure", "aim", "exhausted", "struck_down"),
    *("bleeding_since", "held", "hardness", "struggled", "card", "holding", "threatens", "engaged"),
    *("lasting", "last_roll", "active", "boosted", "lowered", "injury_due", "injuries"),
    *("recovered_at", "healers", "fatigued_by", "prone", "far", "in_hand", "counted"),
    *("off_hand", "one_handed", "ran", "grips", "pinning", "held_at", "evaded", "ambush", "burst"),
    *("severed", "wakes_at", "actions"),
    *("spent", "conviction_lapsed", "seared", "inspired"),
)
"""What play has done to a character, and a copy starts without."""


def _editor(play: Play, forbid: Callable[[str], None]) -> Editor:
    return Editor(
        play.content,
        skills=skills_of(play),
        forbid=forbid,
        clock=play.table.clock,
        round=play.table.round,
        forced=play.forced,
    )


def create(play: Play, name: str, texts: Mapping[str, str]) -> Character:
    own = {key: text for key, text in texts.items() if fold(key) != "from"}
    given = set(map(fold, own))
    if key := find("from", texts):
        template = play.content.npcs[look_up("NPC in the packs", texts[key], play.content.npcs)]
        start = _editor(play, lambda rule: None).from_template(name, template)
        given |= set(map(fold, template))
    else:
        npc = bool(
            read_fields(FIELDS, {k: v for k, v in own.items() if fold(k) == "npc"})[0].get("npc")
        )
        start = _editor(play, play.forbid).blank(name, npc=npc)
    return _seated(play, start, own, given)


def copy(play: Play, original: Character, texts: Mapping[str, str]) -> Character:
    loaded = {name: replace(one, ammo=one.shots) for name, one in original.weapons.items()}
    start = replace(reset(original, *_FROM_PLAY), pp=max_pp_of(play, original), weapons=loaded)
    return _seated(play, start, texts, set(map(fold, texts)))


def _seated(play: Play, start: Character, own: Mapping[str, str], given: set[str]) -> Character:
    character = replace(_edited(play, start, own), wounded_at=play.table.clock, untried=True)
    typed = {skills_of(play).find(key) for key in given}
    raised = {t: step for t, step in starting_dice(play, character).items() if t not in typed}
    character = replace(character, traits=character.traits | raised)
    if "pp" not in given:
        character = replace(character, pp=max_pp_of(play, character))
    if character.hero and not (character.away or play.rules.hard_choices):
        play.change_table(gm_bennies=play.table.gm_bennies + 1)
    if "bennies" in given:
        return character
    return replace(character, bennies=traits.base_bennies_of(play, character))


def _edited(play: Play, before: Character, texts: Mapping[str, str]) -> Character:
    after = _editor(play, play.forbid).edit(before, texts)
    most = traits.max_wounds_of(play, after)
    if after.wounds > most and after.wounds != before.wounds:
        raise Refusal("bad_value", f"wounds cannot be {after.wounds}. Use 0 to {most}.")
    for key, skill in _TOPICS.items():
        topics = getattr(after, key)
        slots = traits.topic_slots(play, after, skill)
        changed = topics != getattr(before, key) or slots < traits.topic_slots(play, before, skill)
        if changed and len(topics) > slots:
            house = play.rules.skills == "house"
            limit = f"Their {skill} allows {counted(slots, 'entry', 'entries')} in {key}."
            play.forbid(limit if house else f"This campaign has no {key}. The switch is skills.")
    sides = ("players", "foes", *(other.side for other in play.characters.values()))
    after = replace(
        after, wounds=min(after.wounds, most), side=find(after.side, sides) or after.side
    )
    if after.wounds > before.wounds:
        after = replace(after, wounded_at=play.table.clock, healers=())
    if after.bleeding and not before.bleeding:
        after = replace(after, bleeding_since=play.table.round)
    return after


def edit(play: Play, before: Character, texts: Mapping[str, str]) -> Character:
    name = before.name
    given = set(map(fold, texts))
    after = play.store(following(play, before, _edited(play, before, texts), given))
    if "bennies" in given and (change := after.bennies - before.bennies):
        text = f"{name} now has {counted(after.bennies, 'Benny', 'Bennies')}."
        play.tally(Tally(name, BENNIES, change, "Set by hand", reset=True), text)
    if after.holding and (after.shaken > before.shaken or after.stunned > before.stunned):
        lose_hold(play, name)
    for title, effect in () if after.lowered else after.effects.items():
        if "lowers" in effect.details:
            end_effect(play, name, title)
    if after.held or before.held or after.grips:
        review_grips(play)
    if after.wounds < before.wounds:
        heal_injuries(play, name)
    return play.characters[name]


def fields(play: Play, character: Character | None) -> Iterator[Field]:
    skills = skills_of(play)
    own = character.traits if character else {}
    if character is None and play.content.npcs:
        about = About("A ready NPC from a pack.", "Start from", "Start from", gm=True)
        yield Field("from", OneOf(tuple(play.content.npcs)), about)
    for trait in dict.fromkeys((*ATTRIBUTES, *skills.core, *skills.attributes, *own)):
        always = trait in ATTRIBUTES or trait in skills.core
        dice = tuple(dict.fromkeys((*_FORM_DICE, die_text(own.get(trait, 0)))))
        section = "Attributes" if trait in ATTRIBUTES else f"{skills.linked(trait)} skills"
        kind = TraitDie(dice if always else ("none", *dice))
        yield Field(trait, kind, About("", trait, section), kind.choices[0])
    for field in FIELDS:
        if field.key in VEHICLE_FIELDS and character and not character.vehicle:
            continue
        if field.key == "conviction" and not play.rules.conviction:
            continue
        if character and field.key == "pp":
            # `set` would raise their most to match, which a stray tap on + should not.
            yield replace(field, kind=Number(0, max_pp_of(play, character)))
        elif field.key not in _TOPICS or play.rules.skills == "house":
            yield field


def show(play: Play, character: Character) -> dict[str, Any]:
    now = {trait: traits.step_of(play, character, trait) for trait in traits.known(play, character)}
    active = [
        {"power": power.power, "target": power.target}
        | ({"until": None, "ends": power.ends} if power.minutes else {"until": power.until})
        for power in character.active
        if not power.target or play.sees(power.target)
    ]
    mount = mount_of(play, character.name)
    stored = _AS_STORED + (VEHICLE_FIELDS if character.vehicle else ("vehicle",))
    return {key: getattr(character, key) for key in stored} | {
        "riding": mount.name if mount and play.sees(mount.name) else None,
        "traits": {trait: die_text(step) for trait, step in character.traits.items()},
        "current": {trait: die_text(step or 0) for trait, step in now.items()},
        "parry": traits.parry_of(play, character),
        "toughness": traits.toughness_of(play, character),
        "max_pp": traits.max_pp_of(play, character),
        "pace": traits.pace_of(play, character),
        "reach": traits.reach_of(play, character),
        "running": str(traits.running_of(play, character)),
        "ancestry": character.ancestry or None,
        "size": traits.size_of(play, character),
        "max_wounds": traits.max_wounds_of(play, character),
        "base_bennies": traits.base_bennies_of(play, character),
        "rank": RANKS[traits.rank_at(character.advances)],
        "expertise_slots": traits.topic_slots(play, character, "Knowledge"),
        "terrain_slots": traits.topic_slots(play, character, "Survival"),
        "not_automated": traits.not_automated(play, character),
        "aiming": bool(character.aim),
        "threatens": list(filter(play.sees, character.threatens)),
        "weapons": {
            name: show_weapon(weapon) for name, weapon in weapons_of(play, character).items()
        },
        "powers": {name: show_power(power) for name, power in character.powers.items()},
        "active": active,
        "injuries": [{"name": one.name, "lasts": one.lasts} for one in character.injuries],
    }


def forget(play: Play, name: str) -> None:
    spare_hits_on_others(play, name)
    leave_scenes(play, name)
    review_grips(play, leaving=name)
    end_powers(play, name)
    for other in play.characters[name].threatens:
        positions.part(play, name, other)
    for other in play.characters:
        end_powers(play, other, lambda power: power.target == name)
        if play.characters[other].master == name:
            play.change(other, master=None)
    for text, aspect in play.table.aspects.items():
        if aspect.on == name:
            aspects.remove(play, text)
    if play.table.turn == name:
        turns.give_turn(play, turns.next_up(play, besides=name))
