"""What the builder offers a character: ancestries, Edges, Hindrances and Arcane Backgrounds."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablehand.core.language.line import Line, line
from tablehand.core.layouts.builder import Bracket, Holding, Holdings, Offers, Option, Picks
from tablehand.core.names import listed
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.defined.content import Entry, plain_name
from tablehand.games.savage.model.defined.pack import RANKS
from tablehand.games.savage.model.defined.vocabulary import Subject
from tablehand.games.savage.model.derived import traits
from tablehand.games.savage.model.dice import die_text
from tablehand.games.savage.screens.sheets import wording
from tablehand.games.savage.sheet.creation import (
    power_rank_lacking,
    powers_held,
    starting_step,
    whole_power,
)
from tablehand.games.savage.sheet.gear import outfit
from tablehand.games.savage.sheet.requirements import rank_needed, unmet

_DEGREES = {"minor": Option("", "Minor", "1 point"), "major": Option(":major", "Major", "2 points")}
_OWN = "One that is not listed is kept as a note, and not automated."
_SUBJECTS: dict[Subject | None, str] = {
    "type": "A type of damage, such as Fire",
    "fact": "Which",
    "entry": "Its name",
    "weapon": "A weapon",
    "weapon_if_any": "A weapon",
    "number": "A number",
}


def ancestries(play: Play, character: Character) -> Offers:
    options = {}
    for name, edge in play.content.ancestries.items():
        gives = ", ".join(map(plain_name, edge.has))
        words = wording.entry_words(play, Entry(name, edge))
        options[name] = Option(name, name, f"{words} {gives}." if gives else words)
    return Offers(
        key="ancestry",
        button="Change the ancestry" if character.ancestry else "Choose an ancestry",
        offers=tuple(options.values()),
        lines={name: _born(play, character, name) for name in options},
        held=tuple(option for name, option in options.items() if name == character.ancestry),
    )


def _born(play: Play, character: Character, ancestry: str) -> Line:
    """The new ancestry's free steps are taken, and those of the old one given back."""
    reborn = replace(character, ancestry=ancestry)
    dice = {}
    for trait in traits.trait_names(play, character):
        step = character.traits.get(trait, -1)
        free = starting_step(play, reborn, trait)
        if step < free or (free < step == starting_step(play, character, trait)):
            dice[trait] = die_text(free) if free >= 0 else "none"
    return Line("set", (character.name,), {"ancestry": ancestry} | dice)


def _lacking(play: Play, character: Character, written: str, rank: int) -> str:
    """An NPC is held to no requirement."""
    if character.npc:
        return ""
    needed = rank_needed(play, written)
    lacking = [*([RANKS[needed]] if needed > rank else []), *unmet(play, character, written)]
    return f"Needs {listed(lacking)}" if lacking else ""


def _subjects(character: Character, entry: Entry) -> list[str]:
    """What a tap can put in an Edge's brackets."""
    kinds = {clause.subject for clause in entry.edge.clauses()}
    if "weapon" in kinds:
        return list(character.weapons)
    return list(character.traits) if "trait" in kinds else []


def _bracket(entry: Entry) -> Bracket | None:
    """What can be typed into an Edge's brackets."""
    for clause in entry.edge.clauses():
        subject = "type" if clause.breath else "number" if clause.frightens else clause.subject
        if subject in _SUBJECTS:
            return Bracket(_SUBJECTS[subject], required=entry.lacks_subject())
    return None


def _edge(play: Play, character: Character, entry: Entry, rank: int) -> Option:
    edge = entry.edge
    written = {f"{entry.name} ({subject})": subject for subject in _subjects(character, entry)}
    forms = tuple(
        Option(value, subject)
        for value, subject in written.items()
        if value not in character.edges and not _lacking(play, character, value, rank)
    )
    caution = _lacking(play, character, entry.name, rank)
    needs = [*([edge.rank] if edge.rank != RANKS[0] else []), *edge.requires]
    met = f" Needs {listed(needs)}." if needs and not (caution or character.npc) else ""
    detail = wording.entry_words(play, entry) + met
    return Option(
        entry.name,
        entry.name,
        detail,
        caution=caution,
        group=edge.group,
        forms=forms,
        bracket=None if written else _bracket(entry),
    )


