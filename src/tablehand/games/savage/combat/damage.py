"""Rolling damage, and what it does."""

from collections.abc import Hashable, Sequence
from typing import Annotated, Any

from msgspec import field
from msgspec.structs import replace

from tablehand.core.chance.cards import JOKERS
from tablehand.core.chance.dice import Die, Faces
from tablehand.core.language.fields import About
from tablehand.core.language.values import Mention, Number, Who
from tablehand.core.model.facts import Face, Modifier, Roll, Tone, Working
from tablehand.core.model.records import Record
from tablehand.core.model.steps import Forecast, Question, Step, Wait
from tablehand.core.model.verbs import Verb
from tablehand.core.names import GM, counted
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat.conditions import shake
from tablehand.games.savage.combat.sequels import Cause, Impact, sequels
from tablehand.games.savage.combat.wounds import Soak, Wounds, is_soaking
from tablehand.games.savage.model.character import Character, Choice, Play
from tablehand.games.savage.model.dice import (
    RAISE,
    RAISE_SIDES,
    STRENGTH,
    DamageText,
    damage_dice,
    read_damage,
)
from tablehand.games.savage.model.effects import (
    AT_REST,
    Occasion,
    applying,
    facing,
    has,
    imposed,
    use_up,
)
from tablehand.games.savage.model.effects import total as total_of
from tablehand.games.savage.model.traits import (
    armor_of,
    max_wounds_of,
    step_of,
    toughness_of,
)
from tablehand.games.savage.rolls.acting import Mod, require
from tablehand.games.savage.rolls.bennies import can_pay, narrate, pay
from tablehand.games.savage.rolls.odds import HarmOdds
from tablehand.games.savage.rolls.readings import Summed
from tablehand.games.savage.rolls.rolling import JOKER, given

WOUND_CAP = 4

NoCap = Annotated[bool, About("Suspend the Mook Cap.", "No Mook Cap", gm=True)]


class Blow(Record, frozen=True):
    """Damage that is still to be rolled."""

    target: Who
    damage: str
    ap: int = 0
    modifiers: tuple[Modifier, ...] = ()
    raised: bool = False
    too_heavy: bool = False
    nocap: bool = False
    was_down: bool = False
    place: int = 0
    """Which of its attack's dice or targets it is."""
    occasion: Occasion = AT_REST
    """That of its attack. For damage with no attack, only its type."""


