"""The creation rules: what a new hero may spend, and the audit of a sheet against that."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tablehand.core.layouts.controls import Budget, Problem
from tablehand.core.names import listed
from tablehand.games.pentra.model.character import Character
from tablehand.games.pentra.model.content import Play, traits_in
from tablehand.games.pentra.model.traits import RANKS, RESISTANCES, TOP_RANK
from tablehand.games.pentra.sheet.advancement import rank_price, talent_price
from tablehand.games.pentra.sheet.talents import cancelled_by, missing_first

ATTRIBUTE_POINTS = 5
RESISTANCE_POINTS = 1
SKILL_POINTS = 30
ATTRIBUTE_CAP = 2
SKILL_CAP = 3
MOST_HINDRANCES = MOST_TALENTS = 2


def budgets(play: Play, character: Character) -> tuple[Budget, ...]:
    if character.npc:
        return ()
    traits = traits_in(play)
    rank = character.rank
    hindrances = len(character.hindrances)
    return (
        Budget(
            "Attribute ranks",
            sum(map(rank, traits.attributes)),
            max(0, ATTRIBUTE_POINTS + bool(character.origin) - character.scars),
            f"None above {RANKS[ATTRIBUTE_CAP]}. An origin adds one, in its own attribute.",
        ),
        Budget("Resistance ranks", sum(map(rank, RESISTANCES)), RESISTANCE_POINTS),
        Budget(
            "Skill ranks", sum(map(rank, traits.skills)), SKILL_POINTS, f"None above {SKILL_CAP}."
        ),
        Budget("Hindrances", hindrances, MOST_HINDRANCES, "Optional. Each pays for a talent."),
        Budget(
            "Talents", len(character.talents), min(hindrances, MOST_TALENTS), "One a hindrance."
        ),
    )


def _before_advances(play: Play, character: Character) -> Character:
    """The sheet less all that is past a new hero's limits, if their Karma could have bought it."""
    traits = traits_in(play)
    attributes, resistances, skills, _, talents = budgets(play, character)
    ranks = (
        _lowered(character, traits.attributes, ATTRIBUTE_CAP, attributes.allowed)
        | _lowered(character, RESISTANCES, TOP_RANK, resistances.allowed)
        | _lowered(character, traits.skills, SKILL_CAP, skills.allowed)
    )
    cost = sum(map(talent_price, range(talents.allowed + 1, talents.spent + 1)))
    for trait, first in ranks.items():
        bought = range(first + 1, character.rank(trait) + 1)
        cost += sum(rank_price(play, trait, rank) for rank in bought)
    if cost > character.karma_spent:
        return character
    return replace(character, ranks=ranks, talents=character.talents[: talents.allowed])


def _lowered(character: Character, traits: Iterable[str], cap: int, points: int) -> dict[str, int]:
    """These ranks within a new hero's limits, less the cheapest ones to have bought."""
    ranks = {trait: min(cap, character.rank(trait)) for trait in traits}
    excess = max(0, sum(ranks.values()) - points)
    for trait in sorted(ranks, key=ranks.__getitem__):
        taken = min(excess, ranks[trait])
        ranks[trait] -= taken
        excess -= taken
    return ranks


def audit(play: Play, present: Character) -> Iterator[Problem]:
    if present.npc:
        return
    character = _before_advances(play, present)
    attributes, resistances, skills, hindrances, talents = budgets(play, character)
    setting = play.content
    traits = traits_in(play)
    rank = character.rank
    yield from _overspent("attribute_points", attributes)
    if high := [name for name in traits.attributes if rank(name) > ATTRIBUTE_CAP]:
        cap = RANKS[ATTRIBUTE_CAP]
        yield Problem("attribute_cap", f"No attribute starts above {cap}. Lower {listed(high)}.")
    free = setting.origins[character.origin].attribute if character.origin else None
    if free and not (present.rank(free) or present.scars):
        yield Problem("origin", f"{character.origin} gives a rank of {free}. Raise it.")
    yield from _overspent("resistance_points", resistances)
    yield from _overspent("skill_points", skills)
    if high := [name for name in traits.skills if rank(name) > SKILL_CAP]:
        yield Problem("skill_cap", f"No skill starts above {SKILL_CAP}. Lower {listed(high)}.")
    yield from _overspent("hindrances", hindrances)
    yield from _overspent("talents", talents)
    held = present.talents
    if needs := [f"{t} needs {n}" for t in held if (n := missing_first(present, t, setting))]:
        yield Problem("requires", f"{listed(needs)}.")
    if pairs := [f"{t} cancels {h}" for t in held if (h := cancelled_by(character, t, setting))]:
        yield Problem("cancels", f"{listed(pairs)}. Keep one or the other.")
    if left := [
        f"{budget.label.lower()} {budget.allowed - budget.spent}"
        for budget in (attributes, resistances, skills)
        if budget.spent < budget.allowed
    ]:
        yield Problem("unspent", f"Left to spend: {listed(left)}.")


def _overspent(code: str, budget: Budget) -> Iterator[Problem]:
    if budget.spent > budget.allowed:
        yield Problem(code, f"{budget.label}: {budget.spent}, of {budget.allowed} allowed.")
