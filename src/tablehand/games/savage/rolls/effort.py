"""Buying a better total with Power Points, after the dice are thrown."""

from msgspec.structs import replace

from tablehand.core.model.facts import Modifier
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.derived.effects import applying
from tablehand.games.savage.rolls.points import pay_points
from tablehand.games.savage.rolls.results import TraitRoll

EFFORTS = {"effort": (1, 1), "great_effort": (2, 3)}
"""Each option's bonus and price."""


def _source(play: Play, roll: TraitRoll) -> str:
    """What allows it, unless it has been used on this roll."""
    character = play.characters[roll.actor]
    sources = applying(play, character, "effort", roll.attempt.occasion)
    used = {modifier.reason for modifier in roll.attempt.modifiers}
    return next((source.reason for source in sources if source.reason not in used), "")


def efforts(play: Play, roll: TraitRoll) -> tuple[str, ...]:
    """Those that leave enough to pay for the casting."""
    spare = play.characters[roll.actor].pp
    if not (spare and _source(play, roll)):
        return ()
    spare -= roll.attempt.purpose.owes()
    return tuple(option for option, (_, price) in EFFORTS.items() if price <= spare)


def make_effort(play: Play, roll: TraitRoll, option: str) -> TraitRoll:
    bonus, price = EFFORTS[option]
    source = _source(play, roll)
    pay_points(play, roll.actor, price, source)
    old = roll.attempt
    modifiers = (*old.modifiers, Modifier(bonus, source))
    attempt = replace(old, bonus=old.bonus + bonus, modifiers=modifiers)
    return roll.with_attempt(attempt)