def _held(play: Play, written: tuple[str, ...]) -> set[str]:
    """With the plainer Edges that these include."""
    entries = list(filter(None, map(play.content.entry, written)))
    return {one.name for entry in entries for one in (entry, *play.content.included(entry))}


def _edge_offers(play: Play, character: Character, rank: int) -> Iterator[Option]:
    content = play.content
    held = _held(play, character.edges)
    for name, edge in (content.edges | (content.abilities if character.npc else {})).items():
        # A heading's own name stands for whichever kind a sheet did not say.
        if name == edge.group:
            continue
        offer = _edge(play, character, Entry(name, edge), rank)
        another = offer.forms or (offer.bracket and offer.bracket.required)
        if name not in held or another or (edge.repeatable and not edge.takes_subject()):
            yield offer


def edges(play: Play, character: Character) -> Picks:
    any_rank = play.rules.born_a_hero and not character.advances
    rank = len(RANKS) - 1 if any_rank else traits.rank_at(character.advances)
    held = (
        Option(
            edge,
            edge,
            wording.written_words(play, character, edge),
            caution=_lacking(play, character, edge, rank),
        )
        for edge in character.edges
    )
    offers = _edge_offers(play, character, rank)
    return Picks(key="edges", noun="an Edge", held=tuple(held), offers=tuple(offers), free=_OWN)


def backgrounds(play: Play, character: Character) -> Offers:
    """Each is an Edge, taken here with a d4 in its skill."""
    options = []
    lines = {}
    for name, edge in play.content.edges.items():
        if edge.arcane_skill and name not in _held(play, character.edges):
            skill = traits.called(play, edge.arcane_skill)
            options.append(replace(_edge(play, character, Entry(name, edge), 0), group=""))
            trained = {} if skill in character.traits else {skill: "d4"}
            lines[name] = line("set", character.name, edges=(*character.edges, name), **trained)
    return Offers("background", "Take an Arcane Background", tuple(options), lines)


def powers(play: Play, character: Character) -> Holdings:
    given = {one.words[1]: one for one in outfit(character) if one.verb == "power"}
    held = (
        Holding(one.name, f"{one.text} {one.tag}.", given[one.name])
        for one in wording.powers(play, character)
    )
    had = powers_held(play, character)
    ready = []
    for name, power in sorted(play.content.powers.items()):
        if name == whole_power(play, name) and name not in had:
            entry = wording.power_entry(play, name, power)
            rank = power_rank_lacking(play, character, name)
            detail = f"{entry.text} {entry.tag}."
            ready.append(Option(name, name, detail, caution=rank and f"Needs {rank}"))
    adding = line("power", character.name, cost=2)
    return Holdings("a power", tuple(held), adding, tuple(ready), drop="remove")


def advance_edges(play: Play, character: Character) -> Offers:
    offers = tuple(_edge_offers(play, character, traits.rank_at(character.advances + 1)))
    values = (one.value for offer in offers for one in offer.forms or (offer,))
    lines = {value: line("advance", character.name, edge=value) for value in values}
    return Offers("advance", "Take an Edge", offers, lines)


def hindrances(play: Play, character: Character) -> Picks:
    content = play.content
    inborn = {one.name for one in content.entries((), (), character.ancestry)}
    had = _held(play, character.hindrances) | inborn
    offers = (
        Option(
            name,
            name,
            wording.entry_words(play, Entry(name, edge, major=edge.degrees == ("major",))),
            forms=tuple(
                replace(_DEGREES[degree], value=name + _DEGREES[degree].value)
                for degree in edge.degrees
            ),
        )
        for name, edge in sorted(content.hindrances.items())
        if name not in had or edge.repeatable
    )
    held = (
        Option(
            one,
            f"{plain_name(one)} ({wording.degree_of(one)})",
            wording.written_words(play, character, one),
        )
        for one in character.hindrances
    )
    return Picks(
        key="hindrances",
        noun="a Hindrance",
        held=tuple(held),
        offers=tuple(offers),
        free=_OWN,
        endings=tuple(_DEGREES.values()),
    )
