"""Advances."""

from typing import Annotated

from tablehand.core.language.fields import About
from tablehand.core.language.values import Items, Text
from tablehand.core.names import find, listed
from tablehand.core.refusal import Refusal
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.content import edge_key, is_major, plain_name
from tablehand.games.savage.model.dice import D12, die_text
from tablehand.games.savage.model.pack import ATTRIBUTES, RANKS, Attribute
from tablehand.games.savage.model.traits import rank_at, skills_of, trait_named
from tablehand.games.savage.rolls.acting import Deed
from tablehand.games.savage.rolls.bennies import award
from tablehand.games.savage.sheet.creation import (
    ADVANCE_POINTS,
    rank_needed,
    step_cost,
)


def open_edges(play: Play, character: Character | None) -> list[str]:
    """The Edges that the next Advance could buy."""
    held = {edge_key(edge) for edge in character.edges} if character else set()
    rank = rank_at(character.advances + 1) if character else 0
    return [
        e for e in play.content.edges if edge_key(e) not in held and rank_needed(play, e) <= rank
    ]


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

    verb = "advance"
    title = "Advance"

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
        play.tell_numbers(
            f"{self.actor} advances: {gained}.", self.actor, tone="good", story="advance"
        )
        if (rank := rank_at(after.advances)) > rank_at(before.advances):
            play.tell_numbers(
                f"{self.actor} is now {RANKS[rank]}.", self.actor, tone="good", story="advance"
            )
        award(play, "advance", after)

    def _edge(self, play: Play, character: Character, typed: str) -> tuple[str, str]:
        edge = find(typed, play.content.edges, edge_key) or typed
        if "," in edge or find(edge, character.edges, edge_key):
            raise Refusal("bad_value", f"Name one Edge that {self.actor} does not have yet.")
        if (rank := rank_needed(play, edge)) > rank_at(character.advances + 1):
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
        traits = dict(character.traits)
        cost = 0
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
