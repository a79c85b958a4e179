"""The creation rules: what a new hero may spend, and the audit of a sheet against that."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablehand.core.layouts.controls import Budget, Problem
from tablehand.core.names import listed
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.content import edge_key, is_major
from tablehand.games.savage.model.dice import D12
from tablehand.games.savage.model.pack import ATTRIBUTES, RANKS
from tablehand.games.savage.model.traits import skill_named, skills_of

ATTRIBUTE_POINTS = 5
SKILL_POINTS = 12
HINDRANCE_POINTS = 4
ADVANCE_POINTS = 2


def step_cost(play: Play, traits: dict[str, int], skill: str, step: int) -> int:
    """The cost of raising a skill to `step`: 1 up to its attribute's die, and 2 above."""
    return 1 if step <= traits[skills_of(play).linked(skill)] else 2


def as_created(play: Play, character: Character) -> Character:
    """The sheet with its Advances taken back. `career` holds each as kind:what."""
    traits = dict(character.traits)
    edges = character.edges
    hindrances = character.hindrances
    for entry in reversed(character.career):
        kind, _, what = entry.partition(":")
        if kind == "edge":
            edges = tuple(edge for edge in edges if edge_key(edge) != edge_key(what))
        elif kind == "drop":
            hindrances = (*(h for h in hindrances if edge_key(h) != edge_key(what)), what)
        else:
            for typed in what.split("/"):
                trait = skill_named(play, typed) or typed
                if traits.get(trait):
                    traits[trait] -= 1
                elif trait not in (*ATTRIBUTES, *skills_of(play).core):
                    traits.pop(trait, None)
    return replace(character, traits=traits, edges=edges, hindrances=hindrances)


def _spent(play: Play, sheet: Character) -> tuple[int, int, int, int]:
    """Attribute points, skill points, Hindrance points needed, and Hindrance points earned."""
    traits = sheet.traits
    core = skills_of(play).core
    attributes = sum(traits[name] for name in ATTRIBUTES)
    skills = sum(
        step_cost(play, traits, skill, step)
        for skill, die in traits.items()
        if skill not in ATTRIBUTES
        for step in range(skill in core, die + 1)
    )
    bought = max(0, attributes - ATTRIBUTE_POINTS) + max(0, len(sheet.edges) - 1)
    earned = sum(1 + is_major(hindrance) for hindrance in sheet.hindrances)
    return (
        attributes,
        skills,
        2 * bought + max(0, skills - SKILL_POINTS),
        min(earned, HINDRANCE_POINTS),
    )


def audit(play: Play, character: Character) -> Iterator[Problem]:
    sheet = as_created(play, character)
    attributes, skills, needed, earned = _spent(play, sheet)
    if needed > earned:
        message = f"The sheet needs {needed} Hindrance points, and its Hindrances give {earned}."
        yield Problem("overspent", message)
    left = {"attribute": ATTRIBUTE_POINTS - attributes, "skill": SKILL_POINTS - skills}
    if unspent := [f"{points} {kind}" for kind, points in left.items() if points > 0]:
        yield Problem("unspent", f"Points are left to spend: {listed(unspent)}.")
    if high := [trait for trait, step in sheet.traits.items() if step > D12]:
        yield Problem("die_limit", f"No trait starts above a d12: {listed(high)}.")
    if early := [edge for edge in sheet.edges if rank_needed(play, edge)]:
        yield Problem("rank", f"A new character is a Novice, and cannot have {listed(early)}.")


def budgets(play: Play, character: Character) -> Iterator[Budget]:
    sheet = as_created(play, character)
    attributes, skills, needed, earned = _spent(play, sheet)
    spare = earned
    allowed = []
    for spent, free, price in (
        (attributes, ATTRIBUTE_POINTS, 2),
        (len(sheet.edges), 1, 2),
        (skills, SKILL_POINTS, 1),
    ):
        bought = min(max(0, spent - free), spare // price)
        spare -= bought * price
        allowed.append(free + bought)
    over = "More can be bought with Hindrance points."
    yield Budget("Attributes", attributes, allowed[0], f"A point a step. {over}")
    yield Budget("Skills", skills, allowed[2], f"A point a step, two above the attribute. {over}")
    yield Budget("Edges", len(sheet.edges), allowed[1], f"One is free. {over}")
    prices = (
        "Minor gives 1 and Major 2, up to 4. An attribute step or Edge costs 2, a skill point 1."
    )
    yield Budget("Hindrance points", needed, earned, prices)


def rank_needed(play: Play, name: str) -> int:
    edge = play.content.edge(name)
    return RANKS.index(edge.rank) if edge else 0
