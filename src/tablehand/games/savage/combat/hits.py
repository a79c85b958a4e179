"""An attack that has been rolled, and the hits that await damage."""

from collections.abc import Hashable
from typing import Any, TypeVar

from msgspec.structs import replace

from tablehand.core.language.fields import names_in
from tablehand.core.model.steps import Forecast, Step
from tablehand.core.names import listed
from tablehand.games.savage.combat.harming.damage import Blow
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.derived.effects import Occasion
from tablehand.games.savage.rolls import aspects
from tablehand.games.savage.rolls.odds import AttackOdds, HarmOdds
from tablehand.games.savage.rolls.offers import Offer
from tablehand.games.savage.rolls.results import MISS, RAISED, Purpose, TraitRoll
from tablehand.games.savage.rolls.toggles import toggled

_Step = TypeVar("_Step", bound=Step)


class Strike(Purpose, frozen=True):
    blows: tuple[Blow, ...]
    """One for each of the roll's marks."""
    casting: Purpose | None = None
    """The power that this attack is made with."""

    def kind_of(self) -> str:
        return "cast" if self.casting else "attack"

    def occasion(self, given: Occasion, trait: str) -> Occasion:
        """What depends on the target is in each mark."""
        return given

    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return True

    def harmless(self, roll: TraitRoll) -> bool:
        return not self.casting or self.casting.harmless(roll)

    def backfires(self) -> bool:
        return bool(self.casting and self.casting.backfires())

    def owes(self) -> int:
        return self.casting.owes() if self.casting else 0

    def keys(self, play: Play, roll: TraitRoll, *, veiled: bool) -> dict[str, Any]:
        return self.casting.keys(play, roll, veiled=veiled) if self.casting else {}

    def against(self, play: Play) -> str | None:
        return next((b.target for b in self.blows if play.characters[b.target].hero), None)

    def sequel(self, roll: TraitRoll) -> Step | None:
        return first_hit(roll.actor, roll, self.struck(roll)) if roll.success else None

    def struck(self, roll: TraitRoll) -> tuple[Blow, ...]:
        blows: tuple[Blow, ...] = ()
        for place, grade in enumerate(roll.grades):
            if grade > MISS:
                blows += (replace(self.blows[place], raised=grade == RAISED, place=place),)
        return blows

    def land(self, play: Play, roll: TraitRoll) -> None:
        if self.casting:
            self.casting.land(play, roll)

    def deed(self, roll: TraitRoll, trait: str) -> str:
        pairs = zip(self.blows, roll.grades, strict=True)
        hit = [blow.target for blow, grade in pairs if grade > MISS]
        missed = dict.fromkeys(blow.target for blow in self.blows if blow.target not in hit)
        times = (f"{n} {hit.count(n)} times" if hit.count(n) > 1 else n for n in dict.fromkeys(hit))
        deeds = [f"misses {listed(missed)}"] if missed else []
        group = "attacks with their group, which " if len({b.by for b in self.blows}) > 1 else ""
        return group + " but ".join(deeds + ([f"hits {listed(times)}"] if hit else []))

    def forecast(self, play: Play, actor: str) -> Forecast:
        return attack_odds(play, actor, tuple(blow.target for blow in self.blows))


def attack_odds(play: Play, actor: str, targets: tuple[str, ...], *fellows: str) -> Forecast:
    others = actor, *fellows, *targets[1:]
    return AttackOdds.on(play, targets[0], *others, several=len(set(targets)) > 1)


class Hit(Offer, frozen=True):
    """The first of `blows`. Until the attack's first damage, its `roll` can still change."""

    kind = "hit"
    rolling = ("damage", "free", "reroll")

    blows: tuple[Blow, ...]

    def about(self) -> Hashable:
        return self.blows[0].target, self.blows[0].place

    def options(self, play: Play) -> tuple[str, ...]:
        blow = self.blows[0]
        roll = self.roll
        if play.characters[blow.target].incapacitated and not blow.was_down:
            return ()
        options: tuple[str, ...] = ("damage",)
        if roll:
            if min(roll.grades) < RAISED:
                options += self.rerolls(play, roll)
            if play.table.aspects and aspects.can_invoke(play, roll):
                options += ("invoke",)
        return options

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        if self.roll:
            if option != "damage":
                self.improve(play, self.roll, option, choice)
                return
            self.roll.land(play)
        blow = self.blows[0]
        if choice.using or choice.ignore:
            old = blow.occasion
            new = toggled(play, self.actor, choice.using, choice.ignore)
            both = replace(old, using=old.using + new.using, ignore=old.ignore + new.ignore)
            blow = replace(blow, occasion=both)
        blow.deal(play, self.actor, choice)
        if self.blows[1:]:
            play.then(first_hit(self.actor, None, self.blows[1:]))

    def lapse(self, play: Play) -> None:
        if self.blows[1:]:
            play.then(first_hit(self.actor, self.roll, self.blows[1:]))
        elif self.roll:
            self.roll.land(play)

    def takes(self, option: str) -> tuple[str, ...]:
        return ("mod", "total", "using", "ignore") if option == "damage" else super().takes(option)

    def prompt(self, play: Play) -> str:
        blow = self.blows[0]
        target = blow.target if play.sees(blow.target) else "the target"
        raised = f", with +d{blow.raise_sides} for the raise" if blow.raised else ""
        return f"Roll damage against {target}{raised}."

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        if self.roll and option != "damage":
            return self.roll.attempt.purpose.forecast(play, self.actor)
        first, *others = (blow.target for blow in self.blows)
        return HarmOdds.on(play, first, self.actor, *others, several=bool(set(others) - {first}))


def first_hit(attacker: str, roll: TraitRoll | None, blows: tuple[Blow, ...]) -> Hit:
    """In a group, each member is asked for their own damage."""
    return Hit(blows[0].by or attacker, roll, blows)


def spare_hits_on_others(play: Play, name: str) -> None:
    """A target is leaving the table: hits on anyone else still await their damage."""

    def spared(step: _Step) -> _Step | Hit:
        if not isinstance(step, Hit) or name not in names_in(step):
            return step
        if name != step.actor or step.blows[0].by:
            blows = tuple(blow for blow in step.blows if name not in (blow.target, blow.by))
            if step.roll:
                step.roll.land(play)
            return first_hit(step.actor, None, blows or step.blows)
        return step

    for pending in play.pending:
        kept = replace(pending, step=spared(pending.step), then=tuple(map(spared, pending.then)))
        play.pending = tuple(kept if other is pending else other for other in play.pending)
