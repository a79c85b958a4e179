"""Casting, Power Points, and powers that last."""

from typing import Annotated

from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.values import Mention, Number, Text, Whom
from tablehand.core.model.facts import Modifier, Tally
from tablehand.core.model.steps import Forecast
from tablehand.core.names import counted, find, listed, look_up, unknown
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat.conditions import count_boosts, end_powers, tire
from tablehand.games.savage.combat.damage import Blow
from tablehand.games.savage.combat.hits import Strike, attack_odds
from tablehand.games.savage.combat.situations import Called, Cover, Drop, Light, Situation
from tablehand.games.savage.model.character import OVER, Active, Character, Play
from tablehand.games.savage.model.pack import Power
from tablehand.games.savage.model.traits import arcane_skill, trait_named
from tablehand.games.savage.rolls.acting import (
    Actions,
    Deed,
    Mod,
    Rolled,
    Trait,
    begin_action,
    effort,
)
from tablehand.games.savage.rolls.bennies import award
from tablehand.games.savage.rolls.results import Purpose, TraitRoll
from tablehand.games.savage.rolls.rolling import given, roll_trait

POWER_POINTS = "Power Points"


def power_names(play: Play, character: Character | None) -> list[str]:
    return list(dict.fromkeys((*(character.powers if character else ()), *play.content.powers)))


def pay_points(play: Play, name: str, points: int, reason: str) -> None:
    points = min(points, play.characters[name].pp)
    if points:
        play.change(name, pp=play.characters[name].pp - points, untried=False)
        text = f"{name} spends {counted(points, 'Power Point')}."
        play.tally(Tally(name, POWER_POINTS, -points, reason), text)


def _afford(character: Character, points: int) -> None:
    if points > character.pp:
        left = counted(character.pp, "Power Point")
        raise Refusal(
            "cannot_afford", f"{character.name} has {left} and needs {points}. Rest first."
        )


class Casting(Purpose, frozen=True):
    kind = "cast"

    name: str
    power: Power
    cost: int
    targets: tuple[Mention, ...]
    """Not `Whom`: the power is still paid for if a target leaves the table."""
    trait: str
    shorted: bool
    second_chance: bool

    def harmless(self, roll: TraitRoll) -> bool:
        return roll.success or not self.shorted

    def backfires(self) -> bool:
        return self.shorted and not self.second_chance

    def land(self, play: Play, roll: TraitRoll) -> None:
        caster = roll.actor
        if self.shorted and not (roll.success or roll.crit):
            roll = replace(roll, crit=True)
            play.show(roll)
            award(play, "critical_failure", play.characters[caster])
            if play.marks.success is None:
                play.mark(success=False, crit=True)
        pay_points(play, caster, self.cost if roll.success else 1, self.name)
        if roll.crit:
            tire(play, caster, 1)
            end_powers(play, caster)
        elif roll.success:
            self._take_effect(play, caster, 2 if roll.raises else 1)

    def _take_effect(self, play: Play, caster: str, steps: int) -> None:
        power = self.power
        targets = [name for name in self.targets if name in play.characters]
        if power.shifts and not self.trait:
            return
        if power.shifts == "down":
            for name in targets:
                lowered = play.characters[name].lowered
                lowered = lowered | {self.trait: max(lowered.get(self.trait, 0), steps)}
                play.change(name, lowered=lowered)
        elif power.rounds:
            until = (play.table.round or 1) + power.rounds - 1
            lasting = Active(
                power=self.name,
                target=None,
                until=until,
                rounds=power.rounds,
                trait=self.trait,
                steps=steps if self.trait else 0,
            )
            added = [replace(lasting, target=name) for name in targets] or [lasting]
            play.change(caster, active=(*play.characters[caster].active, *added))
            play.tell_numbers(f"{caster}'s {self.name} lasts through round {until}.", caster)
        for name in targets if self.trait else ():
            count_boosts(play, name)
            text = f"{name}'s {self.trait} goes {power.shifts} {counted(steps, 'step')}."
            play.tell_numbers(text, name, caster)

    def others(self) -> tuple[str, ...]:
        return self.targets

    def deed(self, roll: TraitRoll, trait: str) -> str:
        on = f" on {listed(self.targets)}" if self.targets else ""
        return f"{'casts' if roll.success else 'fails to cast'} {self.name}{on}"


