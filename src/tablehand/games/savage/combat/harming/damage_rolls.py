"""Damage once its dice are known: the throw, how it is told, and the offer of a reroll."""

from collections.abc import Hashable, Sequence
from typing import Any

from msgspec.structs import replace

from tablehand.core.chance.dice import Die, Faces
from tablehand.core.language.values import Who
from tablehand.core.model.facts import Face, Modifier, Roll, Tone, Working
from tablehand.core.model.steps import Forecast, Question, Step
from tablehand.core.names import GM, counted
from tablehand.games.savage.combat.harming.harm import WOUND_CAP, Harm, Land
from tablehand.games.savage.combat.sequels import sequels
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.derived.effects import (
    AT_REST,
    Occasion,
    applying,
)
from tablehand.games.savage.model.derived.traits import (
    max_wounds_of,
    toughness_of,
)
from tablehand.games.savage.model.dice import (
    RAISE,
)
from tablehand.games.savage.rolls.bennies import can_pay, narrate, pay
from tablehand.games.savage.rolls.modifiers import given
from tablehand.games.savage.rolls.odds import HarmOdds
from tablehand.games.savage.rolls.readings import Summed


def told(dice: tuple[Die, ...], faces: Faces, modifiers: tuple[Modifier, ...]) -> list[str]:
    thrown = (f"{die} rolls {face}" for die, face in zip(dice, faces, strict=True))
    return [*thrown, *map(str, modifiers)]


def summed_working(
    text: str,
    keys: dict[str, Any],
    dice: tuple[Die, ...],
    faces: Faces,
    modifiers: tuple[Modifier, ...],
    total: int,
) -> Working:
    """Of dice that are added up, and have no target to reach."""
    usual = {"trait": None, "dice": faces, "total": total, "tn": None, "success": True}
    usual |= {"raises": 0, "crit": False, "rerolls": 0}
    shown = tuple(Face(die.sides, face, die.label) for die, face in zip(dice, faces, strict=True))
    return Working(text, usual | keys, dice=shown, modifiers=modifiers)


