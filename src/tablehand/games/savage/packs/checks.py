"""Checking a stack of packs."""

from contextlib import suppress

from tablehand.core.language.values import Number
from tablehand.core.names import find, listed, look_up, unknown
from tablehand.core.refusal import Refusal
from tablehand.core.rules.packs import listable_name, within
from tablehand.games.savage.model.defined.content import Content
from tablehand.games.savage.model.defined.pack import ATTRIBUTES, Edge, Pack, Template
from tablehand.games.savage.model.defined.powers import ARCANE, Power, Workings
from tablehand.games.savage.model.defined.vocabulary import KEYS, REACH, Clause, amounts
from tablehand.games.savage.model.dice import read_damage
from tablehand.games.savage.sheet.fields import FIELDS, Editor
from tablehand.games.savage.sheet.gear import made_weapon
from tablehand.games.savage.sheet.requirements import (
    ARCANE_SKILL,
    ITS_TRAIT,
    WILD_CARD,
    alternatives,
)


def stack(packs: tuple[Pack, ...]) -> Content:
    content = Content(())
    for place, pack in enumerate(packs):
        under = content
        content = Content(packs[: place + 1])
        _check_skills(pack, under, content)
        for table in ("edges", "hindrances", "abilities", "ancestries", "conditions", "options"):
            for name, edge in getattr(pack, table).items():
                with within(f"{table}.{name}"):
                    _check_edge(name, edge, content)
        _check_things(pack, content)
    return content


def _check_skill(typed: str, *contents: Content) -> None:
    """Check a skill under both values of the `skills` switch, since that can change later."""
    lists = [skills for content in contents for skills in content.skills.values()]
    if not any(skills.find(typed) for skills in lists):
        raise unknown(
            "skill", typed, {name: 0 for s in lists for name in (*s.attributes, *ATTRIBUTES)}
        )


def _check_name(name: str) -> None:
    if listable_name(name) != name:
        raise Refusal("bad_value", f'"{name}" cannot be a name. Leave out its spare spaces.')


def _check_skills(pack: Pack, under: Content, content: Content) -> None:
    skills = pack.skills
    taken = (*ATTRIBUTES, "from", "count", *(field.key for field in FIELDS))
    with within("skills"):
        for name in (
            *skills.rename,
            *skills.rename.values(),
            *skills.add,
            *skills.remove,
            *skills.core,
        ):
            _check_name(name)
            if find(name, taken):
                raise Refusal("bad_value", f"{name} cannot be a skill. Choose another name.")
        for name in (*skills.rename, *skills.remove):
            _check_skill(name, under)
        for name in skills.core:
            _check_skill(name, content)


def _check_edge(name: str, edge: Edge, content: Content) -> None:
    _check_name(name)
    for other in filter(None, (edge.replaces, *edge.has, *edge.major_has, *edge.bars)):
        if not content.edge(other):
            what = "Edge to replace" if other == edge.replaces else "Edge, Hindrance or ability"
            raise unknown(what, other, [*content.edges, *content.hindrances, *content.abilities])
    for requirement in edge.requires:
        _check_requirement(requirement, content)
    for trait in edge.traits:
        _check_skill(trait, content)
    for clause in (*edge.effects, *edge.major):
        _check_does_something(clause)
    for clause in (*edge.clauses(), *edge.major):
        _check_clause(clause, content)


def _check_requirement(requirement: str, content: Content) -> None:
    for name, step in alternatives(requirement):
        if step is not None:
            if not find(name, (ITS_TRAIT, ARCANE_SKILL)):
                _check_skill(name, content)
        elif not (content.edge(name) or find(name, [WILD_CARD])):
            raise unknown("Edge to require", name, [WILD_CARD, *content.edges, *content.hindrances])


def _check_does_something(clause: Clause) -> None:
    if not amounts(clause):
        raise Refusal("bad_value", "An effect must do something. Give it a key such as roll = 1.")


def _check_clause(clause: Clause, content: Content) -> None:
    for trait in (*clause.on, *clause.except_on, *clause.versus):
        _check_skill(trait, content)
    for power in clause.powers:
        look_up("power", power, content.powers)
    for attribute in clause.linked:
        if attribute not in ATTRIBUTES:
            raise unknown("attribute", attribute, ATTRIBUTES)
    Number(0, 99).read(str(clause.per_round), "per_round")
    Number(0, 99).read(str(clause.per_fight), "per_fight")
    for key, amount in amounts(clause).items():
        if key not in REACH.get(clause.to, KEYS):
            keys = listed(REACH[clause.to], "or")
            raise Refusal("bad_value", f"{key} cannot go to {clause.to}. Use {keys}.")
        Number(KEYS[key].least, KEYS[key].most).read(str(amount), key)


def _check_things(pack: Pack, content: Content) -> None:
    Number(0, 999).read(str(pack.fatigue_hours or 0), "fatigue_hours")
    for trigger, award in pack.awards.items():
        with within(f"awards.{trigger}"):
            Number(0, 9).read(str(award.bennies), "bennies")
    for name, weapon in pack.weapons.items():
        with within(f"weapons.{name}"):
            _check_name(name)
            _check_skill(weapon.skill, content, Content(()))
            made_weapon(weapon, weapon.skill)
    for name, armor in pack.armor.items():
        with within("armor"):
            Number(0, 999).read(str(armor), name)
    for name, power in pack.powers.items():
        with within(f"powers.{name}"):
            _check_name(name)
            _check_power(power, content)
    for word, mod in pack.modifiers.items():
        with within(f"modifiers.{word}"):
            _check_name(word)
            _check_workings(mod, content)
    for name, template in pack.npcs.items():
        with within(f"npcs.{name}"):
            _check_name(name)
            _check_npc(name, template, content)


def _check_power(power: Power, content: Content) -> None:
    _check_workings(power, content)
    for key in ("more", "reach"):
        Number(0).read(str(getattr(power, key)), key)
    for key in ("roll", "across", "raise_resist", "sizes"):
        Number(-99, 99).read(str(getattr(power, key)), key)
    for trait in filter(None, (power.skill, power.shed)):
        _check_skill(trait, content)
    for half in power.halves:
        if half not in content.powers:
            raise unknown("power", half, content.powers)
        if content.powers[half].halves:
            raise Refusal("bad_value", f"{half} has halves of its own. Name plain powers.")
    if power.shifts == "up" and not power.lasts:
        raise Refusal("bad_value", "A power that raises a trait must last. Give it rounds.")
    for word, mod in power.mods.items():
        _check_name(word)
        _check_workings(mod, content)


def _check_workings(one: Workings, content: Content) -> None:
    for key in ("cost", "ap", "rounds", "minutes", "hardness"):
        Number(0).read(str(getattr(one, key) or 0), key)
    Number(0, 9).read(str(one.damage_dice), "damage_dice")
    Number(-99, 99).read(str(one.resist), "resist")
    for clause in (*one.effects, *one.raised):
        _check_does_something(clause)
        _check_clause(clause, content)
    for damage in (one.damage, one.field):
        if damage is not None:
            read_damage(damage)
    for trait in (one.opposed, one.resists):
        if trait not in ("", ARCANE):
            _check_skill(trait, content)


def _check_npc(name: str, template: Template, content: Content) -> None:
    def refuse(rule: str) -> None:
        raise Refusal("unknown_name", f"{rule} A pack adds one under [skills.add].")

    with suppress(Refusal):
        Editor(content, content.skills["base"], refuse).from_template(name, template)
        return
    Editor(content, content.skills["house"], refuse).from_template(name, template)
