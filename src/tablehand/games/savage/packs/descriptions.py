"""What a pack holds, in plain words."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from tablehand.core.language.line import as_text
from tablehand.core.layouts.controls import Passage
from tablehand.core.model.facts import Audience
from tablehand.core.names import counted, listed, signed
from tablehand.games.savage.model.pack import Edge, Pack
from tablehand.games.savage.rolls.bennies import TRIGGERS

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
