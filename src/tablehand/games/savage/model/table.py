"""What is stored of the table itself: the deck, the round, Aspects and scenes."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.language.values import Who, Whom
from tablehand.core.model import state
from tablehand.core.model.state import excluding
from tablehand.games.savage.model.scenes import (
    Chase,
    DramaticTask,
    MassBattle,
    QuickEncounter,
    Seat,
    SocialConflict,
)
from tablehand.games.savage.model.weapon import Weapon


class Aspect(Struct, frozen=True):
    on: Who | None
    uses: int


class Table(state.Table, frozen=True, kw_only=True):
    stash: state.Stash[Weapon] = state.Stash()
    gm_bennies: int = 0
    clock: int = 0
    seen: tuple[str, ...] = ()
    """The cards drawn since the shuffle."""
    joker_drawn: bool = False
    joker_unseen: bool = False
    """Every Joker since the shuffle went to someone hidden, or was drawn in secret."""
    begun: Whom = ()
    finished: Whom = ()
    passed: bool = False
    """Whether `next` has been used in this round."""
    bottom: bool = False
    """Whether this round's rolls for Bleeding Out have been asked for."""
    limited: Whom = ()
    limited_free: Whom = ()
    volleyed: Whom = ()
    """Those who have attacked with their group in this round."""
    aspects: dict[str, Aspect] = {}
    failed: Who | None = None
    """The hero whose failure is fresh enough for others to follow."""
    scenes_begun: int = 0
    task: DramaticTask | None = None
    social: SocialConflict | None = None
    quick: QuickEncounter | None = None
    chase: Chase | None = None
    battle: MassBattle | None = None
    seats: tuple[Seat, ...] = ()
    """Everyone who rides, in the order that they boarded."""
    feared: Whom = ()
    """The creatures that a Fear check has been called for."""
    story_night: int = 0
    break_night: int = 0
    skills: str = "base"
    """Nothing reads it, but stored campaigns have it."""

    def for_new_round(self) -> Self:
        return replace(
            self,
            begun=(),
            finished=(),
            passed=False,
            bottom=False,
            limited=(),
            limited_free=(),
            volleyed=(),
        )

    def after_fight(self) -> Self:
        return replace(super().after_fight().for_new_round(), failed=None)

    def without(self, name: str) -> Self:
        return replace(
            super().without(name),
            begun=excluding(name, self.begun),
            finished=excluding(name, self.finished),
            limited=excluding(name, self.limited),
            limited_free=excluding(name, self.limited_free),
            volleyed=excluding(name, self.volleyed),
            seats=tuple(seat for seat in self.seats if name not in (seat.rider, seat.mount)),
            feared=excluding(name, self.feared),
            failed=None if self.failed == name else self.failed,
        )


class Marks(state.Marks, frozen=True):
    raised: bool = False
    crit: bool = False
    row: str | None = None
    """Of the table that plain dice were rolled on."""
