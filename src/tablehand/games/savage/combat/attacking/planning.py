"""From an attack's options to its modifiers, its marks and its blows."""

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.model.facts import Modifier
from tablehand.core.names import counted
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat import pursuit
from tablehand.games.savage.combat.attacking import circumstances, usage
from tablehand.games.savage.combat.attacking.options import AttackOptions
from tablehand.games.savage.combat.attacking.placed import placed_blow
from tablehand.games.savage.combat.attacking.wielding import is_melee, take_in_hand
from tablehand.games.savage.combat.harming.damage import Blow
from tablehand.games.savage.combat.situations import Situation, distance_in, range_penalty
from tablehand.games.savage.model.character import OVER, UNARMED, Character, Play
from tablehand.games.savage.model.defined.vocabulary import RollFact
from tablehand.games.savage.model.derived.arms import is_breath, is_natural
from tablehand.games.savage.model.derived.effects import Occasion, applying, has
from tablehand.games.savage.model.derived.traits import called, strength_lacking, trait_named
from tablehand.games.savage.model.dice import starts_with_attribute
from tablehand.games.savage.model.weapon import Weapon
from tablehand.games.savage.rolls.acting import effort, require, use_limited
from tablehand.games.savage.rolls.modifiers import given
from tablehand.games.savage.rolls.results import Attempt, Mark, Purpose
from tablehand.games.savage.rolls.rolling import ThrowTraits, attempt_of

_CALLED_TO_DISARM = {"arm": "limb", "hand": "hand"}


class Plan(Struct, frozen=True):
    """One character's attack, ready to be rolled."""

    attacker: Character
    modifiers: list[Modifier]
    count: int
    marks: tuple[Mark, ...]
    blows: tuple[Blow, ...]
    occasion: Occasion

    def attempt(self, play: Play, purpose: Purpose) -> Attempt:
        return attempt_of(
            play,
            self.attacker,
            self.occasion.trait,
            purpose,
            self.modifiers,
            marks=self.marks,
            count=self.count,
            occasion=self.occasion,
        )

    def roll(self, play: Play, purpose: Purpose) -> None:
        play.throw(ThrowTraits(self.attempt(play, purpose)))


def plan_attack(
    play: Play,
    attacker: Character,
    how: AttackOptions,
    name: str,
    weapon: Weapon,
    *,
    free: bool = False,
) -> Plan:
    """This spends what the attack costs. A `free` one is no action, and uses no Support."""
    melee = is_melee(play, weapon)
    clauses = attacker.has_clauses
    if melee and clauses and not free:
        for source in applying(play, attacker, "always_wild")[:1]:
            play.tell(f"{attacker.name} cannot hold back.", attacker.name, rule=source.reason)
            how = replace(how, wild=True)
    occasion = occasion_of(play, attacker, how, name, weapon, melee=melee)
    if free:
        modifiers = given(how.mod)
    else:
        modifiers = effort(play, attacker, occasion.trait, how.mod, how.actions, occasion)
    if weapon.limited and not free:
        use_limited(play, attacker.name)
    count = 1
    if how.frenzy or how.sweep or how.rof > 1 or how.suppress or how.tentacles:
        count = usage.several_dice(play, attacker, weapon, how, occasion, modifiers)
    targets = _targets(play, attacker, how, count)
    ranged = how.distance is not None or how.band or play.table.chase
    modifiers += circumstances.to_hit(play, attacker, weapon, how, occasion)
    too_heavy = False
    if weapon.min_str and (lacking := strength_lacking(play, attacker, weapon)):
        too_heavy = melee or ("thrown" in occasion.facts and starts_with_attribute(weapon.damage))
        modifiers += [] if too_heavy else [Modifier(-lacking, "too heavy")]
    added: tuple[Modifier, ...] = ()
    if how.wild or how.desperate:
        on_roll, on_damage = circumstances.all_out(play, attacker.name, how, melee=melee)
        modifiers.append(on_roll)
        added = (on_damage,)
    if clauses and "thrown" in occasion.facts:
        weapon = usage.thrown_further(play, attacker, weapon, occasion)
    situation = _situation(how, occasion, targets, melee=melee)
    placed = how.nonlethal or how.disarm or how.sever or how.drop or attacker.burst
    marks = []
    blows = []
    for aimed_at in targets:
        target = play.characters[aimed_at]
        own = situation
        damage = weapon.damage
        distance = _distance(play, attacker, how, weapon, aimed_at, melee=melee) if ranged else None
        if distance is not None:
            if weapon.shotgun and weapon.range:
                damage = usage.spread(play, weapon, distance)
            own = replace(own, range=range_penalty(play, attacker, weapon, distance))
        if attacker.burst and attacker.burst.under == aimed_at:
            raised = attacker.burst.raised
            own = circumstances.from_below(play, attacker, target, own, raised=raised)
        marks.append(own.mark(play, attacker, target))
        blow = Blow(
            target=aimed_at,
            damage=damage,
            ap=weapon.ap + how.ap + (own.pierces(play, target) if how.called else 0),
            modifiers=added + own.damage(play, target),
            too_heavy=too_heavy,
            nocap=how.nocap,
            was_down=target.incapacitated,
            occasion=own.occasion,
            raise_sides=weapon.raise_sides,
        )
        blows.append(placed_blow(play, attacker, how, blow) if placed else blow)
    _use_up(play, attacker, how, weapon, situation.occasion, melee=melee)
    return Plan(attacker, modifiers, count, tuple(marks), tuple(blows), situation.occasion)