class Cast(Rolled, frozen=True):
    """Cast a power. One that deals damage is a ranged attack on its targets."""

    verb = "cast"
    title = "Cast a power"
    words = ("actor", "power")

    power: Annotated[str, Text(power_names)]
    target: Annotated[Whom, About("Whom it is cast on.")] = ()
    trait: Annotated[Trait | None, About("The trait to boost or lower.")] = None
    cost: Annotated[int | None, Number(0), About("In place of its usual cost.")] = None
    short: Annotated[int, Number(0), About("Pay this much less, and roll at as much less.")] = 0
    mod: Mod = 0
    actions: Actions = 1
    drop: Drop = False
    called: Called = None
    cover: Cover = None
    light: Light = None

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return bool(arcane_skill(play, character))

    def resolve(self, play: Play) -> None:
        caster = begin_action(play, self.actor)
        skill = arcane_skill(play, caster)
        if skill is None:
            play.forbid(f"{self.actor} has no arcane skill, such as Faith or Spellcasting.")
            skill = "Spellcasting"
        name, power = self._power(play)
        cost = power.cost if self.cost is None else self.cost
        if self.short > cost:
            raise Refusal("bad_value", f"{name} costs {cost}. Short it by no more than that.")
        _afford(caster, cost - self.short)
        targets = tuple(dict.fromkeys(self.target or ((self.actor,) if self.trait else ())))
        trait = self._trait(play, name, power, targets)
        again = play.rules.shorting_reroll
        casting = Casting(
            name,
            power,
            cost=cost - self.short,
            targets=targets,
            trait=trait,
            shorted=self.short > 0,
            second_chance=again,
        )
        occasion = replace(
            self.toggles(play), kind="cast", trait=skill, weapon=name, facts=("power", "one_die")
        )
        modifiers = effort(play, caster, skill, self.mod, self.actions, occasion)
        if self.short:
            modifiers.append(Modifier(-self.short, "shorted"))
        if not (power.damage and self.target):
            roll_trait(
                play,
                character=caster,
                trait=skill,
                purpose=casting,
                modifiers=modifiers,
                occasion=occasion,
            )
            return
        situation = Situation(
            melee=False,
            area=len(targets) > 1,
            drop=self.drop,
            cover=self.cover,
            light=self.light,
            called=self.called,
        ).of(occasion)
        struck = [play.characters[target] for target in targets]
        marks = tuple(situation.mark(play, caster, one) for one in struck)
        blows = tuple(
            Blow(
                one.name,
                power.damage,
                power.ap,
                situation.damage(play, one),
                was_down=one.incapacitated,
                occasion=situation.occasion,
            )
            for one in struck
        )
        play.change(self.actor, aim=OVER)
        play.remember(self.actor, target=targets[0], weapon=name)
        roll_trait(
            play,
            character=caster,
            trait=skill,
            purpose=Strike(blows, casting),
            modifiers=modifiers,
            marks=marks,
            occasion=situation.occasion,
        )

    def _power(self, play: Play) -> tuple[str, Power]:
        caster = play.characters[self.actor]
        for powers in caster.powers, play.content.powers:
            if name := self.power if self.power in powers else find(self.power, powers):
                return name, powers[name]
        if self.cost is None:
            refusal = unknown("power", self.power, power_names(play, caster))
            raise Refusal(refusal.code, f"{refusal} To cast another, give its cost=.")
        return self.power, Power(cost=self.cost)

    def _trait(self, play: Play, name: str, power: Power, targets: tuple[str, ...]) -> str:
        if self.trait and not power.shifts:
            raise Refusal("bad_value", f"{name} changes no trait. Leave out trait=.")
        if power.shifts and targets and not self.trait:
            raise Refusal("bad_value", f"{name} needs to know which trait. Add trait=.")
        return trait_named(play, play.characters[targets[0]], self.trait) if self.trait else ""

    def forecast(self, play: Play) -> Forecast | None:
        if self.target and self._power(play)[1].damage:
            return attack_odds(play, self.actor, self.target)
        return super().forecast(play)


def active_names(play: Play, character: Character | None) -> list[str]:
    return list(dict.fromkeys(power.power for power in character.active)) if character else []


class _OnActive(Deed, frozen=True):
    words = ("actor", "power")

    power: Annotated[str, Text(active_names)]

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return bool(character.active)

    def running(self, play: Play) -> str:
        caster = play.characters[self.actor]
        active = active_names(play, caster)
        name = look_up("power", self.power, active + power_names(play, caster))
        if name not in active:
            raise Refusal("bad_value", f"{self.actor} has no {name} running. Cast it first.")
        return name


class Maintain(_OnActive, frozen=True):
    """Pay 1 Power Point to add a lasting power's duration again."""

    verb = "maintain"
    title = "Maintain a power"

    def resolve(self, play: Play) -> None:
        name = self.running(play)
        caster = play.characters[self.actor]
        _afford(caster, 1)
        active = tuple(
            replace(power, until=power.until + power.rounds) if power.power == name else power
            for power in caster.active
        )
        play.change(self.actor, active=active)
        pay_points(play, self.actor, 1, name)
        until = max(power.until for power in active if power.power == name)
        play.tell_numbers(f"{self.actor}'s {name} lasts through round {until}.", self.actor)


class Dismiss(_OnActive, frozen=True):
    """End a lasting power."""

    verb = "dismiss"
    title = "Dismiss a power"

    def resolve(self, play: Play) -> None:
        name = self.running(play)
        end_powers(play, self.actor, lambda power: power.power == name)


class Shrugging(Purpose, frozen=True):
    kind = "shrug"
    doing = "shrug off Lower Trait"

    def land(self, play: Play, roll: TraitRoll) -> None:
        if roll.success:
            lowered = {} if roll.raises else play.characters[roll.actor].lowered
            play.change(roll.actor, lowered={t: n - 1 for t, n in lowered.items() if n > 1})


class Shrug(Rolled, frozen=True):
    """Roll Spirit against Lower Trait: a success restores a step, and a raise all."""

    verb = "shrug"
    title = "Shrug off Lower Trait"

    mod: Mod = 0

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return bool(character.lowered)

    def resolve(self, play: Play) -> None:
        character = play.characters[self.actor]
        if not character.lowered:
            raise Refusal("bad_value", f"{self.actor} has no lowered trait. Carry on playing.")
        roll_trait(
            play,
            character,
            trait="Spirit",
            purpose=Shrugging(),
            modifiers=given(self.mod),
            occasion=replace(self.toggles(play), facts=("power",)),
        )
