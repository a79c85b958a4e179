"""What a pack holds, in plain words."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from tablehand.core.language.line import as_text
from tablehand.core.layouts.controls import Passage
from tablehand.core.model.facts import Audience
from tablehand.core.names import counted, listed, signed
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.defined.content import FULL_AUTOMATION, Content, Entry
from tablehand.games.savage.model.defined.pack import Edge, Pack
from tablehand.games.savage.model.defined.powers import Power, PowerMod
from tablehand.games.savage.model.defined.vocabulary import KEYS, Clause, amounts
from tablehand.games.savage.powers.knowing import source_in
from tablehand.games.savage.rolls.bennies import TRIGGERS

_WHOM = {
    "bearer": "",
    "attackers": "for those who attack them",
    "others": "for others' rolls at them",
    "allies": "for their allies in a fight",
    "troops": "for allied Extras in a fight",
}
_TOGGLES = {None: "", "off": "when it is named", "on": "unless it is switched off"}


def describe_clause(clause: Clause) -> str:
    does = [
        KEYS[key].words.format(value=amount, signed=signed(amount))
        for key, amount in amounts(clause).items()
    ]
    traits = [*clause.on, *(f"{attribute} skills" for attribute in clause.linked)]
    bare = clause.roll and not (traits or clause.during)
    narrowed = {
        "to rolls": "to rolls" if bare else "",
        "{}" if list(amounts(clause)) == ["roll"] else "for {}": listed(traits),
        "but not for {}": listed(clause.except_on, "or"),
        "with {}": listed(clause.powers, "or"),
        "on {} rolls": listed(clause.during),
        "against {}": listed((*clause.versus, *clause.types), "or"),
        "except against {}": listed(clause.except_types, "or"),
        "for its {}": "" if clause.subject in (None, "number") else "subject",
        "if {}": listed(fact.replace("_", " ") for fact in clause.when),
        "unless {}": listed((fact.replace("_", " ") for fact in clause.unless), "or"),
        "{} a round": counted(clause.per_round, "time") if clause.per_round else "",
        "{} a fight": counted(clause.per_fight, "time") if clause.per_fight else "",
    }
    conditions = (words.format(value) for words, value in narrowed.items() if value)
    return " ".join(
        filter(None, (listed(does), *conditions, _WHOM[clause.to], _TOGGLES[clause.toggle]))
    )


def describe_edge(edge: Edge) -> str:
    parts = list(map(describe_clause, edge.clauses()))
    parts += [f"if Major, {describe_clause(clause)}" for clause in edge.major]
    parts += [f"comes with {listed(edge.has)}"] if edge.has else []
    parts += [f"if Major, comes with {listed(edge.major_has)}"] if edge.major_has else []
    parts += [f"in place of {edge.replaces}"] if edge.replaces else []
    needs = [*([edge.rank] if edge.rank != "Novice" else []), *edge.requires]
    parts += [f"needs {listed(needs)}"] if needs else []
    return "; ".join([*parts, *filter(None, [edge.note])]) or "no effect on the numbers"


def _power(power: Power | PowerMod) -> str:
    keys = to_builtins(replace(power, effects=(), raised=(), note="", story=""))
    mods = power.mods if isinstance(power, Power) else {}
    parts = (
        _keys({key: value for key, value in keys.items() if key != "mods"}),
        *map(describe_clause, power.effects),
        *(f"with a raise, {describe_clause(clause)}" for clause in power.raised),
        *(f"may take {word} ({_power(mod)})" for word, mod in mods.items()),
        power.note,
        power.story,
    )
    return "; ".join(filter(None, parts))


def _edges(table: dict[str, Edge]) -> list[str]:
    return [f"{name}: {describe_edge(edge)}" for name, edge in table.items()]


def full_automation(play: Play) -> Iterator[Passage]:
    """For a campaign under `automation` 1: all that 2 would apply to its sheets besides."""
    if play.rules.automation == FULL_AUTOMATION:
        return
    full: Content = play.game.content_of(play.packs)
    lines = {}
    for one in play.characters.values():
        lists = one.edges, one.hindrances, one.ancestry
        now = {entry.label: _does(entry) for entry in play.content.entries(*lists)}
        for entry in full.entries(*lists):
            if more := [words for words in _does(entry) if words not in now.get(entry.label, ())]:
                lines[one.group or one.name, entry.label] = "; ".join(more)
        for title in one.powers:
            power = full.powers.get(source_in(full, title) or "")
            if power and not source_in(play.content, title):
                lines[one.group or one.name, title] = power.note.removesuffix(".")
    told = [f"{who}, {label}: {does}." for (who, label), does in lines.items()]
    told.append("Rest would remove Fatigue, and powers would take effect by themselves.")
    yield Passage("What full automation would change", tuple(told), Audience.GM)


def _does(entry: Entry) -> list[str]:
    """One phrase for each key and trait, so that two ways of writing it read the same."""
    return [
        describe_clause(replace(clause, on=on, **dict.fromkeys(amounts(clause).keys() - {key}, 0)))
        for clause in entry.edge.clauses(major=entry.major)
        for key in amounts(clause)
        for on in combinations(clause.on, min(1, len(clause.on)))
    ]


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
        "Edges": _edges(pack.edges),
        "Hindrances": _edges(pack.hindrances),
        "Abilities": _edges(pack.abilities),
        "Ancestries": _edges(pack.ancestries),
        "Conditions": _edges(pack.conditions),
        "Options": _edges(pack.options),
        "Weapons": [f"{name}: {_keys(to_builtins(kind))}" for name, kind in pack.weapons.items()],
        "Armor": [f"{name}: {signed(armor)} Toughness" for name, armor in pack.armor.items()],
        "Powers": [f"{name}: {_power(power)}" for name, power in pack.powers.items()],
        "Power modifiers": [f"{word}: {_power(mod)}" for word, mod in pack.modifiers.items()],
        "NPCs": [f"{name}: {_keys(template)}" for name, template in pack.npcs.items()],
    }
    for title, lines in sections.items():
        if lines:
            yield Passage(title, tuple(lines), Audience.GM if title == "NPCs" else Audience.TABLE)