def occasion_of(
    play: Play, attacker: Character, how: AttackOptions, name: str, weapon: Weapon, *, melee: bool
) -> Occasion:
    facts: list[RollFact] = ["attack", "melee" if melee else "ranged"]
    if not (how.frenzy or how.rof > 1 or how.tentacles or how.suppress):
        facts.append("one_die")
    if how.wild:
        facts.append("wild_attack")
    if name != UNARMED or has(play, attacker, "never_unarmed"):
        facts.append("armed")
    if name == UNARMED or (attacker.has_clauses and is_natural(play, attacker, name)):
        facts.append("unarmed")
    elif not melee and weapon.skill == called(play, "Athletics"):
        facts += [] if is_breath(play, attacker, name) else ["thrown"]
    if weapon.hands > 1:
        facts.append("two_handed")
    if weapon.heavy:
        facts.append("heavy")
    if weapon.shotgun:
        facts.append("shotgun")
    skill = weapon.skill
    if how.skill:
        skill = trait_named(play, attacker, how.skill)
    elif melee and play.table.seats:
        skill = pursuit.mounted_skill(play, attacker, skill)
    occasion = Occasion("attack", skill, weapon=name, type=weapon.type, facts=tuple(facts))
    if how.using or how.ignore or how.wild_die:
        own = how.toggles(play, attacker.name)
        return replace(occasion, using=own.using, ignore=own.ignore, wild_sides=own.wild_sides)
    return occasion


def _situation(
    how: AttackOptions, occasion: Occasion, targets: tuple[str, ...], *, melee: bool
) -> Situation:
    called: str | None = how.called
    if how.disarm or how.sever:
        if called or (how.disarm and how.sever):
            raise Refusal("bad_value", "Use only one of called=, disarm= and sever= at a time.")
        called = _CALLED_TO_DISARM.get(how.disarm) if how.disarm else "limb"
    point_blank = melee
    if not melee:
        hurled = "thrown" in occasion.facts and (how.distance is not None or how.band)
        point_blank = len(set(targets)) == 1 and not (hurled or how.suppress)
    situation = Situation(
        melee,
        area=how.area,
        drop=how.drop,
        cover=how.cover,
        light=how.light,
        called=called,
        gangup=how.gangup,
        tn=how.tn,
        point_blank=point_blank,
        occasion=occasion,
    )
    return situation.of(occasion) if how.area or how.drop or how.light else situation


def _distance(
    play: Play, attacker: Character, how: AttackOptions, weapon: Weapon, target: str, *, melee: bool
) -> int | None:
    """As given, or else as the track of a chase has it."""
    distance = how.distance
    if distance is None and how.band and weapon.range:
        distance = distance_in(weapon, how.band)
    if play.table.chase:
        pursuit.begin_attack(play, attacker.name)
        across = pursuit.distance_on_track(play, attacker.name, target, melee=melee)
        if distance is None and weapon.range:
            return across or 0
    return distance


def _targets(play: Play, attacker: Character, how: AttackOptions, count: int) -> tuple[str, ...]:
    """One for each die, or those listed for a Sweep or an area."""
    targets = how.targets
    if attacker.name in targets and not how.area:
        raise Refusal("bad_value", f"{attacker.name} cannot attack themselves. Name another.")
    if not (how.sweep or how.area or how.suppress):
        return targets if len(targets) == count else one_for_each(targets, count)
    if how.sweep and not has(play, attacker, "spares_allies"):
        targets += tuple(
            name
            for name, other in play.characters.items()
            if name in attacker.threatens
            and other.side == attacker.side
            and not other.incapacitated
        )
    return tuple(dict.fromkeys(targets))


def one_for_each(targets: tuple[str, ...], dice: int) -> tuple[str, ...]:
    """Die n goes to target n, and the last name repeats."""
    if len(targets) > dice:
        raise Refusal(
            "bad_value",
            f"This attack has {counted(dice, 'target')} at most, so it cannot reach "
            f"{targets[dice]}. Name fewer, or use Frenzy, Sweep, rof= or area=.",
        )
    return targets + targets[-1:] * (dice - len(targets))


def _use_up(
    play: Play,
    attacker: Character,
    how: AttackOptions,
    weapon: Weapon,
    occasion: Occasion,
    *,
    melee: bool,
) -> None:
    if how.nocap:
        require(play, "mook_cap", "the Mook Cap")
    if weapon.ammo is not None:
        usage.fire(play, attacker, how, occasion)
    one_handed = bool(occasion.using) and has(play, attacker, "one_handed", occasion)
    take_in_hand(play, attacker, occasion.weapon, offhand=how.offhand, one_handed=one_handed)
    if attacker.aim and not melee:
        play.change(attacker.name, aim=OVER)
    if attacker.burst:
        play.change(attacker.name, burst=None)