class Harm(Record, frozen=True):
    """A damage total on its way to a target."""

    target: Who
    total: int
    ap: int
    by: Mention | None
    mook: bool
    times: int = 1
    """What the sum of dice and modifiers is multiplied by."""
    immune: str = ""
    unwounded: str = ""
    """The sources that keep the target from all harm, and from Wounds."""
    cause: Cause = "other"
    tires: bool = False

    def impact(self, wounds: int) -> Impact:
        return Impact(self.target, self.total, wounds, self.by, self.cause, tires=self.tires)

    def with_dice(self, faces: Faces) -> "Harm":
        """Until then, `total` holds only the modifiers."""
        return replace(self, total=(self.total + sum(faces)) * self.times)

    def toughness(self, play: Play) -> int:
        target = play.characters[self.target]
        toughness = toughness_of(play, target)
        return toughness - min(self.ap, armor_of(play, target)) if self.ap else toughness

    def wounds(self, play: Play) -> int | None:
        """One Wound a raise; 0 if only Shaken, and None below Toughness (Damage Effects)."""
        over = self.total - self.toughness(play)
        if over < 0 or self.immune:
            return None
        if self.unwounded:
            return 0
        if over >= RAISE:
            return min(over // RAISE, WOUND_CAP) if play.rules.wound_cap else over // RAISE
        target = play.characters[self.target]
        return int(target.shaken and not has(play, target, "hardy"))


class Land(Wait[Play], frozen=True):
    """Damage waits for an open Soak, and is judged afterwards."""

    harm: Harm

    def waits(self, play: Play) -> bool:
        return bool(play.pending) and is_soaking(play, self.harm.target)

    def proceed(self, play: Play) -> None:
        harm = self.harm
        wounds = harm.wounds(play)
        vehicle = play.characters[harm.target].vehicle
        if wounds is not None and not vehicle:
            play.then(*sequels(play).after(play, harm.impact(wounds)))
        if wounds is not None and vehicle:
            sequels(play).vehicle_hit(play, harm.impact(wounds))
        elif wounds == 0:
            shake(play, harm.target)
        elif wounds:
            if play.narrate and (harm.total - harm.toughness(play)) // RAISE > wounds:
                text = f"The damage to {harm.target} stops at {WOUND_CAP} Wounds."
                play.tell_numbers(text, harm.target, rule="House rule: Wound Cap")
            Soak(harm.target, Wounds(harm.target, wounds, harm.by, mook=harm.mook)).resolve(play)
        target = play.characters[harm.target]
        if target.effects:
            use_up(
                play,
                harm.target,
                applying(play, target, "toughness") + applying(play, target, "armor"),
            )


def told(dice: tuple[Die, ...], faces: Faces, modifiers: tuple[Modifier, ...]) -> list[str]:
    thrown = (f"{die} rolls {face}" for die, face in zip(dice, faces, strict=True))
    return [*thrown, *map(str, modifiers)]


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
        return [-(-total // harm.times) - harm.total for total in totals]

    def _followed(self) -> bool:
        play = self.play
        return bool(play.agenda or play.pending or sequels(play).after(play, self.harm.impact(1)))


def damage_modifiers(
    play: Play, by: Character | None, plus: int, mod: int, occasion: Occasion
) -> list[Modifier]:
    modifiers = [Modifier(plus, "weapon"), *given(mod)] if plus else given(mod)
    if by:
        if by.card in JOKERS:
            modifiers.append(JOKER)
        modifiers += applying(play, by, "damage", occasion)
    return modifiers


def roll_damage(play: Play, by: str | None, blow: Blow, mod: int, total: int | None = None) -> None:
    """Roll damage, or take a `total` that was worked out at the table."""
    attacker = play.characters[by] if by else None
    target = play.characters[blow.target]
    occasion = _occasion(play, attacker, blow)
    imposing = target.has_clauses or target.prone
    theirs = tuple(imposed(play, target, attacker, "damage", occasion)) if imposing else ()
    clauses = attacker is not None and (attacker.has_clauses or bool(occasion.using))
    doubling = applying(play, attacker, "double_damage", occasion) if attacker and clauses else []
    ap = blow.ap + (total_of(play, attacker, "ap", occasion) if attacker and clauses else 0)
    dice: tuple[Die, ...] = ()
    if total is None:
        dice, plus = _dice(play, attacker, blow, occasion)
        own = damage_modifiers(play, attacker, plus, mod, occasion)
        modifiers = (*(modifier for modifier in own if modifier not in theirs), *blow.modifiers)
    else:
        modifiers = tuple(given(mod))
    if by and clauses:
        use_up(play, by, (*modifiers, *doubling))
    doubled_by = doubling[0].reason if doubling and total is None else ""
    flat = total or 0
    for modifier in modifiers + theirs:
        flat += modifier.amount
    mook = play.rules.mook_cap and bool(attacker and not attacker.wild) and not blow.nocap
    times = 2 if doubled_by else 1
    cause = _cause(occasion)
    harm = Harm(blow.target, flat, ap, by, mook=mook and target.hero, times=times, cause=cause)
    if "tiring" in occasion.facts:
        harm = replace(harm, tires=True)
    if target.has_clauses:
        harm = _warded(play, target, harm, facing(occasion, by))
    play.throw(ThrowDamage(harm, dice, modifiers, theirs, doubled_by, occasion))


def _cause(occasion: Occasion) -> Cause:
    if "attack" in occasion.facts:
        return "melee" if "melee" in occasion.facts else "ranged"
    return "ram" if occasion.type == "ram" else "other"


def _occasion(play: Play, attacker: Character | None, blow: Blow) -> Occasion:
    facts = blow.occasion.facts
    if attacker and attacker.has_clauses:
        facts += ("strength",) if STRENGTH in read_damage(blow.damage).sides else ()
        facts += ("heavy",) if has(play, attacker, "heavy_attacks") else ()
    return replace(blow.occasion, kind="damage", other=blow.target, facts=facts)


def _dice(
    play: Play, attacker: Character | None, blow: Blow, occasion: Occasion
) -> tuple[tuple[Die, ...], int]:
    """The weapon's dice, then the raise die, then those that Edges add; and the flat amount."""
    strength = (step_of(play, attacker, "Strength") or 0) if attacker else 0
    raise_sides = RAISE_SIDES if blow.raised else 0
    further: list[Die] = []
    if attacker and (attacker.has_clauses or occasion.using):
        raise_sides += 2 * total_of(play, attacker, "raise_steps", occasion) if blow.raised else 0
        for source in applying(play, attacker, "damage_dice", occasion):
            further += [Die(6, explodes=True, label=source.reason)] * source.amount
    dice, plus = damage_dice(blow.damage, strength, capped=blow.too_heavy, raise_sides=raise_sides)
    return (*dice, *further), plus


def _warded(play: Play, target: Character, harm: Harm, occasion: Occasion) -> Harm:
    """With what keeps the target from harm, unless it is of a type that they are weak to."""
    immune = applying(play, target, "immune", occasion)
    unwounded = applying(play, target, "no_wounds", occasion)
    if not (immune or unwounded) or has(play, target, "weakness", occasion):
        return harm
    if immune:
        return replace(harm, immune=immune[0].reason)
    return replace(harm, unwounded=unwounded[0].reason)


class ThrowDamage(Step[Play], frozen=True):
    harm: Harm
    dice: tuple[Die, ...]
    modifiers: tuple[Modifier, ...]
    theirs: tuple[Modifier, ...] = ()
    doubled_by: str = ""
    occasion: Occasion = AT_REST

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
        )
        play.show(roll)
        if by and dice and can_pay(play, play.characters[by]):
            RerollDamage(by, roll).resolve(play)
        else:
            Land(harm).resolve(play)


class RerollDamage(Question[Play], frozen=True):
    kind = "damage"
    rolling = ("reroll",)

    roll: DamageRoll

    def about(self) -> Hashable:
        return self.roll.harm.target

    def options(self, play: Play) -> tuple[str, ...]:
        harm = self.roll.harm
        if not can_pay(play, play.characters[self.actor]):
            return ("keep",)
        if wounds := harm.wounds(play):
            target = play.characters[harm.target]
            if play.rules.wound_cap and wounds == WOUND_CAP:
                return ("keep",)
            fells = target.wounds + (1 if harm.mook else wounds) > max_wounds_of(play, target)
            if fells and not can_pay(play, target):
                return ("keep",)
        return "keep", "reroll"

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        roll = self.roll
        if option == "keep":
            Land(roll.harm).resolve(play)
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
        RerollDamage(self.actor, roll).resolve(play)

    def takes(self, option: str) -> tuple[str, ...]:
        return ("mod", "say") if option == "reroll" else ()

    def yields(self, play: Play) -> bool:
        return self.roll.harm.wounds(play) is None

    def prompt(self, play: Play) -> str:
        return "Let it stand?" if self.preamble(play) else "Let the damage stand?"

    def preamble(self, play: Play) -> str:
        seen = play.audience(self.roll.harm.target) <= play.clearance
        return self.roll.outcome(play)[0] if seen else ""

    def label(self, play: Play, option: str) -> str:
        return "Reroll for a Benny" if option == "reroll" else f"Keep {self.roll.apparent_total()}"

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return HarmOdds.on(play, self.roll.harm.target, self.actor)


class DealDamage(Verb[Play], frozen=True):
    """Damage with no attack roll, such as 9 or 2d6+1."""

    verb = "damage"
    title = "Take damage"
    words = ("target", "amount")
    rolls = True

    target: Who
    amount: Annotated[str, DamageText(lambda play, character: ("2d6", "3d6", "9"))]
    source: Annotated[Who | None, About("Who deals it.", "Dealt by")] = field(
        default=None, name="by"
    )
    ap: Annotated[int, Number(0, 999), About("Armor that it pierces.", "AP")] = 0
    mod: Mod = 0
    nocap: NoCap = False

    def subjects(self) -> tuple[str, ...]:
        """A secret roll is about whoever deals the damage, so their reroll is secret too."""
        return (self.source or self.target,)

    def resolve(self, play: Play) -> None:
        damage = read_damage(self.amount)
        if STRENGTH in damage.sides and not self.source:
            raise Refusal("bad_value", "Str needs someone's Strength. Add by=NAME, or type a die.")
        if self.nocap:
            require(play, "mook_cap", "the Mook Cap")
        blow = Blow(self.target, self.amount, self.ap, nocap=self.nocap)
        roll_damage(
            play,
            by=self.source,
            blow=blow,
            mod=self.mod,
            total=None if damage.sides else damage.plus,
        )

    def forecast(self, play: Play) -> Forecast:
        return HarmOdds.on(play, self.target, *([self.source] if self.source else []))
