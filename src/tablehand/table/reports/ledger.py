"""Who gained and spent how much of a resource, and why."""

from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.game import AnyGame
from tablehand.core.model.facts import Audience, Tally
from tablehand.core.names import signed
from tablehand.core.play import AnyPlay
from tablehand.core.rules.sheets import Set
from tablehand.table.reports.nights import Step


class Account(Struct, frozen=True):
    label: str
    """A character's name, or a reason."""
    gained: int
    spent: int
    """Neither counts a reset."""
    parts: tuple[tuple[str, int], ...]
    """A character's reasons, or a reason's characters, each with an amount. Gains come first."""
    held: str = ""
    """What a hero began and ended with. The parts add up to the difference."""


class Ledger(Struct, frozen=True):
    resource: str
    by_name: tuple[Account, ...]
    by_reason: tuple[Account, ...]


def ledger_of(game: AnyGame, steps: list[Step]) -> Ledger:
    began = _counts(steps[0].before)
    ended = dict(began)
    tallies: list[Tally] = []
    for step in steps:
        told = [fact.tally for fact in step.act.facts if fact.tally]
        told = [tally for tally in told if tally.resource == game.ledger and tally.amount]
        counts = _counts(step.after)
        tallies += [*told, *_untold(step, told, was=ended, now=counts)]
        for name in counts.keys() - began.keys():
            began[name] = counts[name] - sum(one.amount for one in tallies if one.name == name)
        ended |= counts
    by_name = (
        replace(one, held=f"{began[one.label]} → {ended[one.label]}") if one.label in began else one
        for one in _accounts(tallies, lambda tally: (tally.name, tally.reason))
    )
    played = [tally for tally in tallies if not tally.reset]
    by_reason = _accounts(played, lambda tally: (tally.reason, tally.name))
    return Ledger(game.ledger, tuple(by_name), by_reason)


def _counts(play: AnyPlay) -> dict[str, int]:
    heroes = (one for one in play.characters.values() if not one.npc and play.sees(one.name))
    return {hero.name: play.game.held(hero) for hero in heroes}


def _untold(
    step: Step, told: list[Tally], *, was: dict[str, int], now: dict[str, int]
) -> Iterator[Tally]:
    """What a hero's sheet shows and no fact that can be seen explains."""
    resource = step.after.game.ledger
    by_hand = step.act.facts and Set.verb in step.act.verbs
    for name, count in now.items():
        explained = sum(tally.amount for tally in told if tally.name == name)
        rest = count - was[name] - explained if name in was else 0
        if rest and by_hand:
            yield Tally(name, resource, rest, "Set by hand", reset=True)
        elif rest and step.after.clearance is Audience.GM:
            yield Tally(name, resource, rest, "Other changes", reset=True)
        elif rest:
            yield Tally(name, resource, rest, "Out of sight")


def _accounts(
    tallies: list[Tally], labels: Callable[[Tally], tuple[str, str]]
) -> tuple[Account, ...]:
    """The accounts, busiest first."""
    by_label: dict[str, list[tuple[str, Tally]]] = {}
    for tally in tallies:
        label, part = labels(tally)
        by_label.setdefault(label, []).append((part, tally))
    accounts = (_account(label, parts) for label, parts in by_label.items())
    return tuple(sorted(accounts, key=lambda account: -account.gained - account.spent))


def _account(label: str, parts: list[tuple[str, Tally]]) -> Account:
    """Gains and costs are listed apart, even for the same reason."""
    sums: dict[tuple[str, bool], int] = {}
    for part, tally in parts:
        key = (part, tally.amount > 0)
        sums[key] = sums.get(key, 0) + tally.amount
    amounts = [tally.amount for _, tally in parts if not tally.reset]
    return Account(
        label,
        gained=sum(amount for amount in amounts if amount > 0),
        spent=sum(-amount for amount in amounts if amount < 0),
        parts=tuple(sorted(((part, n) for (part, _), n in sums.items()), key=lambda one: -one[1])),
    )


def parts_of(account: Account) -> str:
    return ", ".join(f"{part} ({signed(amount)})" for part, amount in account.parts)
