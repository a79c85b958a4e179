"""Opposed rolls."""

from typing import Any, ClassVar

from msgspec.structs import replace

from tablehand.core.language.values import Who
from tablehand.core.model.records import Record
from tablehand.core.model.steps import Forecast
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.defined.vocabulary import RollFact
from tablehand.games.savage.model.derived.effects import Occasion, applying
from tablehand.games.savage.rolls.results import Purpose, TraitRoll
from tablehand.games.savage.rolls.rolling import RollQuestion


class Contest(Record, frozen=True):
    """Who opposes whom. A subclass has something at stake."""

    actor: Who
    other: Who
    resist: str

    tells: ClassVar[tuple[RollFact, ...]] = ("opposed",)
    """What Edges and effects are told of both rolls."""

    def begin(self, play: Play, roll: TraitRoll) -> None:
        """The actor's roll stands. Only a success needs resisting."""
        if roll.success:
            play.then(self.resistance(roll))
        else:
            play.mark(winner=self.other)
            self.lose(play)

    def resistance(self, roll: TraitRoll) -> "Resist":
        return Resist(self.other, self, roll.to_match(), roll.attempt.trait)

    def win(self, play: Play, margin: int) -> None:
        pass

    def lose(self, play: Play) -> None:
        pass

    def resisted(self, play: Play, roll: TraitRoll) -> None:
        """After `lose`, if it was the other's `roll` that won."""


class Opposing(Purpose, frozen=True):
    contest: Contest
    verb: str

    def kind_of(self) -> str:
        return self.verb

    def occasion(self, given: Occasion, trait: str) -> Occasion:
        return replace(super().occasion(given, trait), facts=given.facts + self.contest.tells)

    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return True

    def against(self, play: Play) -> str:
        return self.contest.other

    def opposed_by(self) -> str:
        return self.contest.other

    def land(self, play: Play, roll: TraitRoll) -> None:
        self.contest.begin(play, roll)

    def others(self) -> tuple[str, ...]:
        return (self.contest.other,)

    def deed(self, roll: TraitRoll, trait: str) -> str:
        return f"{super().deed(roll, trait)} against {self.contest.other}"

    def keys(self, play: Play, roll: TraitRoll, *, veiled: bool) -> dict[str, Any]:
        return {"margin": None}


class Wrestling(Opposing, frozen=True):
    """Told by its verb, not by its trait: a grapple, a push, a ram or an interruption."""

    def deed(self, roll: TraitRoll, trait: str) -> str:
        return f"{'tries' if roll.success else 'fails'} to {self.verb} {self.contest.other}"


class Resist(RollQuestion, frozen=True):
    kind = "resist"

    contest: Contest
    total: int
    versus: str = ""
    """The trait that is being resisted."""

    def options(self, play: Play) -> tuple[str, ...]:
        return ("roll",)

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        resisting = Resisting(self.contest, self.versus)
        self.roll(play, choice, self.contest.resist, resisting, tn=self.total)

    def prompt(self, play: Play) -> str:
        rival = self.contest.actor if play.sees(self.contest.actor) else "someone"
        return f"Resist {rival} with {self.contest.resist}."

    def label(self, play: Play, option: str) -> str:
        return f"Roll {self.contest.resist}"

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return Resisting(self.contest).forecast(play, self.actor)


def _margin(roll: TraitRoll) -> int:
    return roll.tn - (0 if roll.crit else roll.total)


class Resisting(Purpose, frozen=True):
    kind = "resist"

    contest: Contest
    versus: str = ""

    def occasion(self, given: Occasion, trait: str) -> Occasion:
        return replace(super().occasion(given, trait), versus=self.versus, facts=self.contest.tells)

    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return not roll.success

    def against(self, play: Play) -> str:
        return self.contest.actor

    def opposed_by(self) -> str:
        return self.contest.actor

    def sets_target(self) -> bool:
        return False

    def land(self, play: Play, roll: TraitRoll) -> None:
        play.mark(winner=roll.actor if roll.success else self.contest.actor)
        if roll.success:
            self.contest.lose(play)
            self.contest.resisted(play, roll)
        elif unmoved := applying(
            play, play.characters[roll.actor], "unmoved", roll.attempt.occasion
        ):
            play.tell(f"It does nothing to {roll.actor}.", roll.actor)
            play.tell_numbers(f"{roll.actor} has {unmoved[0].reason}.", roll.actor)
        else:
            self.contest.win(play, _margin(roll))

    def others(self) -> tuple[str, ...]:
        return (self.contest.actor,)

    def reads(self) -> tuple[str, ...]:
        return self.others()

    def deed(self, roll: TraitRoll, trait: str) -> str:
        return f"{'resists' if roll.success else 'loses to'} {self.contest.actor}"

    def keys(self, play: Play, roll: TraitRoll, *, veiled: bool) -> dict[str, Any]:
        return {"margin": None if veiled else _margin(roll)}
