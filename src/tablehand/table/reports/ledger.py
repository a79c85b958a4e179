"""Who gained and spent how much of a resource, and why."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from tablehand.core.model.facts import Tally
from tablehand.core.names import signed


class Account(Struct, frozen=True):
    label: str
    """A character's name, or a reason."""
    gained: int
    spent: int
    parts: tuple[tuple[str, int], ...]
    """A character's reasons, or a reason's characters, each with an amount. Gains come first."""


class Ledger(Struct, frozen=True):
    resource: str
    by_name: tuple[Account, ...]
    by_reason: tuple[Account, ...]


def ledger_of(resource: str, tallies: Iterable[Tally]) -> Ledger:
    own = [tally for tally in tallies if tally.resource == resource and tally.amount]
    return Ledger(
        resource,
        _accounts(own, lambda tally: (tally.name, tally.reason)),
        _accounts(own, lambda tally: (tally.reason, tally.name)),
    )


def _accounts(
    tallies: list[Tally], labels: Callable[[Tally], tuple[str, str]]
) -> tuple[Account, ...]:
    """The accounts, busiest first. Gains and costs are listed apart, even for the same reason."""
    sums: dict[str, dict[tuple[str, bool], int]] = {}
    for tally in tallies:
        label, part = labels(tally)
        parts = sums.setdefault(label, {})
        key = (part, tally.amount > 0)
        parts[key] = parts.get(key, 0) + tally.amount
    accounts = (
        Account(
            label,
            sum(amount for amount in parts.values() if amount > 0),
            sum(-amount for amount in parts.values() if amount < 0),
            tuple(sorted(((part, n) for (part, _), n in parts.items()), key=lambda one: -one[1])),
        )
        for label, parts in sums.items()
    )
    return tuple(sorted(accounts, key=lambda account: -account.gained - account.spent))


def parts_of(account: Account) -> str:
    return ", ".join(f"{part} ({signed(amount)})" for part, amount in account.parts)
