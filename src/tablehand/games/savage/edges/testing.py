"""What Edges add to a Test: a feint, several foes, a provocation, and heart for an ally."""

from typing import Annotated

from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.values import Who, Whom
from tablehand.core.model.effects import Effect
from tablehand.core.model.records import Record
from tablehand.core.model.steps import Question
from tablehand.core.refusal import Refusal
from tablehand.core.rules.effects import put_effect
from tablehand.games.savage.combat.lasting import LASTS
from tablehand.games.savage.combat.situations import VULNERABLE
from tablehand.games.savage.combat.testing import Test, Testing
from tablehand.games.savage.edges.creative import Creative
from tablehand.games.savage.edges.granted import call_on
from tablehand.games.savage.model.character import OVER, Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.derived.effects import AT_REST, Occasion, applying, use_up
from tablehand.games.savage.model.derived.traits import linked_attribute, trait_named
from tablehand.games.savage.rolls.acting import Trait, use_limited
from tablehand.games.savage.rolls.results import TraitRoll

_PROVOKED = "Provoked"
_TIMERS = {"Distracted": "distraction", "Vulnerable": "exposure"}


class FurtherFoe(Record, frozen=True):
    name: Who
    resist: str
    bonus: int
    """What the Test's total gains against them, beside what it is against the first."""


class TestingWithEdges(Testing, frozen=True):
    occasion: Occasion = AT_REST
    further: tuple[FurtherFoe, ...] = ()
    heartens: bool = True
    """One roll heartens one ally, so only a win over its first foe does."""

    def begin(self, play: Play, roll: TraitRoll) -> None:
        alone = replace(self, further=())
        Testing.begin(alone, play, roll)
        for foe in self.further:
            total = roll.total + foe.bonus
            if total >= roll.tn and not (roll.crit or roll.attempt.doomed):
                contest = replace(alone, other=foe.name, resist=foe.resist, heartens=False)
                play.then(replace(contest.resistance(roll), total=total))

    def win(self, play: Play, margin: int) -> None:
        super().win(play, margin)
        sources = applying(play, play.characters[self.actor], "bolsters", self.occasion)
        if sources and self.heartens:
            play.ask(Hearten(self.actor, sources[0].reason))

    def outdo(self, play: Play) -> None:
        tester = play.characters[self.actor]
        if sources := applying(play, tester, "provokes", self.occasion):
            use_up(play, self.actor, sources)
            provoked = Effect(source=_PROVOKED, by=self.actor, details={LASTS: "joker"})
            put_effect(play, self.other, _PROVOKED, provoked)
        if play.rules.creative_combat and tester.wild:
            play.then(Creative(self.actor, self.other))
        else:
            super().outdo(play)


class TestWithEdges(Test, frozen=True, kw_only=True):
    """Unsettle a foe with a skill, which they resist with its attribute."""

    resist: Annotated[Trait | None, About("Smarts, with the Edge.", "Resisted with")] = None
    also: Annotated[Whom, About("Further foes, with the Edge.", "And at")] = ()

    def contest(self, play: Play, skill: str) -> Testing:
        plain = super().contest(play, skill)
        occasion = replace(self.toggles(play), kind="test", trait=skill, facts=plain.tells)
        resist = plain.resist
        if self.resist:
            resist = trait_named(play, play.characters[self.target], self.resist)
        if resist not in (plain.resist, "Smarts"):
            play.forbid(f"A Test of {skill} is not resisted with {resist}.")
        elif resist != plain.resist:
            call_on(play, self.actor, "feints", f"feint with {skill}", occasion)
        return TestingWithEdges(
            self.actor,
            other=self.target,
            resist=resist,
            effect=plain.effect,
            aspect=plain.aspect,
            occasion=occasion,
            further=self._further(play, occasion),
        )

    def _further(self, play: Play, occasion: Occasion) -> tuple[FurtherFoe, ...]:
        if self.actor in self.also:
            raise Refusal("bad_value", f"{self.actor} cannot Test themselves. Name another.")
        foes = [play.characters[name] for name in dict.fromkeys(self.also) if name != self.target]
        if not foes:
            return ()
        skill = occasion.trait
        call_on(play, self.actor, "tests_many", f"Test several foes with {skill}", occasion)
        use_limited(play, self.actor)
        first = play.characters[self.target]
        return tuple(
            FurtherFoe(
                foe.name,
                resist=linked_attribute(play, foe, skill),
                bonus=VULNERABLE.amount * (foe.vulnerable - first.vulnerable),
            )
            for foe in foes
        )


class Hearten(Question[Play], frozen=True):
    kind = "bolster"
    rolling = ()

    source: str

    def _troubles(self, play: Play) -> dict[str, tuple[str, str]]:
        """For each option, the ally and their condition."""
        side = play.characters[self.actor].side
        return {
            f"{name} {condition.lower()}": (name, condition)
            for name, one in play.characters.items()
            if one.side == side and not (name == self.actor or one.hidden or one.incapacitated)
            for condition, timer in _TIMERS.items()
            if getattr(one, timer)
        }

    def options(self, play: Play) -> tuple[str, ...]:
        return "pass", *self._troubles(play)

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        if option != "pass":
            name, condition = self._troubles(play)[option]
            play.change(name, **{_TIMERS[condition]: OVER})
            play.tell(f"{name} is no longer {condition}.", name, tone="good", rule=self.source)

    def yields(self, play: Play) -> bool:
        return True

    def prompt(self, play: Play) -> str:
        return "Your win heartens an ally. Whose trouble ends?"

    def label(self, play: Play, option: str) -> str:
        return "No one's" if option == "pass" else "{}: {}".format(*self._troubles(play)[option])
