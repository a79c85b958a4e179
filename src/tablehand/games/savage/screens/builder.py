"""The sheet on a screen: dice to tap, Edges and Hindrances to pick, and Advances to take."""

from collections.abc import Iterator

from tablehand.core.language.line import line
from tablehand.core.layouts.builder import (
    ADVANCE,
    GEAR,
    Chapter,
    Holding,
    Holdings,
    Option,
    Own,
    Panel,
    Picks,
    Plain,
    Steps,
)
from tablehand.core.layouts.controls import Passage
from tablehand.core.names import counted
from tablehand.games.savage.model import traits
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.content import edge_key, is_major, plain_name
from tablehand.games.savage.model.dice import D12, die_text, sides_of
from tablehand.games.savage.model.pack import ATTRIBUTES, RANKS
from tablehand.games.savage.packs.descriptions import describe_edge
from tablehand.games.savage.screens.printing import power_words, weapon_words
from tablehand.games.savage.sheet.advancement import open_edges
from tablehand.games.savage.sheet.creation import ADVANCE_POINTS, step_cost
from tablehand.games.savage.sheet.gear import made_weapon, outfit

TRAITS = "Traits"
SKILLS = "Skills"
EDGES = "Edges"

_GOVERNS = {
    "Agility": "Speed and a steady hand.",
    "Smarts": "Learning and wits.",
    "Spirit": "Recovers from Shaken.",
    "Strength": "Adds to melee damage.",
    "Vigor": "Gives Toughness, and Soaks Wounds.",
}
_DEGREES = Option("", "Minor", "1 point"), Option(":major", "Major", "2 points")
_OWN = "Any from your book or your imagination. The table keeps it as a note, not automated."


def _die(play: Play, character: Character, trait: str) -> Steps:
    step = character.traits.get(trait)
    skills = traits.skills_of(play)
    now = step or 0
    beyond = {now, now + 1} if now > D12 else {D12 + 1} if character.npc else set()
    options = [Option(die_text(n), die_text(n), die=sides_of(n)) for n in range(D12 + 1)]
    options += [Option(die_text(n), f"+{n - D12}") for n in sorted(beyond)]
    if trait not in (*ATTRIBUTES, *skills.core):
        options.insert(0, Option("none", "None"))
    help = _GOVERNS.get(trait, "The d4 is free." if trait in skills.core else "")
    return Steps(
        key=trait,
        label=trait,
        options=tuple(options),
        chosen="none" if step is None else die_text(step),
        help=help,
    )


def _skills(play: Play, character: Character) -> Iterator[Panel]:
    held = character.traits
    known = traits.skills_of(play)
    every = sorted(set(traits.trait_names(play, character)) - set(ATTRIBUTES))
    for attribute in ATTRIBUTES:
        if skills := [skill for skill in every if known.linked(skill) == attribute]:
            die = die_text(held[attribute])
            trained = ", ".join(f"{s} {die_text(held[s])}" for s in skills if s in held)
            yield Panel(
                f"{attribute} skills · a point a step to {die}",
                tuple(_die(play, character, skill) for skill in skills),
                trained or f"None yet of {', '.join(skills)}",
                folded=True,
            )
    if play.rules.skills == "house":
        yield Panel("Expertise", (Plain(("expertise", "terrains")),))


def edge_words(play: Play, written: str) -> str:
    edge = play.content.edge(written)
    return describe_edge(edge) if edge else "Not automated"


def _edge(play: Play, written: str, rank: int, label: str = "") -> Option:
    """An Edge as a choice, with a caution if it is above `rank`."""
    edge = play.content.edge(written)
    if edge is None:
        return Option(written, label or written, "Not automated")
    early = "Above their rank" if RANKS.index(edge.rank) > rank else ""
    return Option(written, label or written, describe_edge(edge), caution=early)


def _edges(play: Play, character: Character) -> Picks:
    rank = len(RANKS) if character.npc else traits.rank_at(character.advances)
    held = {edge_key(name) for name in character.edges}
    names = [*play.content.edges, *(play.content.abilities if character.npc else ())]
    offers = [_edge(play, name, rank) for name in names if edge_key(name) not in held]
    return Picks(
        key="edges",
        noun="an Edge",
        held=tuple(_edge(play, name, rank) for name in character.edges),
        offers=tuple((offer,) for offer in sorted(offers, key=lambda offer: bool(offer.caution))),
        free=_OWN,
    )


