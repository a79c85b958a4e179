"""Checking a stack of packs, and telling what one holds."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from msgspec import to_builtins

from tablehand.core.controls import Passage
from tablehand.core.facts import Audience
from tablehand.core.line import as_text
from tablehand.core.names import counted, find, listed, new_name, signed, unknown
from tablehand.core.refusal import Refusal
from tablehand.core.values import Number
from tablehand.games.savage.bennies import TRIGGERS
from tablehand.games.savage.content import Content
from tablehand.games.savage.dice import read_damage
from tablehand.games.savage.equipment import made_weapon
from tablehand.games.savage.pack_tables import ATTRIBUTES, Edge, Effects, Pack, Template
from tablehand.games.savage.sheets import FIELDS, Editor

_LIMITS = {"frenzy_dice": (0, 6), "cards": (0, 9), "redraw_up_to": (0, 10)}
_LIMITS |= dict.fromkeys(("pp_per_hour", "recover_days", "dodge", "block"), (0, 99))
_EFFECTS = {
    "reroll": "{signed} on a rerolled trait roll",
    "damage": "{signed} damage",
    "damage_reroll": "{signed} on rerolled damage",
    "wound_penalty": "ignores {value} of the Wound penalty",
    "bennies": "{signed} to starting Bennies",
    "story_bennies": "{signed} to a session's first Story Benny",
    "parry": "{signed} Parry",
    "toughness": "{signed} Toughness",
    "size": "{signed} Size",
    "max_wounds": "{signed} to the Wounds they can take",
    "extra_wounds": "{signed} to the Wounds an Extra can take",
    "min_str": "Strength counts {signed} for a weapon's minimum",
    "block": "Gang Up against them is {value} less",
    "dodge": "ranged attacks on them are at −{value}",
    "frenzy_dice": "Frenzy with {value} Fighting dice",
    "sweep": "may Sweep",
    "spares_allies": "a Sweep spares allies",
    "no_recoil": "no recoil",
    "cards": "draws {value} cards",
    "worst_card": "acts on the worst card, unless one is a Joker",
    "redraw_up_to": "redraws a card of {value} or less",
    "pp_per_hour": "regains {value} Power Points an hour",
    "recover_days": "heals naturally every {value} days",
    "hardy": "a second Shaken result is no Wound",
    "no_called_damage": "called shots add no damage",
    "never_bleeds": "never Bleeds Out",
}


@contextmanager
def _within(table: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.code, f"In [{table}]: {refusal}") from None


def stack(packs: tuple[Pack, ...]) -> Content:
    content = Content(())
    for place, pack in enumerate(packs):
        under, content = content, Content(packs[: place + 1])
        _check_skills(pack, under, content)
        for table in ("edges", "hindrances", "abilities"):
            for name, edge in getattr(pack, table).items():
                with _within(f"{table}.{name}"):
                    _check_edge(name, edge, content)
        _check_things(pack, content)
    return content


def _check_skill(typed: str, *contents: Content) -> None:
    """Under either value of the `skills` switch, since that can change later."""
    lists = [skills for content in contents for skills in content.skills.values()]
    if not any(skills.find(typed) for skills in lists):
        raise unknown("skill", typed, {name: 0 for skills in lists for name in skills.attributes})


def _check_name(name: str) -> None:
    if new_name(name) != name or "," in name:
        raise Refusal("bad_value", f'"{name}" cannot be a name. Leave out commas and spare spaces.')


def _check_skills(pack: Pack, under: Content, content: Content) -> None:
    skills, taken = pack.skills, (*ATTRIBUTES, "from", "count", *(field.key for field in FIELDS))
    with _within("skills"):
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
    for trait in edge.traits:
        _check_skill(trait, content)
    if edge.replaces and not content.edge(edge.replaces):
        raise unknown("Edge to replace", edge.replaces, [*content.edges, *content.abilities])
    for key in Effects.__struct_fields__:
        value = getattr(edge, key)
        for number in value.values() if isinstance(value, dict) else [value]:
            if type(number) is int:
                Number(*_LIMITS.get(key, (-99, 99))).read(str(number), key)


def _check_things(pack: Pack, content: Content) -> None:
    for trigger, award in pack.awards.items():
        with _within(f"awards.{trigger}"):
            Number(0, 9).read(str(award.bennies), "bennies")
    for name, weapon in pack.weapons.items():
        with _within(f"weapons.{name}"):
            _check_name(name)
            _check_skill(weapon.skill, content, Content(()))
            made_weapon(weapon, weapon.skill)
    for name, armor in pack.armor.items():
        with _within("armor"):
            Number(0, 999).read(str(armor), name)
    for name, power in pack.powers.items():
        with _within(f"powers.{name}"):
            _check_name(name)
            for key in ("cost", "ap", "rounds"):
                Number(0).read(str(getattr(power, key)), key)
            if power.damage is not None:
                read_damage(power.damage)
            if power.shifts == "up" and not power.rounds:
                raise Refusal("bad_value", "A power that raises a trait must last. Give it rounds.")
    for name, template in pack.npcs.items():
        with _within(f"npcs.{name}"):
            _check_name(name)
            _check_npc(name, template, content)


def _check_npc(name: str, template: Template, content: Content) -> None:
    def refuse(rule: str) -> None:
        raise Refusal("unknown_name", f"{rule} A pack adds one under [skills.add].")

    with suppress(Refusal):
        Editor(content, content.skills["base"], refuse).from_template(name, template)
        return
    Editor(content, content.skills["house"], refuse).from_template(name, template)


def describe_edge(edge: Edge) -> str:
    parts = [f"{signed(amount)} {trait}" for trait, amount in edge.traits.items()]
    parts += [f"{signed(amount)} on {kind} rolls" for kind, amount in edge.rolls.items()]
    parts += [f"{signed(n)} to resist a Test with {name}" for name, n in edge.resist_tests.items()]
    parts += [f"no Wound penalty on {kind} rolls" for kind in edge.no_wound_penalty]
    parts += [
        words.format(value=value, signed=signed(value))
        for key, words in _EFFECTS.items()
        if (value := getattr(edge, key))
    ]
    parts += [f"in place of {edge.replaces}"] if edge.replaces else []
    parts += [f"needs {edge.rank}"] if edge.rank != "Novice" else []
    return "; ".join([*parts, *filter(None, [edge.note])]) or "no effect on the numbers"


def _keys(values: dict[str, Any]) -> str:
    words = {"ap": "AP", "rof": "rate of fire", "min_str": "least Strength"}
    return ", ".join(f"{words.get(key, key)} {as_text(value)}" for key, value in values.items())


def _awards(pack: Pack) -> Iterator[str]:
    for trigger, award in pack.awards.items():
        who = "every hero gains" if award.to == "all" else "they gain"
        gained = f"{who} {counted(award.bennies, 'Benny', 'Bennies')}"
        named = f"{award.name}: when" if award.name else "When"
        result = gained if award.bennies else "no Benny is awarded"
        yield f"{named} a hero {TRIGGERS[trigger][1]}, {result}."


def describe(pack: Pack) -> Iterator[Passage]:
    skills = pack.skills
    sections = {
        "Benny awards": list(_awards(pack)),
        "Skills": [
            *(f"{old} is called {new}." for old, new in skills.rename.items()),
            *(f"{name} is a {attribute} skill." for name, attribute in skills.add.items()),
            *(f"There is no {name} skill." for name in skills.remove),
            *([f"Everyone starts with a d4 in {listed(skills.core)}."] if skills.core else []),
        ],
        "Edges": [f"{name}: {describe_edge(edge)}" for name, edge in pack.edges.items()],
        "Hindrances": [f"{name}: {describe_edge(edge)}" for name, edge in pack.hindrances.items()],
        "Abilities": [f"{name}: {describe_edge(edge)}" for name, edge in pack.abilities.items()],
        "Weapons": [f"{name}: {_keys(to_builtins(kind))}" for name, kind in pack.weapons.items()],
        "Armor": [f"{name}: {signed(armor)} Toughness" for name, armor in pack.armor.items()],
        "Powers": [f"{name}: {_keys(to_builtins(power))}" for name, power in pack.powers.items()],
        "NPCs": [f"{name}: {_keys(template)}" for name, template in pack.npcs.items()],
    }
    for title, lines in sections.items():
        if lines:
            yield Passage(title, tuple(lines), Audience.GM if title == "NPCs" else Audience.TABLE)
