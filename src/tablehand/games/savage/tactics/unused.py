"""The Edges and abilities that play no part in a simulated fight."""

from collections.abc import Iterator

from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.defined.pack import Edge
from tablehand.games.savage.model.derived.traits import not_automated

_NEVER_CHOSEN = (
    *("feints", "tests_many", "bolsters", "provokes", "support_dice", "inspires", "spare_cards"),
    *("shares_bennies", "lends_bennies", "redoes_misses", "foils_hits", "drinks", "poison_touch"),
    *("fatigue_pp", "soak_pp", "effort", "rigs_pp", "burrows", "stomps", "extraction", "rof"),
)
"""What a clause can let its bearer choose to do, and the tactics never do."""


def unused_edges(play: Play, character: Character) -> Iterator[str]:
    entries = play.content.entries(character.edges, character.hindrances, character.ancestry)
    yield from (entry.label for entry in entries if _needs_choosing(entry.edge))
    yield from not_automated(play, character)


def _needs_choosing(edge: Edge) -> bool:
    return any(
        clause.toggle == "off" or any(getattr(clause, key) for key in _NEVER_CHOSEN)
        for clause in edge.clauses()
    )