class DamageRoll(Roll[Play], frozen=True):
    actor: Who
    harm: Harm
    dice: tuple[Die, ...]
    faces: Faces
    modifiers: tuple[Modifier, ...]
    extras: tuple[Modifier, ...] = ()
    rerolls: int = 0
    theirs: tuple[Modifier, ...] = ()
    """The modifiers that the target brings, which are among their numbers."""
    doubled_by: str = ""
    occasion: Occasion = AT_REST
    further: tuple[Harm, ...] = ()
    """To its other targets, before the dice are added."""

    def land(self, play: Play) -> None:
        if not self.further or play.chance.branches:
            # The odds are for the first target alone.
            Land(self.harm).resolve(play)
            return
        # Each is run by itself, so that one target's Soak holds up no other.
        play.run(Land(self.harm))
        for flat in self.further:
            harm = flat.with_dice((*self.faces, *(extra.amount for extra in self.extras)))
            text = f"{harm.target}: {harm.total} damage against Toughness {harm.toughness(play)}."
            play.tell_numbers(text, harm.target)
            play.run(Land(harm))

    def apparent_total(self) -> int:
        return self.harm.total - self.harm.times * sum(m.amount for m in self.theirs)

    def others(self) -> tuple[str, ...]:
        return (self.harm.target,)

    def outcome(self, play: Play) -> tuple[str, Tone]:
        wounds = self.harm.wounds(play)
        target = self.harm.target
        whose = "The" if self.actor == GM else f"{self.actor}'s"
        if self.harm.immune:
            return f"{whose} damage does nothing to {target}.", "plain"
        if wounds is None:
            return f"{whose} damage is too little to harm {target}.", "plain"
        jars = "jolt" if play.characters[target].vehicle else "Shake"
        return f"{whose} damage is enough to {'wound' if wounds else jars} {target}.", "plain"

    def working(self, play: Play, *, veiled: bool) -> Working:
        harm = self.harm
        modifiers = self.modifiers + self.extras + (() if veiled else self.theirs)
        total = self.apparent_total() if veiled else harm.total
        toughness = harm.toughness(play)
        wounds = harm.wounds(play)
        keys: dict[str, Any] = {
            "kind": "damage",
            "actor": harm.by,
            "trait": None,
            "dice": self.faces,
            "total": total,
            "tn": None if veiled else toughness,
            "success": wounds is not None,
            "raises": None if veiled else max(0, (harm.total - toughness) // RAISE),
            "crit": False,
            "rerolls": self.rerolls,
            "wounds": None if veiled else wounds or 0,
        }
        pierced = toughness_of(play, play.characters[harm.target]) - toughness
        target = f"Toughness {toughness}" + (f" after {pierced} AP" if pierced else "")
        result = f" against {target}" + (f": {counted(wounds, 'Wound')}" if wounds else "")
        if harm.immune or harm.unwounded:
            result += f": no {'harm' if harm.immune else 'Wound'} ({harm.immune or harm.unwounded})"
        doubled = [f"doubled by {self.doubled_by}"] if self.doubled_by else []
        doubled += [f"halved by {harm.halved}"] if harm.halved and not veiled else []
        parts = [*told(self.dice, self.faces, modifiers), *doubled, f"{total} damage"]
        faces = tuple(
            Face(die.sides, face, die.label)
            for die, face in zip(self.dice, self.faces, strict=True)
        )
        text = ", ".join(parts) + ("" if veiled else result)
        return Working(text, keys, dice=faces, modifiers=modifiers, target="" if veiled else target)


class DamageThrow(Summed, frozen=True):
    play: Any
    harm: Harm
    """Its total is the flat amount that is added to the dice."""

    def cuts(self) -> Sequence[int]:
        play = self.play
        target = play.characters[self.harm.target]
        felling = max_wounds_of(play, target) - target.wounds + 1
        most = min(felling, WOUND_CAP) if play.rules.wound_cap else felling
        harm = self.harm
        shakes = harm.toughness(play)
        totals: Sequence[int] = range(shakes, shakes + RAISE * max(most, 1) + 1, RAISE)
        if target.vehicle:
            # A Critical Hit may pass the whole of the damage on to someone aboard.
            totals = range(shakes, shakes + RAISE * felling + 1)
        elif not (most < 2 or self._followed()):
            # Nothing follows, so only Shaken, wounded and Incapacitated need telling apart.
            totals = totals[0], totals[1], totals[-1]
        if harm.halved:
            totals = [2 * total for total in totals]
        return [-(-total // harm.times) - harm.total for total in totals]

    def _followed(self) -> bool:
        play = self.play
        waiting = play.agenda or play.pending or self.harm.manner
        return bool(waiting or sequels(play).after(play, self.harm.impact(1)))


class ThrowDamage(Step[Play], frozen=True):
    harm: Harm
    dice: tuple[Die, ...]
    modifiers: tuple[Modifier, ...]
    theirs: tuple[Modifier, ...] = ()
    doubled_by: str = ""
    occasion: Occasion = AT_REST
    further: tuple[Harm, ...] = ()

    def resolve(self, play: Play) -> None:
        dice = self.dice
        by = self.harm.by
        faces = play.chance.roll(DamageThrow(dice, play, self.harm)) if dice else ()
        harm = self.harm.with_dice(faces)
        roll = DamageRoll(
            actor=by or GM,
            harm=harm,
            dice=dice,
            faces=faces,
            modifiers=self.modifiers,
            theirs=self.theirs,
            doubled_by=self.doubled_by,
            occasion=self.occasion,
            further=self.further,
        )
        play.show(roll)
        if by and dice and can_pay(play, play.characters[by]):
            play.put(RerollDamage(by, roll))
        else:
            roll.land(play)


class RerollDamage(Question[Play], frozen=True):
    kind = "damage"
    rolling = ("reroll",)

    roll: DamageRoll

    def about(self) -> Hashable:
        return self.roll.harm.target

    def options(self, play: Play) -> tuple[str, ...]:
        if can_pay(play, play.characters[self.actor]) and self._could_do_more(play):
            return "keep", "reroll"
        return ("keep",)

    def _could_do_more(self, play: Play) -> bool:
        """Not at the Wound Cap, nor if it already fells someone who cannot Soak."""
        if self.roll.further:
            return True
        harm = self.roll.harm
        target = play.characters[harm.target]
        if play.rules.wound_cap and harm.wounds(play) == WOUND_CAP:
            return False
        if can_pay(play, target) or not (wounds := harm.wounds(play)):
            return True
        return target.wounds + (1 if harm.mook else wounds) <= max_wounds_of(play, target)

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        roll = self.roll
        if option == "keep":
            roll.land(play)
            return
        narrate(play, self.actor, choice)
        pay(play, self.actor, "Damage reroll", roll.harm.target)
        attacker = play.characters[self.actor]
        extras = (*applying(play, attacker, "damage_reroll", roll.occasion), *given(choice.mod))
        added = sum(modifier.amount for modifier in roll.modifiers + roll.theirs + extras)
        flat = replace(roll.harm, total=added)
        faces = play.chance.roll(DamageThrow(roll.dice, play, flat))
        fresh = replace(roll, harm=flat.with_dice(faces), faces=faces, extras=extras)
        if fresh.harm.total > roll.harm.total:
            roll = fresh
        else:
            play.tell_numbers(f"The reroll ({fresh.apparent_total()}) is no better.", self.actor)
        roll = replace(roll, rerolls=roll.rerolls + 1)
        play.show(roll)
        play.put(RerollDamage(self.actor, roll))

    def takes(self, option: str) -> tuple[str, ...]:
        return ("mod", "say") if option == "reroll" else ()

    def yields(self, play: Play) -> bool:
        return not self.roll.further and self.roll.harm.wounds(play) is None

    def prompt(self, play: Play) -> str:
        return "Let it stand?" if self.preamble(play) else "Let the damage stand?"

    def preamble(self, play: Play) -> str:
        seen = play.audience(self.roll.harm.target) <= play.clearance
        return self.roll.outcome(play)[0] if seen else ""

    def label(self, play: Play, option: str) -> str:
        return "Reroll for a Benny" if option == "reroll" else f"Keep {self.roll.apparent_total()}"

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return HarmOdds.on(play, self.roll.harm.target, self.actor)
