"""Forcing a rival off course, and ramming them."""

from typing import ClassVar

from msgspec.structs import replace

from tablehand.core.language.values import Who
from tablehand.core.model.steps import Forecast
from tablehand.core.refusal import Refusal
from tablehand.core.rules.rolls import with_win
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.derived.effects import Occasion, has
from tablehand.games.savage.model.derived.riding import carrier_of
from tablehand.games.savage.model.derived.traits import scale_of, size_of, toughness_of
from tablehand.games.savage.model.dice import RAISE
from tablehand.games.savage.model.scenes import Chase
from tablehand.games.savage.rolls.odds import RollOdds
from tablehand.games.savage.rolls.opposed import Contest, Resist, Resisting, Wrestling
from tablehand.games.savage.rolls.results import TraitRoll
from tablehand.games.savage.scenes.chases.maneuvering import maneuver, maneuvering_skill, steerer
from tablehand.games.savage.scenes.chases.mishaps import have_mishap
from tablehand.games.savage.scenes.chases.moves import Maneuver, Runner, runner
from tablehand.games.savage.scenes.chases.track import BUMP, as_one, shift
from tablehand.games.savage.scenes.chases.vehicles import FAST
from tablehand.games.savage.scenes.common.staging import undecided, under_way
from tablehand.games.savage.scenes.hazards import HazardDamage


class Swerve(Resist, frozen=True):
    def answer(self, play: Play, option: str, choice: Choice) -> None:
        resisting = Resisting(self.contest, self.versus)
        maneuver(play, self.actor, resisting, [], choice, tn=self.total)


class Jostling(Contest, frozen=True):
    scene: int

    def begin(self, play: Play, roll: TraitRoll) -> None:
        if undecided(play, Chase, self.scene):
            super().begin(play, roll)

    def resistance(self, roll: TraitRoll) -> Resist:
        return Swerve(self.other, self, roll.total, roll.attempt.trait)

    def win(self, play: Play, margin: int) -> None:
        if undecided(play, Chase, self.scene):
            self.prevail(play, raised=margin >= RAISE)

    def prevail(self, play: Play, *, raised: bool) -> None:
        raise NotImplementedError


class Forcing(Jostling, frozen=True):
    def prevail(self, play: Play, *, raised: bool) -> None:
        shift(play, self.other, BUMP)
        if raised:
            have_mishap(play, self.other)


class Ramming(Jostling, frozen=True):
    def prevail(self, play: Play, *, raised: bool) -> None:
        own = carrier_of(play, self.actor)
        theirs = carrier_of(play, self.other)
        speed = 2 if own.speed > 2 * FAST else 1 if own.speed >= FAST else 0
        for name, dice, struck in (
            (self.actor, _ram_dice(play, own, theirs) + raised, theirs),
            (self.other, _ram_dice(play, theirs, own), own),
        ):
            play.ask(RamDamage(name, "ram", f"{dice + speed}d6", struck=struck.name))


def _ram_dice(play: Play, rammer: Character, struck: Character) -> int:
    scale = scale_of(size_of(play, rammer))
    own = toughness_of(play, rammer)
    theirs = toughness_of(play, struck)
    tougher = 0 if own <= theirs else 2 if own >= 2 * theirs else 1
    return (1 if scale < 0 else 2 + scale // 2) + tougher


class RamDamage(HazardDamage, frozen=True, kw_only=True):
    kind = "ram"

    struck: Who

    def victim(self) -> str:
        return self.struck

    def occasion(self, play: Play) -> Occasion:
        """What would halve a collision's damage also makes one Heavy."""
        plain = super().occasion(play)
        armored = has(play, carrier_of(play, self.actor), "half_damage", plain)
        return replace(plain, facts=("heavy",)) if armored else plain


class _Jostle(Maneuver, frozen=True, kw_only=True):
    words = ("actor", "other")
    contest: ClassVar[type[Jostling]]

    other: Runner

    def resolve(self, play: Play) -> None:
        name = self.begin(play, action=True)
        other = self._rival(play)
        chase = under_way(play, Chase)
        if other in as_one(play, chase, name):
            raise Refusal("bad_value", f"{name} and {self.other} move as one. Name a rival.")
        if chase.at[name] != chase.at[other]:
            play.forbid(f"{self.other} is on another Chase Card.")
        contest = self.contest(name, other, maneuvering_skill(play, other), chase.number)
        maneuver(play, name, Wrestling(contest, self.verb), [], self, actions=self.actions)

    def _rival(self, play: Play) -> str:
        return steerer(play, runner(play, self.other))

    def forecast(self, play: Play) -> Forecast:
        name = self.roller(play)
        return with_win(RollOdds((name,)), name, self._rival(play))


class Force(_Jostle, frozen=True, kw_only=True):
    """Outmaneuver a rival on the same card, to Bump them. With a raise they have a mishap."""

    verb = "force"
    title = "Force"
    contest = Forcing


class Ram(_Jostle, frozen=True, kw_only=True):
    """Outmaneuver a rival on the same card, to collide with them. Both take damage."""

    verb = "ram"
    title = "Ram"
    contest = Ramming
