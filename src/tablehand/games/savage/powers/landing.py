"""The casting roll stands: it is paid for, and works or goes wrong."""

from typing import Any

from msgspec.structs import replace

from tablehand.core.language.values import Mention
from tablehand.core.names import listed
from tablehand.games.savage.combat.conditions import shake, tire
from tablehand.games.savage.combat.lasting import end_powers
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.defined.powers import Power
from tablehand.games.savage.model.derived.effects import Occasion, applying
from tablehand.games.savage.model.dice import TARGET_NUMBER
from tablehand.games.savage.powers.backlash import Backlash
from tablehand.games.savage.powers.devices import draw_on_device
from tablehand.games.savage.powers.resisting import Reached, reach
from tablehand.games.savage.powers.spell import Choices, Spell
from tablehand.games.savage.rolls.bennies import award
from tablehand.games.savage.rolls.points import pay_points
from tablehand.games.savage.rolls.results import MISS, RAISED, Purpose, TraitRoll

_NO_CHOICES = Choices()


def _activated(roll: TraitRoll) -> bool:
    """A total of 4 works the power, even if it then misses."""
    return roll.success or (roll.total >= TARGET_NUMBER and not (roll.crit or roll.attempt.doomed))


class Casting(Purpose, frozen=True):
    kind = "cast"

    name: str
    power: Power
    cost: int
    """What a success pays."""
    targets: tuple[Mention, ...]
    """Not `Whom`: the power is still paid for if a target leaves the table."""
    trait: str
    shorted: bool
    second_chance: bool
    choices: Choices = _NO_CHOICES
    rival: Mention | None = None
    """The first who will resist it."""

    def occasion(self, given: Occasion, trait: str) -> Occasion:
        return given

    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return self.sets_target() or not roll.raises or min(roll.grades, default=RAISED) < RAISED

    def harmless(self, roll: TraitRoll) -> bool:
        return _activated(roll) or not self.shorted

    def backfires(self) -> bool:
        return self.shorted and not self.second_chance

    def owes(self) -> int:
        return 0 if self.choices.device else self.cost

    def opposed_by(self) -> str | None:
        return self.rival

    def sets_target(self) -> bool:
        return bool(self.rival and self.power.opposed)

    def against(self, play: Play) -> str | None:
        return self.rival if self.rival in play.characters else None

    def land(self, play: Play, roll: TraitRoll) -> None:
        caster = roll.actor
        spell = Spell(
            caster=caster, name=self.name, power=self.power, trait=self.trait, choices=self.choices
        )
        if self.shorted and not (_activated(roll) or roll.crit):
            roll = replace(roll, crit=True)
            play.show(roll)
            award(play, "critical_failure", play.characters[caster])
            if play.marks.success is None:
                play.mark(success=False, crit=True)
        paid = self._pay(play, roll)
        reached = self._reached(play, roll)
        if self.rival and not roll.success:
            play.mark(winner=self.rival)
        if roll.success and (reached or not self.targets):
            reach(play, spell, reached)
        elif not _activated(roll):
            self._fail(play, spell, crit=roll.crit, paid=paid)

    def _pay(self, play: Play, roll: TraitRoll) -> int:
        if play.rules.no_power_points:
            return 0
        points = self.cost if _activated(roll) else 1
        if self.choices.device:
            return draw_on_device(play, roll.actor, self.choices.device, points)
        caster = play.characters[roll.actor]
        if roll.total >= 2 * TARGET_NUMBER and _activated(roll):
            for source in applying(play, caster, "raise_saves_pp", roll.attempt.occasion):
                saved = min(points, source.amount)
                points -= saved
                play.tell_numbers(f"The raise saves {saved} PP.", roll.actor, rule=source.reason)
        return pay_points(play, roll.actor, points, self.name)

    def _reached(self, play: Play, roll: TraitRoll) -> list[Reached]:
        every = [Reached(name, roll.total, raised=roll.raises > 0) for name in self.targets]
        if marks := roll.attempt.marks:
            every = [
                Reached(mark.target, total, raised=grade == RAISED)
                for mark, total, grade in zip(marks, roll.totals, roll.grades, strict=True)
                if grade > MISS
            ]
        return [one for one in every if one.target in play.characters]

    def _fail(self, play: Play, spell: Spell, *, crit: bool, paid: int) -> None:
        caster = spell.caster
        if play.rules.no_power_points:
            shake(play, caster)
        if crit and play.rules.dynamic_backlash and not self.choices.device:
            play.then(Backlash(caster, spell, self.targets, self._price(), paid))
        elif crit:
            tire(play, caster, 1)
        if crit or play.rules.no_power_points:
            end_powers(play, caster)

    def _price(self) -> int:
        return self.cost if self.choices.price is None else self.choices.price

    def others(self) -> tuple[str, ...]:
        return self.targets

    def deed(self, roll: TraitRoll, trait: str) -> str:
        targets = self.targets
        if roll.success and roll.grades:
            marks = zip(roll.attempt.marks, roll.grades, strict=True)
            targets = tuple(mark.target for mark, grade in marks if grade > MISS)
        on = f" on {listed(targets)}" if targets else ""
        return f"{'casts' if roll.success else 'fails to cast'} {self.name}{on}"

    def keys(self, play: Play, roll: TraitRoll, *, veiled: bool) -> dict[str, Any]:
        return {"cost": self._price()}
