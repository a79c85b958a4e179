"""From a blow to the dice and modifiers of its damage."""

from typing import Annotated

from msgspec.structs import replace

from tablehand.core.chance.cards import JOKERS
from tablehand.core.chance.dice import Die
from tablehand.core.language.fields import About
from tablehand.core.language.values import Who
from tablehand.core.model.facts import Modifier
from tablehand.core.model.records import Record
from tablehand.core.names import fold
from tablehand.core.rules.effects import from_worn
from tablehand.games.savage.combat.harming.damage_rolls import ThrowDamage
from tablehand.games.savage.combat.harming.harm import Harm, Manner
from tablehand.games.savage.combat.sequels import Cause
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.derived.effects import (
    AT_REST,
    Occasion,
    applying,
    facing,
    has,
    imposed,
    use_up,
)
from tablehand.games.savage.model.derived.effects import total as total_of
from tablehand.games.savage.model.derived.indexes import unaffected
from tablehand.games.savage.model.derived.traits import (
    step_of,
)
from tablehand.games.savage.model.dice import (
    RAISE_SIDES,
    STRENGTH,
    attributes_in,
    damage_dice,
    read_damage,
    sides_of,
)
from tablehand.games.savage.rolls.modifiers import JOKER, given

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
    raise_sides: int = RAISE_SIDES
    by: Who | None = None
    """The member of a group who struck it."""
    manner: Manner | None = None

    def deal(self, play: Play, by: str, choice: Choice) -> None:
        roll_damage(play, by, self, choice.mod, choice.total)


def damage_modifiers(
    play: Play, by: Character | None, plus: tuple[Modifier, ...], mod: int, occasion: Occasion
) -> list[Modifier]:
    modifiers = [*plus, *given(mod)]
    if by:
        if by.card in JOKERS:
            modifiers.append(JOKER)
        modifiers += applying(play, by, "damage", occasion)
    return modifiers


def roll_damage(play: Play, by: str | None, blow: Blow, mod: int, total: int | None = None) -> None:
    """Roll damage, or take a `total` that was worked out at the table."""
    play.throw(damage_throw(play, by, blow, mod, total))


def damage_throw(
    play: Play, by: str | None, blow: Blow, mod: int, total: int | None
) -> ThrowDamage:
    attacker = play.characters[by] if by else None
    target = play.characters[blow.target]
    gifted = attacker and (blow.occasion.using or attacker.has_clauses)
    warded = not unaffected(play, target)
    occasion = replace(blow.occasion, kind="damage", other=blow.target)
    dice: tuple[Die, ...] = ()
    doubling: list[Modifier] = []
    ap = blow.ap
    if attacker and gifted:
        occasion = _with_their_facts(play, attacker, blow, occasion)
        doubling = applying(play, attacker, "double_damage", occasion)
        ap += total_of(play, attacker, "ap", occasion)
    theirs = _against_it(play, target, attacker, occasion) if warded else ()
    if total is None:
        if attacker and gifted:
            dice, plus = _with_their_dice(play, attacker, blow, occasion)
        else:
            raise_sides = blow.raise_sides if blow.raised else 0
            dice, plus = weapon_dice(play, attacker, blow, raise_sides=raise_sides)
        own = damage_modifiers(play, attacker, plus, mod, occasion)
        if theirs:
            own = [modifier for modifier in own if modifier not in theirs]
        modifiers = (*own, *blow.modifiers)
    else:
        modifiers = tuple(given(mod))
    if by and gifted:
        use_up(play, by, (*modifiers, *doubling, *(Modifier(0, die.label) for die in dice)))
    doubled_by = doubling[0].reason if doubling and total is None else ""
    flat = total or 0
    for modifier in modifiers + theirs:
        flat += modifier.amount
    mook = play.rules.mook_cap and bool(attacker and not attacker.wild) and not blow.nocap
    harm = Harm(
        blow.target,
        flat,
        ap,
        by,
        mook=mook and target.hero,
        times=2 if doubled_by else 1,
        unwounded=blow.manner.unwounded if blow.manner else "",
        cause=_cause(occasion),
        tires="tiring" in occasion.facts,
        manner=blow.manner,
    )
    if warded:
        harm = _warded(play, target, harm, facing(occasion, by))
    return ThrowDamage(harm, dice, modifiers, theirs, doubled_by, occasion)


