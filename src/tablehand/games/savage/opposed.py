"""Opposed rolls and Tests."""

from typing import Annotated, Any, Literal

from tablehand.core.facts import Modifier
from tablehand.core.fields import About
from tablehand.core.records import Record
from tablehand.core.refusal import Refusal
from tablehand.core.steps import Forecast, Question
from tablehand.core.values import Who
from tablehand.games.savage import aspects
from tablehand.games.savage.acting import Actions, Mod, Rolled, Trait, begin_action, effort
from tablehand.games.savage.conditions import shake
from tablehand.games.savage.dice import RAISE
from tablehand.games.savage.forecasts import RollOdds
from tablehand.games.savage.model import NEXT_TURN, Character, Choice, Play
from tablehand.games.savage.rolls import Purpose, TraitRoll
from tablehand.games.savage.situations import VULNERABLE
from tablehand.games.savage.trait_rolls import given, roll_trait
from tablehand.games.savage.traits import from_edges, skills_of, trait_named


class Contest(Record, frozen=True):
    """Who opposes whom. A subclass has something at stake."""

    actor: Who
    other: Who
    resist: str

    def begin(self, play: Play, roll: TraitRoll) -> None:
        """The actor's roll stands. Only a success needs resisting."""
        if roll.success:
            play.then(Resist(self.other, self, roll.total))
        else:
            self.lose(play)

    def resistance(self, play: Play, character: Character) -> list[Modifier]:
        return []

    def win(self, play: Play, margin: int) -> None:
        pass

    def lose(self, play: Play) -> None:
        pass


class Opposing(Purpose, frozen=True):
    contest: Contest
    verb: str

    def kind_of(self) -> str:
        return self.verb

    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return True

    def against(self, play: Play) -> str:
        return self.contest.other

    def land(self, play: Play, roll: TraitRoll) -> None:
        self.contest.begin(play, roll)

    def others(self) -> tuple[str, ...]:
        return (self.contest.other,)

    def deed(self, roll: TraitRoll, trait: str) -> str:
        return f"{super().deed(roll, trait)} against {self.contest.other}"

    def keys(self, play: Play, roll: TraitRoll, veiled: bool) -> dict[str, Any]:
        return {"margin": None}


class Resist(Question, frozen=True):
    kind = "resist"

    contest: Contest
    total: int

    def options(self, play: Play) -> tuple[str, ...]:
        return ("roll",)

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        character, contest = play.characters[self.actor], self.contest
        modifiers = given(choice.mod) + contest.resistance(play, character)
        roll_trait(play, character, contest.resist, Resisting(contest), modifiers, self.total)

    def prompt(self, play: Play) -> str:
        rival = self.contest.actor if play.sees(self.contest.actor) else "someone"
        return f"Resist {rival} with {self.contest.resist}."

    def label(self, play: Play, option: str) -> str:
        return f"Roll {self.contest.resist}"

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return RollOdds((self.actor, self.contest.actor))


def _margin(roll: TraitRoll) -> int:
    return roll.tn - (0 if roll.crit else roll.total)


class Resisting(Purpose, frozen=True):
    kind = "resist"

    contest: Contest

    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return not roll.success

    def against(self, play: Play) -> str:
        return self.contest.actor

    def land(self, play: Play, roll: TraitRoll) -> None:
        if roll.success:
            self.contest.lose(play)
        else:
            self.contest.win(play, _margin(roll))

    def others(self) -> tuple[str, ...]:
        return (self.contest.actor,)

    def reads(self) -> tuple[str, ...]:
        return self.others()

    def deed(self, roll: TraitRoll, trait: str) -> str:
        return f"{'resists' if roll.success else 'loses to'} {self.contest.actor}"

    def keys(self, play: Play, roll: TraitRoll, veiled: bool) -> dict[str, Any]:
        return {"margin": None if veiled else _margin(roll)}


class Testing(Contest, frozen=True):
    effect: str
    aspect: str

    def resistance(self, play: Play, character: Character) -> list[Modifier]:
        return from_edges(play, character, lambda edge: edge.resist_tests.get(self.resist, 0))  # type: ignore[call-overload]

    def win(self, play: Play, margin: int) -> None:
        raises = max(0, margin // RAISE)
        if play.rules.aspects == "uses":
            aspects.place(play, self.aspect, self.other, 1 + raises)
        elif play.rules.aspects == "fate":
            aspects.place(play, self.aspect, self.other, 4 if raises else 2)
        else:
            timer = "distraction" if self.effect == "distracted" else "exposure"
            play.change(self.other, **{timer: NEXT_TURN})
            play.tell(f"{self.other} is {self.effect.capitalize()}.", self.other, tone="bad")
        if raises:
            shake(play, self.other)


class Test(Rolled, frozen=True):
    """Unsettle a foe with a skill, which they resist with its attribute."""

    verb, title, words = "test", "Test a foe", ("actor", "target", "skill")

    target: Who
    skill: Trait
    effect: Annotated[Literal["distracted", "vulnerable"], About("What a win does.")] = "distracted"
    aspect: Annotated[str | None, About("The Aspect that a win makes (a draft rule).")] = None
    mod: Mod = 0
    actions: Actions = 1

    def resolve(self, play: Play) -> None:
        character = begin_action(play, self.actor)
        if self.target == self.actor:
            raise Refusal("bad_value", f"{self.actor} cannot Test themselves. Name another.")
        if self.aspect and play.rules.aspects == "none":
            play.forbid("Tests make no Aspects in this campaign. The switch is aspects.")
        skill = trait_named(play, character, self.skill)
        modifiers = effort(play, character, skill, self.mod, self.actions)
        if play.characters[self.target].vulnerable:
            modifiers.append(VULNERABLE)
        resist = skills_of(play).linked(skill)
        test = Testing(self.actor, self.target, resist, self.effect, self.aspect or skill)
        roll_trait(play, character, skill, Opposing(test, "test"), modifiers)
