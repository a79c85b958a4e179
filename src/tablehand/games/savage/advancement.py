"""The creation audit, and Advances."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from tablehand.core.controls import Budget, Problem
from tablehand.core.fields import About
from tablehand.core.names import find, listed
from tablehand.core.refusal import Refusal
from tablehand.core.values import Items, Text
from tablehand.games.savage.acting import Deed
from tablehand.games.savage.bennies import award
from tablehand.games.savage.content import edge_key, is_major, plain_name
from tablehand.games.savage.dice import D12, die_text
from tablehand.games.savage.model import Character, Play
from tablehand.games.savage.pack_tables import ATTRIBUTES, RANKS, Attribute
from tablehand.games.savage.traits import rank_at, skill_named, skills_of, trait_named

ATTRIBUTE_POINTS, SKILL_POINTS, HINDRANCE_POINTS, ADVANCE_POINTS = 5, 12, 4, 2


def step_cost(play: Play, traits: dict[str, int], skill: str, step: int) -> int:
    """Of raising a skill to `step`: 1 up to its attribute's die, and 2 above."""
    return 1 if step <= traits[skills_of(play).linked(skill)] else 2


def as_created(play: Play, character: Character) -> Character:
    """The sheet with its Advances taken back. `career` holds each as kind:what."""
    traits, edges, hindrances = dict(character.traits), character.edges, character.hindrances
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
    traits, core = sheet.traits, skills_of(play).core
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
    if early := [edge for edge in sheet.edges if _rank_of(play, edge)]:
        yield Problem("rank", f"A new character is a Novice, and cannot have {listed(early)}.")


def budgets(play: Play, character: Character) -> Iterator[Budget]:
    sheet = as_created(play, character)
    attributes, skills, needed, earned = _spent(play, sheet)
    spare, allowed = earned, []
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


def _rank_of(play: Play, name: str) -> int:
    edge = play.content.edge(name)
    return RANKS.index(edge.rank) if edge else 0


def open_edges(play: Play, character: Character | None) -> list[str]:
    """Those that the next Advance could buy."""
    held = {edge_key(edge) for edge in character.edges} if character else set()
    rank = rank_at(character.advances + 1) if character else 0
    return [e for e in play.content.edges if edge_key(e) not in held and _rank_of(play, e) <= rank]


def raised_attribute(character: Character) -> bool:
    """Whether an attribute has been raised too lately for the next Advance to raise another."""
    rank = rank_at(character.advances + 1)
    recent = character.career[-1:] if rank == len(RANKS) - 1 else character.career
    return any(
        entry.startswith("attribute:") and rank_at(character.advances - back) == rank
        for back, entry in enumerate(reversed(recent))
    )


def _skills(play: Play, character: Character | None) -> list[str]:
    return list(skills_of(play).attributes)


def _hindrances(play: Play, character: Character | None) -> list[str]:
    return list(map(plain_name, character.hindrances)) if character else []


class Advance(Deed, frozen=True):
    """Take an Advance: an Edge, an attribute, one or two skill steps, or a Hindrance dropped."""

    verb, title = "advance", "Advance"

    edge: Annotated[str | None, Text(open_edges), About("A new Edge.")] = None
    attribute: Annotated[Attribute | None, About("Raise it a step, once in each rank.")] = None
    skills: Annotated[
        tuple[str, ...], Items(_skills), About("Two steps up to their attributes, or one above.")
    ] = ()
    drop: Annotated[
        str | None, Text(_hindrances), About("Lose a Minor Hindrance, or make a Major one Minor.")
    ] = None

    def resolve(self, play: Play) -> None:
        if sum(map(bool, (self.edge, self.attribute, self.skills, self.drop))) != 1:
            raise Refusal("syntax", "An Advance takes one of edge=, attribute=, skills= and drop=.")
        before = play.characters[self.actor]
        if self.edge:
            entry, gained = self._edge(play, before, self.edge)
        elif self.drop:
            entry, gained = self._drop(play, before, self.drop)
        else:
            entry, gained = self._raise(play, before)
        after = play.change(
            self.actor, advances=before.advances + 1, career=(*before.career, entry)
        )
        play.tell_numbers(f"{self.actor} advances: {gained}.", self.actor, tone="good")
        if (rank := rank_at(after.advances)) > rank_at(before.advances):
            play.tell_numbers(f"{self.actor} is now {RANKS[rank]}.", self.actor, tone="good")
        award(play, "advance", after)

    def _edge(self, play: Play, character: Character, typed: str) -> tuple[str, str]:
        edge = find(typed, play.content.edges, edge_key) or typed
        if "," in edge or find(edge, character.edges, edge_key):
            raise Refusal("bad_value", f"Name one Edge that {self.actor} does not have yet.")
        if (rank := _rank_of(play, edge)) > rank_at(character.advances + 1):
            play.forbid(f"{edge} needs the rank of {RANKS[rank]}.")
        play.change(self.actor, edges=(*character.edges, edge))
        return f"edge:{edge}", edge + ("" if play.content.edge(edge) else " (not automated)")

    def _drop(self, play: Play, character: Character, typed: str) -> tuple[str, str]:
        old = find(typed, character.hindrances, edge_key)
        if old is None:
            held = listed(_hindrances(play, character), "or")
            advice = f"Drop {held}." if held else "Take another kind of Advance."
            raise Refusal("bad_value", f'{self.actor} has no Hindrance "{typed}". {advice}')
        left = (plain_name(old),) if is_major(old) else ()
        at = character.hindrances.index(old)
        hindrances = (*character.hindrances[:at], *left, *character.hindrances[at + 1 :])
        play.change(self.actor, hindrances=hindrances)
        return f"drop:{old}", f"{plain_name(old)} is {'now Minor' if left else 'gone'}"

    def _raise(self, play: Play, character: Character) -> tuple[str, str]:
        traits, cost = dict(character.traits), 0
        names = [trait_named(play, character, skill) for skill in self.skills]
        if set(names) & set(ATTRIBUTES):
            raise Refusal("bad_value", "skills= takes only skills. For the others, use attribute=.")
        if self.attribute and raised_attribute(character):
            play.forbid("An attribute is raised once a rank; when Legendary, never twice running.")
        names += [self.attribute] if self.attribute else []
        for name in names:
            step = traits[name] = traits.get(name, -1) + 1
            cost += step_cost(play, traits, name, step)
            if step > D12:
                play.forbid(f"An Advance cannot take {name} past a d12.")
        if cost > ADVANCE_POINTS:
            play.forbid("An Advance buys two skill steps up to their attributes, or one above.")
        play.change(self.actor, traits=traits)
        gained = listed(f"{name} {die_text(traits[name])}" for name in dict.fromkeys(names))
        return f"{'attribute' if self.attribute else 'skills'}:{'/'.join(names)}", gained