def _against_it(
    play: Play, target: Character, attacker: Character | None, occasion: Occasion
) -> tuple[Modifier, ...]:
    """The modifiers that the target brings."""
    return *imposed(play, target, attacker, "damage", occasion), *_ballistic(target, occasion)


def _ballistic(target: Character, occasion: Occasion) -> tuple[Modifier, ...]:
    """Only the best layer counts."""
    layers = from_worn(target, "ballistic") if fold(occasion.type) == "bullet" else []
    best = sorted(layers, key=lambda layer: layer.amount)[-1:]
    return tuple(Modifier(-layer.amount, layer.reason) for layer in best)


def _cause(occasion: Occasion) -> Cause:
    if "attack" in occasion.facts:
        return "melee" if "melee" in occasion.facts else "ranged"
    return "ram" if occasion.type == "ram" else "other"


def _with_their_facts(play: Play, attacker: Character, blow: Blow, occasion: Occasion) -> Occasion:
    facts = occasion.facts
    facts += ("strength",) if STRENGTH in read_damage(blow.damage).sides else ()
    facts += ("heavy",) if has(play, attacker, "heavy_attacks") else ()
    return replace(occasion, facts=facts)


def _with_their_dice(
    play: Play, attacker: Character, blow: Blow, occasion: Occasion
) -> tuple[tuple[Die, ...], tuple[Modifier, ...]]:
    """The weapon's dice, then the raise die, then those that Edges add; and the flat amounts."""
    raise_sides = blow.raise_sides if blow.raised else 0
    if blow.raised:
        stepped = RAISE_SIDES + 2 * total_of(play, attacker, "raise_steps", occasion)
        raise_sides = max(raise_sides, stepped) if stepped > RAISE_SIDES else raise_sides
    further: list[Die] = []
    for source in applying(play, attacker, "damage_dice", occasion):
        further += [Die(6, explodes=True, label=source.reason)] * source.amount
    for source in applying(play, attacker, "weapon_dice", occasion):
        own = weapon_dice(play, attacker, blow)[0][-1:]
        further += [replace(die, label=source.reason) for die in own] * source.amount
    dice, plus = weapon_dice(play, attacker, blow, raise_sides=raise_sides)
    return (*dice, *further), plus


def weapon_dice(
    play: Play,
    wielder: Character | None,
    blow: Blow,
    *,
    raise_sides: int = 0,
    explodes: bool = True,
) -> tuple[tuple[Die, ...], tuple[Modifier, ...]]:
    """One that is too heavy for them has no die above their Strength's."""
    steps: tuple[int, ...] = ()
    for attribute in attributes_in(blow.damage):
        steps += ((wielder and step_of(play, wielder, attribute)) or 0,)
    cap = sides_of(step_of(play, wielder, "Strength") or 0) if wielder and blow.too_heavy else 0
    return damage_dice(blow.damage, steps, cap=cap, raise_sides=raise_sides, explodes=explodes)


def _warded(play: Play, target: Character, harm: Harm, occasion: Occasion) -> Harm:
    """With what keeps the target from harm, unless it is of a type that they are weak to."""
    if halving := applying(play, target, "half_damage", occasion):
        harm = replace(harm, halved=halving[0].reason)
    immune = applying(play, target, "immune", occasion)
    unwounded = applying(play, target, "no_wounds", occasion)
    if has(play, target, "weakness", occasion):
        return replace(harm, sears=True)
    if not (immune or unwounded):
        return harm
    if immune:
        return replace(harm, immune=immune[0].reason)
    return replace(harm, unwounded=unwounded[0].reason)
