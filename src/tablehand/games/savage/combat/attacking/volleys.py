"""A group's attack: one roll, with a die for each member."""

from itertools import takewhile

from msgspec.structs import replace

from tablehand.core.model.facts import Modifier
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat.attacking.free import Melee, can_strike
from tablehand.games.savage.combat.attacking.planning import Plan
from tablehand.games.savage.combat.hits import Strike
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.rolls.results import Attempt, Mark
from tablehand.games.savage.rolls.rolling import ThrowTraits


def able_members(play: Play, group: str) -> list[str]:
    """Those who can act, in number order. The hidden wait, unless all are hidden."""
    members = [play.characters[name] for name in play.members(group)]
    present = [one for one in members if not (one.hidden or one.away)] or members
    dealt_in = [one for one in present if not (play.table.round and one.ambush == "surprised")]
    able = [one for one in dealt_in if can_strike(one)]
    return [one.name for one in sorted(able, key=lambda one: one.number)]


def roll_volley(play: Play, plans: list[Plan], *, fighting: bool) -> None:
    """All that one member adds to their die is in their own mark."""
    blows = tuple(replace(plan.blows[0], by=plan.attacker.name) for plan in plans)
    purpose = Melee(blows) if fighting else Strike(blows)
    attempts = [plan.attempt(play, purpose) for plan in plans]
    for own in attempts:
        if own.added or own.doomed:
            advice = "Have each member attack alone."
            raise Refusal("bad_value", f"{own.actor}'s roll is more than one die. {advice}")
    volley = replace(
        attempts[0],
        dice=tuple(own.dice[0] for own in attempts),
        wild=False,
        bonus=0,
        modifiers=(),
        marks=tuple(_as_members(own.marks[0], own) for own in attempts),
    )
    members = (own.actor for own in attempts)
    if play.table.round:
        play.change_table(volleyed=tuple(dict.fromkeys((*play.table.volleyed, *members))))
    play.throw(ThrowTraits(volley))


def turns_taken(play: Play) -> int:
    """The present turn, and those that follow it of others who have attacked with their group."""
    table = play.table
    if table.turn not in table.volleyed:
        return 1
    waiting = [
        name
        for name in table.order
        if name not in (*table.finished, table.turn) and not play.characters[name].incapacitated
    ]
    return 1 + len(list(takewhile(table.volleyed.__contains__, waiting)))


def _as_members(mark: Mark, attempt: Attempt) -> Mark:
    modifiers: tuple[Modifier, ...] = attempt.modifiers + mark.modifiers
    return replace(
        mark,
        by=attempt.actor,
        bonus=attempt.bonus + mark.bonus,
        modifiers=modifiers,
        apparent=mark.apparent and _as_members(mark.apparent, attempt),
    )
