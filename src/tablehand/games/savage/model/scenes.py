"""The scenes that are not fights, and who rides what, as they are stored."""

from typing import ClassVar, Literal

from msgspec import Struct

from tablehand.core.language.values import Who, Whom

Outcome = Literal["won", "lost"]
Concession = Literal["refused", "little", "price", "more"]


class Scene(Struct, frozen=True, kw_only=True):
    key: ClassVar[str]
    """Its field of the table, and the verb that starts it."""
    name: ClassVar[str]

    number: int
    """Its place among all the campaign's scenes, so that a late roll adds nothing to the next."""
    title: str = ""
    result: str | None = None

    @property
    def heading(self) -> str:
        return f"{self.name}: {self.title}" if self.title else self.name


class DramaticTask(Scene, frozen=True, kw_only=True):
    key = "task"
    name = "Dramatic Task"

    goal: int
    rounds_left: int
    tokens: int = 0
    skill: str | None = None
    """The one that the phones offer first. Any other counts as well."""
    result: Outcome | None = None


class SocialConflict(Scene, frozen=True, kw_only=True):
    key = "social"
    name = "Social Conflict"

    vs: Who
    resist: str
    rounds_left: int
    tokens: int = 0
    result: Concession | None = None


class QuickEncounter(Scene, frozen=True, kw_only=True):
    key = "quick"
    name = "Quick Encounter"

    goal: int
    danger: bool
    mod: int
    waiting: Whom
    """Those whose rolls have yet to land."""
    tokens: int = 0
    result: Outcome | None = None


class Chase(Scene, frozen=True, kw_only=True):
    key = "chase"
    name = "Chase"

    track: tuple[str, ...]
    """The Chase Cards, rearmost first."""
    deck: tuple[str, ...]
    """The cards that will lengthen the track. No viewer is shown them."""
    increment: int
    at: dict[Who, int]
    first: int = 1
    fled: Whom = ()
    moved: Whom = ()
    complicated: Whom = ()
    """Those who have had this round's move, and its complication."""
    evading: dict[Who, int] = {}
    jolted: dict[Who, Whom] = {}
    """Whom each attacker's latest attack has Bumped."""
    result: Literal["fled"] | None = None

    def card_under(self, name: str) -> str:
        return self.track[self.at[name] - self.first]


class Army(Struct, frozen=True, kw_only=True):
    tokens: int
    mustered: int
    """The tokens that it began with."""
    bonus: int = 0
    dismay: int = 0
    exposed: int = 0
    """What the enemy's exploits take from this round's morale, and add to its losses."""


class MassBattle(Scene, frozen=True, kw_only=True):
    key = "battle"
    name = "Mass Battle"

    ours: Who
    theirs: Who
    armies: dict[Who, Army]
    """By commander."""
    round: int = 1
    wavering: Whom = ()
    """The commanders whose morale rolls have yet to land."""
    winner: Who | None = None
    result: Literal["won", "draw"] | None = None

    def enemy_of(self, commander: str) -> str:
        return self.theirs if commander == self.ours else self.ours


SCENES: tuple[type[Scene], ...] = (DramaticTask, SocialConflict, QuickEncounter, Chase, MassBattle)


class Seat(Struct, frozen=True, array_like=True):
    rider: Who
    mount: Who
    """An animal or a vehicle."""
