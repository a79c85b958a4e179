"""The creation rules: what a new hero may spend, and the audit of a sheet against that."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.layouts.controls import Budget, Problem
from tablehand.core.names import counted, listed
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.defined.content import (
    FULL_AUTOMATION,
    Entry,
    edge_key,
    is_major,
    plain_name,
)
from tablehand.games.savage.model.defined.pack import ATTRIBUTES, RANKS
from tablehand.games.savage.model.derived.effects import Occasion, total
from tablehand.games.savage.model.derived.traits import (
    linked_attribute,
    rank_at,
    skill_named,
    skills_of,
)
from tablehand.games.savage.model.dice import D12, die_text
from tablehand.games.savage.powers.knowing import source_of
from tablehand.games.savage.sheet.requirements import rank_needed, unmet

ATTRIBUTE_POINTS = 5
SKILL_POINTS = 12
MORE_SKILL_POINTS = 15
HINDRANCE_POINTS = 4
ADVANCE_POINTS = 2


def step_cost(play: Play, sheet: Character, skill: str, step: int) -> int:
    """The cost of raising a skill to `step`: 1 up to its attribute's die, and 2 above."""
    return 1 if step <= sheet.traits[linked_attribute(play, sheet, skill)] else 2


def starting_step(play: Play, sheet: Character, trait: str) -> int:
    """The die that costs nothing. -1 is unskilled."""
    return _usual(play, trait) + total(play, sheet, "free_steps", Occasion(trait=trait))


def highest_step(play: Play, sheet: Character, trait: str) -> int:
    return D12 + max(0, total(play, sheet, "die_limit", Occasion(trait=trait)))


def starting_dice(play: Play, sheet: Character) -> dict[str, int]:
    """The traits that an ancestry raises above where the sheet has them."""
    if not sheet.has_clauses:
        return {}
    steps = {t: starting_step(play, sheet, t) for t in (*ATTRIBUTES, *skills_of(play).attributes)}
    return {
        trait: step
        for trait, step in steps.items()
        if step > max(sheet.traits.get(trait, -1), _usual(play, trait))
    }


def _usual(play: Play, trait: str) -> int:
    return 0 if trait in ATTRIBUTES or trait in skills_of(play).core else -1


def as_created(play: Play, character: Character) -> Character:
    """The sheet with its Advances taken back. `career` holds each as kind:what."""
    traits = dict(character.traits)
    edges = list(character.edges)
    hindrances = character.hindrances
    for entry in reversed(character.career):
        kind, _, what = entry.partition(":")
        if kind == "edge":
            if taken := [edge for edge in edges if edge_key(edge) == edge_key(what)]:
                edges.remove(taken[-1])
        elif kind == "drop":
            hindrances = (*(h for h in hindrances if edge_key(h) != edge_key(what)), what)
        else:
            for typed in what.split("/"):
                trait = skill_named(play, typed) or typed
                if traits.get(trait):
                    traits[trait] -= 1
                elif trait not in (*ATTRIBUTES, *skills_of(play).core):
                    traits.pop(trait, None)
    return replace(character, traits=traits, edges=tuple(edges), hindrances=hindrances, effects={})


class _Points(Struct, frozen=True):
    spent: int
    free: int
    price: int
    """Of one more, in Hindrance points."""
    unusable: int = 0
    """Free points that are set aside for something that was not bought."""

    @property
    def over(self) -> int:
        return max(0, self.spent - self.free + self.unusable)

    @property
    def left(self) -> int:
        return self.free - self.spent + self.over


def _attribute_points(play: Play, sheet: Character) -> _Points:
    spent = sum(max(0, sheet.traits[a] - starting_step(play, sheet, a)) for a in ATTRIBUTES)
    return _Points(spent, ATTRIBUTE_POINTS + total(play, sheet, "attribute_points"), price=2)


