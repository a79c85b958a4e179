"""Advances."""

from typing import Annotated

from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.values import Items, Text
from tablehand.core.names import find, fold, listed
from tablehand.core.refusal import Refusal
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.defined.content import edge_key, is_major, plain_name
from tablehand.games.savage.model.defined.pack import ATTRIBUTES, RANKS, Attribute
from tablehand.games.savage.model.derived.traits import rank_at, skills_of, trait_named
from tablehand.games.savage.model.dice import die_text
from tablehand.games.savage.rolls.acting import Deed
from tablehand.games.savage.rolls.bennies import award
from tablehand.games.savage.sheet.creation import (
    ADVANCE_POINTS,
    highest_step,
    step_cost,
)
from tablehand.games.savage.sheet.pools import following
from tablehand.games.savage.sheet.requirements import rank_needed, unmet


def open_edges(play: Play, character: Character | None) -> list[str]:
    """The Edges that the next Advance could buy."""
    rank = rank_at(character.advances + 1) if character else 0
    return [
        edge
        for edge in play.content.edges
        if rank_needed(play, edge) <= rank
        and not (character and _has_already(play, character, edge))
    ]


def _spelling(written: str) -> str:
    """Stricter than `edge_key`, so that `advance` refuses no line that it once accepted."""
    return fold(plain_name(written)).replace("-", " ")


def _has_already(play: Play, character: Character, edge: str) -> bool:
    entry = play.content.entry(edge)
    if entry and entry.edge.repeatable and not (entry.subject and entry.edge.takes_subject()):
        return False
    return bool(find(edge, character.edges, _spelling))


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
        play.store(following(play, before, play.characters[self.actor]))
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
        edge = find(typed, play.content.edges, _spelling) or typed
        if "," in edge or _has_already(play, character, edge):
            raise Refusal("bad_value", f"Name one Edge that {self.actor} does not have yet.")
        lacking = unmet(play, character, edge)
        if (rank := rank_needed(play, edge)) > rank_at(character.advances + 1):
            if find(edge, play.content.first_release.edges, _spelling):
                play.forbid(f"{edge} needs the rank of {RANKS[rank]}.")
            else:
                lacking.insert(0, f"the rank of {RANKS[rank]}")
        play.change(self.actor, edges=(*character.edges, edge))
        if lacking:
            return f"edge:{edge}", f"{edge}, though it needs {listed(lacking)}"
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
            cost += step_cost(play, replace(character, traits=traits), name, step)
            if step > (highest := highest_step(play, character, name)):
                play.forbid(f"An Advance cannot take {name} past a {die_text(highest)}.")
        if cost > ADVANCE_POINTS:
            play.forbid("An Advance buys two skill steps up to their attributes, or one above.")
        play.change(self.actor, traits=traits)
        gained = listed(f"{name} {die_text(traits[name])}" for name in dict.fromkeys(names))
        return f"{'attribute' if self.attribute else 'skills'}:{'/'.join(names)}", gained
