"""A player may correct their roll, but not be rid of dice that the table rolled."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile

from tablehand.core.chance.sources import Wanted
from tablehand.core.refusal import Refusal
from tablehand.table.history.log import Act
from tablehand.table.viewing.viewers import Viewer


def _they_stand() -> Refusal:
    return Refusal("forbidden", "The table rolled those dice, so they stand. Ask the GM.")


def table_draws(act: Act) -> Counter[object]:
    """Each die and card that the table drew for it."""
    drawn: Counter[object] = Counter()
    for draw in (draw for move in act.moves for draw in move.draws if not draw.real):
        sides = (die.sides for die in draw.dice)
        drawn.update([draw.card] if draw.card else zip(sides, draw.faces, strict=True))
    return drawn


def _paid_for_dice(act: Act) -> Counter[tuple[str, str]]:
    """What was spent before its first roll, by whom and of what."""
    paid: Counter[tuple[str, str]] = Counter()
    for fact in takewhile(lambda fact: not (fact.working or fact.card), act.facts):
        if fact.tally and fact.tally.amount < 0:
            paid[fact.tally.name, fact.tally.resource] -= fact.tally.amount
    return paid


@contextmanager
def keeping_dice(act: Act, viewer: Viewer) -> Iterator[None]:
    """A player is not invited to type other dice in place of the table's."""
    try:
        yield
    except Wanted:
        if viewer.is_gm or not any(not draw.real for draw in act.moves[0].draws):
            raise
        raise _they_stand() from None


def check_amended(old: Act, new: Act, viewer: Viewer) -> None:
    if viewer.is_gm or not table_draws(old):
        return
    if not table_draws(old) <= table_draws(new):
        raise _they_stand()
    if not _paid_for_dice(old) <= _paid_for_dice(new):
        raise Refusal("forbidden", "What bought the table's dice stays spent. Ask the GM.")