def _skill_points(play: Play, sheet: Character) -> _Points:
    skills = skills_of(play)
    spent = Counter[str]()
    for skill, die in sheet.traits.items():
        if skill not in ATTRIBUTES:
            steps = range(starting_step(play, sheet, skill) + 1, die + 1)
            spent[skills.linked(skill)] += sum(
                step_cost(play, sheet, skill, step) for step in steps
            )
    general = total(play, sheet, "skill_points")
    set_aside = {
        attribute: total(play, sheet, "skill_points", Occasion(trait=skill)) - general
        for skill, attribute in skills.attributes.items()
    }
    usual = MORE_SKILL_POINTS if play.rules.more_skill_points else SKILL_POINTS
    return _Points(
        spent.total(),
        usual + general + sum(set_aside.values()),
        price=1,
        unusable=sum(max(0, points - spent[attribute]) for attribute, points in set_aside.items()),
    )


def _inborn(play: Play, sheet: Character, written: str) -> Entry | None:
    """The same Edge or Hindrance, if their ancestry gives it."""
    entry = play.content.entry(written)
    if entry is None or entry.edge.repeatable:
        return None
    given = play.content.entries((), (), sheet.ancestry)
    return next((one for one in given if one.name == entry.name), None)


def _edge_points(play: Play, sheet: Character) -> _Points:
    """With no ancestry a hero counts as Human, whose is the one free Edge."""
    free = total(play, sheet, "free_edges") + (play.content.ancestry(sheet.ancestry) is None)
    return _Points(sum(not _inborn(play, sheet, edge) for edge in sheet.edges), free, price=2)


def _hindrance_points(play: Play, sheet: Character) -> int:
    earned = 0
    for written in sheet.hindrances:
        inborn = _inborn(play, sheet, written)
        earned += max(0, is_major(written) - inborn.major) if inborn else 1 + is_major(written)
    return min(earned, HINDRANCE_POINTS)


def _points(play: Play, sheet: Character) -> tuple[_Points, _Points, _Points]:
    return _attribute_points(play, sheet), _edge_points(play, sheet), _skill_points(play, sheet)


def _price(points: Iterable[_Points]) -> int:
    """The Hindrance points that pay for all that is over."""
    return sum(one.over * one.price for one in points)


def audit(play: Play, character: Character) -> Iterator[Problem]:
    sheet = as_created(play, character)
    attributes, _, skills = points = _points(play, sheet)
    needed = _price(points)
    if needed > (earned := _hindrance_points(play, sheet)):
        message = f"The sheet needs {needed} Hindrance points, and its Hindrances give {earned}."
        yield Problem("overspent", message)
    left = {"attribute": attributes.left, "skill": skills.left}
    unspent = [f"{points} {kind}" for kind, points in left.items() if points > 0]
    unspent += [f"a free {die_text(n)} in {t}" for t, n in starting_dice(play, sheet).items()]
    if unspent:
        yield Problem("unspent", f"Points are left to spend: {listed(unspent)}.")
    if high := [t for t, step in sheet.traits.items() if step > highest_step(play, sheet, t)]:
        yield Problem("die_limit", f"No trait starts above a d12: {listed(high)}.")
    if early := " ".join(_above_rank(play, character, sheet)):
        yield Problem("rank", early)
    needs = {edge: unmet(play, character, edge) for edge in character.edges}
    wanting = [
        f"{edge} needs {listed(lacking)}."
        for edge, lacking in needs.items()
        if lacking and not _inborn(play, character, edge)
    ]
    if wanting:
        yield Problem("requires", " ".join(wanting))
    if misgraded := " ".join(_misgraded(play, character, sheet)):
        yield Problem("degree", misgraded)


def _above_rank(play: Play, character: Character, sheet: Character) -> Iterator[str]:
    """An Edge from creation is held to Novice, and one from an Advance to their present Rank."""
    first = [edge for edge in sheet.edges if not _inborn(play, sheet, edge)]
    early = [edge for edge in first if rank_needed(play, edge)]
    if early and not play.rules.born_a_hero:
        yield f"A new character is a Novice, and cannot have {listed(early)}."
    rank = rank_at(character.advances)
    for edge in character.edges:
        if edge not in sheet.edges and (needed := rank_needed(play, edge)) > rank:
            yield f"{edge} needs the rank of {RANKS[needed]}."
    entries = play.content.entries(character.edges, (), "")
    for name, times in Counter(one.name for one in entries if one.edge.once_a_rank).items():
        if times > rank + 1 and rank < len(RANKS) - 1:
            yield f"{name} is taken once a Rank."