def _hindrances(play: Play, character: Character) -> Picks:
    def hindrance(written: str) -> Option:
        degree = _DEGREES[is_major(written)].label
        return _edge(play, written, len(RANKS), f"{plain_name(written)} ({degree})")

    held = {edge_key(name) for name in character.hindrances}
    offers = tuple(
        tuple(hindrance(name + degree.value) for degree in _DEGREES)
        for name in play.content.hindrances
        if edge_key(name) not in held
    )
    taken = tuple(map(hindrance, character.hindrances))
    return Picks(
        key="hindrances", noun="a Hindrance", held=taken, offers=offers, free=_OWN, endings=_DEGREES
    )


def _gear(play: Play, character: Character) -> Iterator[Panel]:
    name = character.name
    content = play.content
    given = {(one.verb, one.words[1]): one for one in outfit(character)}
    held = tuple(
        Holding(n, f"{weapon.skill}: {weapon_words(weapon)}", given["weapon", n])
        for n, weapon in character.weapons.items()
    )
    ready = tuple(
        Option(n, n, f"{kind.skill}: {weapon_words(made_weapon(kind, kind.skill))}")
        for n, kind in content.weapons.items()
        if n not in character.weapons
    )
    weapons = Holdings(
        noun="a weapon",
        held=held,
        add=line("weapon", name, damage="Str+d6"),
        ready=ready,
        drop="remove",
    )
    yield Panel("Weapons and armor", (weapons, Plain(("armor",))))
    held = tuple(Holding(n, power_words(p), given["power", n]) for n, p in character.powers.items())
    ready = tuple(
        Option(n, n, power_words(p)) for n, p in content.powers.items() if n not in character.powers
    )
    powers = Holdings(
        noun="a power", held=held, add=line("power", name, cost=2), ready=ready, drop="remove"
    )
    yield Panel("Powers", (powers, Plain(("pp", "max_pp"))))


def _cheap_skills(play: Play, character: Character) -> dict[str, str]:
    """Those of which one Advance raises two, each with its next die."""
    held = character.traits
    steps = {skill: held.get(skill, -1) + 1 for skill in traits.skills_of(play).attributes}
    return {
        skill: die_text(step)
        for skill, step in steps.items()
        if step <= D12 and step_cost(play, character, skill, step) < ADVANCE_POINTS
    }


def advance_choices(play: Play, character: Character) -> Iterator[Passage]:
    skills = [f"{skill} to {die}" for skill, die in _cheap_skills(play, character).items()]
    yield Passage("Or any two of these", (", ".join(skills),) if skills else ())
    rank = traits.rank_at(character.advances + 1)
    edges = (_edge(play, name, rank) for name in open_edges(play, character))
    yield Passage("Or an Edge", tuple(f"{edge.label}: {edge.detail}" for edge in edges))


def _advance(play: Play, character: Character) -> Iterator[Panel]:
    rank = traits.rank_at(character.advances + 1)
    cheap = _cheap_skills(play, character)
    edges = [_edge(play, name, rank) for name in open_edges(play, character)]
    standing = (
        f"{RANKS[traits.rank_at(character.advances)]}, {counted(character.advances, 'Advance')}"
    )
    own = Own("advance.html", {"skills": cheap, "edges": edges})
    yield Panel(standing, (own,), "When the GM grants an Advance, take any one thing on this page.")


def chapters(play: Play, character: Character) -> Iterator[Chapter]:
    dice = tuple(_die(play, character, attribute) for attribute in ATTRIBUTES)
    defences = (
        f"Parry {traits.parry_of(play, character)}, "
        f"Toughness {traits.toughness_of(play, character)}."
    )
    yield Chapter(TRAITS, (Panel("Attributes", dice, defences),))
    yield Chapter(SKILLS, tuple(_skills(play, character)))
    points = "Up to 4 points of them buy more attributes, skills or Edges."
    hindrances = Panel(
        "Hindrances", (_hindrances(play, character),), "" if character.npc else points
    )
    arms, powers = _gear(play, character)
    yield Chapter(EDGES, (hindrances, Panel("Edges", (_edges(play, character),)), powers))
    yield Chapter(GEAR, (arms,))
    yield Chapter(ADVANCE, tuple(_advance(play, character)))
