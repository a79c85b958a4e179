"""The Edges and abilities that offer a choice which a simulated fighter never makes."""

from collections.abc import Iterator

from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.defined.pack import Edge
from tablehand.games.savage.model.derived.traits import not_automated

_NEVER_CHOSEN = (
    # Tests and Support
    *("feints", "tests_many", "bolsters", "provokes", "support_dice", "inspires"),
    # Bennies, cards and second tries
    *("shares_bennies", "lends_bennies", "spare_cards", "redoes_misses", "foils_hits"),
    # Power Points
    *("fatigue_pp", "soak_pp", "effort", "rigs_pp", "retraps"),
    # Other actions
    *("burrows", "burrow_bonus", "stomps", "splits", "poison_touch", "drinks", "studies"),
    *("extraction", "rof"),
)
"""The keys of a `Clause` that do nothing until their bearer chooses to use them."""


def unused_edges(play: Play, character: Character) -> Iterator[str]:
    entries = play.content.entries(character.edges, character.hindrances, character.ancestry)
    yield from (entry.label for entry in entries if _needs_choosing(entry.edge))
    yield from not_automated(play, character)


def _needs_choosing(edge: Edge) -> bool:
    """A natural weapon is reported with the weapons, whatever else it is good for."""
    return not edge.natural_weapon and any(
        clause.toggle == "off" or any(getattr(clause, key) for key in _NEVER_CHOSEN)
        for clause in edge.clauses()
    )