def _misgraded(play: Play, character: Character, sheet: Character) -> Iterator[str]:
    """One that an Advance has since lessened or dropped is passed over."""
    unchanged = (written for written in sheet.hindrances if written in character.hindrances)
    for entry in filter(None, map(play.content.entry, unchanged)):
        if ("major" if entry.major else "minor") not in entry.edge.degrees:
            advice = "Leave out :major" if entry.major else f"Write it as {entry.name}:major"
            yield f"{entry.name} is only {'Minor' if entry.major else 'Major'}. {advice}."


def powers_due(play: Play, character: Character) -> int:
    """How many powers their Arcane Background and their other Edges give."""
    entries = play.content.entries(character.edges, character.hindrances, character.ancestry)
    return sum(entry.edge.starting_powers for entry in entries)


def whole_power(play: Play, name: str) -> str:
    """What a sheet's name counts as. The two halves of a power are one."""
    source = source_of(play, name) or name
    return next(
        (whole for whole, one in play.content.powers.items() if source in one.halves), source
    )


def powers_held(play: Play, character: Character) -> set[str]:
    return {whole_power(play, name) for name in character.powers}


def power_rank_lacking(play: Play, character: Character, name: str) -> str:
    """The Rank that a hero needs for this power, if they are short of it."""
    power = play.content.powers.get(whole_power(play, name))
    early = power and not character.npc and RANKS.index(power.rank) > rank_at(character.advances)
    return power.rank if power and early else ""


def caveats(play: Play, character: Character) -> Iterator[str]:
    """What keeps a sheet with no problem from being called sound."""
    content = play.content
    written = character.edges + character.hindrances
    if unknown := [plain_name(one) for one in written if not content.entry(one)]:
        yield f"Not checked, since the table does not know {listed(unknown, 'or')}."
    if play.rules.automation != FULL_AUTOMATION:
        if written or character.powers:
            yield "Requirements, degrees and powers are checked only under full automation."
    elif not character.npc:
        yield from _amiss_in_powers(play, character)
    if not character.npc:
        yield from _unclaimed(play, as_created(play, character))
        carried = character.weapons or character.items or character.gear
        if carried or character.armor or character.money:
            yield "Money and the cost of gear are not checked."


def _unclaimed(play: Play, sheet: Character) -> Iterator[str]:
    """These break no rule, since Hindrance points can also buy starting money."""
    _, edges, _ = points = _points(play, sheet)
    if edges.left > 0:
        yield f"They can still take {counted(edges.left, 'free Edge')}."
    if (spare := _hindrance_points(play, sheet) - _price(points)) > 0:
        yield f"They can still spend {counted(spare, 'Hindrance point')}."


def _amiss_in_powers(play: Play, character: Character) -> Iterator[str]:
    for name in character.powers:
        if rank := power_rank_lacking(play, character, name):
            yield f"{name} needs the rank of {rank}."
    held = len(powers_held(play, character))
    if held != (due := powers_due(play, character)):
        yield f"They have {counted(held, 'power')}, and their Edges give {due}."


def budgets(play: Play, character: Character) -> Iterator[Budget]:
    sheet = as_created(play, character)
    attributes, edges, skills = points = _points(play, sheet)
    spare = earned = _hindrance_points(play, sheet)
    allowed = []
    for one in points:
        bought = min(one.over, spare // one.price)
        spare -= bought * one.price
        allowed.append(one.free + bought)
    over = "More can be bought with Hindrance points."
    yield Budget("Attributes", attributes.spent, allowed[0], f"A point a step. {over}")
    yield Budget(
        "Skills", skills.spent, allowed[2], f"A point a step, two above the attribute. {over}"
    )
    free = {0: "None is free.", 1: "One is free."}.get(edges.free)
    yield Budget("Edges", edges.spent, allowed[1], f"{free or f'{edges.free} are free.'} {over}")
    prices = (
        "Minor gives 1 and Major 2, up to 4. An attribute step or Edge costs 2, a skill point 1."
    )
    yield Budget("Hindrance points", _price(points), earned, prices)
    if due := powers_due(play, character):
        held = len(powers_held(play, character))
        yield Budget("Powers", held, due, "An Arcane Background gives the first.")
