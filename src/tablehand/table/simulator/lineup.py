"""Who fights in a simulation, who does not, and what the tactics leave on their sheets."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct

from tablehand.core.drivers.simulation import tactics_for
from tablehand.core.game import AnyGame
from tablehand.core.model.state import Character, State
from tablehand.core.model.tactics import Tactics

Absence = Literal["hidden", "away", "already down", "not in this fight"]


class Troop(Struct, frozen=True):
    """One character, or the members of one group."""

    name: str
    count: int

    def __str__(self) -> str:
        return f"{self.name} ×{self.count}" if self.count > 1 else self.name


class Fighters(Troop, frozen=True):
    unused: tuple[str, ...]
    """What is on their sheet for a fight, and plays no part in a simulated one."""


class LeftOut(Troop, frozen=True):
    reason: Absence


class Lineup(Struct, frozen=True):
    party: tuple[Fighters, ...]
    foes: tuple[Fighters, ...]
    left_out: tuple[LeftOut, ...]


def lineup_of(game: AnyGame, state: State) -> Lineup:
    tactics = tactics_for(game, state)
    named = {*tactics.party, *tactics.foes}
    absent = Counter(
        (one.group or name, _absence(one, tactics))
        for name, one in state.characters.items()
        if name not in named or not tactics.standing(one)
    )
    return Lineup(
        party=_fighters(tactics, tactics.party),
        foes=_fighters(tactics, tactics.foes),
        left_out=tuple(LeftOut(name, count, reason) for (name, reason), count in absent.items()),
    )


def _fighters(tactics: Tactics[Any], names: Iterable[str]) -> tuple[Fighters, ...]:
    groups: dict[str, list[Character]] = {}
    for name in names:
        if tactics.standing(one := tactics.start.characters[name]):
            groups.setdefault(one.group or name, []).append(one)
    return tuple(
        Fighters(name, len(members), unused=tuple(tactics.unused(members[0])))
        for name, members in groups.items()
    )


def _absence(character: Character, tactics: Tactics[Any]) -> Absence:
    if not tactics.standing(character):
        return "already down"
    if character.away:
        return "away"
    return "hidden" if character.hidden else "not in this fight"
