"""A weapon as one attack uses it: swung or thrown, with how many dice and how many shots."""

from msgspec.structs import replace

from tablehand.core.model.facts import Modifier
from tablehand.core.names import counted
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat.attacking.options import AMMO_USED, AttackOptions
from tablehand.games.savage.combat.attacking.wielding import is_melee, is_throwable, wielded
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.derived.effects import Occasion, applying, has, total, use_up
from tablehand.games.savage.model.derived.traits import called, skill_named
from tablehand.games.savage.model.dice import read_damage
from tablehand.games.savage.model.weapon import Weapon
from tablehand.games.savage.rolls.acting import use_limited

_IMPROVISED = {
    "light": Weapon("Str+d4", "", range=(3, 6, 12)),
    "medium": Weapon("Str+d6", "", range=(2, 4, 8), min_str=1),
    "heavy": Weapon("Str+d8", "", range=(1, 2, 4), min_str=2),
}
_SLUGS = "2d10"
_SUPPRESSING_AMMO = 3


def as_used(play: Play, attacker: Character, how: AttackOptions) -> tuple[str, Weapon]:
    if how.improvised and how.improvised in _IMPROVISED:
        name = f"{how.improvised} improvised weapon"
        weapon = replace(_IMPROVISED[how.improvised], skill=called(play, "Fighting"))
    else:
        name, weapon = wielded(play, attacker, how.weapon)
    if how.slugs:
        if not weapon.shotgun:
            raise Refusal("bad_value", f"{name} is not a shotgun. Leave out slugs=.")
        return name, replace(weapon, damage=_SLUGS, shotgun=False)
    if weapon.range and is_throwable(play, weapon):
        return name, replace(weapon, skill=_swung_or_thrown(play, weapon, how))
    return name, weapon


def _swung_or_thrown(play: Play, weapon: Weapon, how: AttackOptions) -> str:
    """Its skill. A line that asks for both, or for neither, leaves it as it is."""
    fighting = called(play, "Fighting")
    athletics = called(play, "Athletics")
    named = how.skill and skill_named(play, how.skill)
    swung = how.engage or how.wild or how.frenzy or how.sweep or named == fighting
    thrown = how.distance is not None or bool(how.band) or named == athletics
    return weapon.skill if swung == thrown else fighting if swung else athletics


def spread(play: Play, weapon: Weapon, distance: int) -> str:
    """A shotgun's damage, which is a die less in each band after the first."""
    if distance > weapon.range[-1]:
        play.forbid(f"Shot carries no further than {weapon.range[-1]}.")
    damage = read_damage(weapon.damage)
    lost = sum(distance > reach for reach in weapon.range)
    return str(replace(damage, sides=damage.sides[: max(1, len(damage.sides) - lost)]))


def rate_of_fire(weapon: Weapon, how: AttackOptions) -> int:
    """Suppressive Fire is at the weapon's full rate, unless another is given."""
    return weapon.rof if how.suppress and how.rof == 1 else how.rof


def several_dice(
    play: Play,
    attacker: Character,
    weapon: Weapon,
    how: AttackOptions,
    occasion: Occasion,
    modifiers: list[Modifier],
) -> int:
    """How many trait dice are thrown. What that costs is added to `modifiers`."""
    melee = is_melee(play, weapon)
    frenzy_dice = total(play, attacker, "frenzy_dice", occasion)
    tentacles = total(play, attacker, "tentacles", occasion) - attacker.severed
    for edge, used, held in (
        ("Frenzy", how.frenzy, frenzy_dice),
        ("Sweep", how.sweep, has(play, attacker, "sweep", occasion)),
        ("Tentacles", how.tentacles, tentacles > 0),
    ):
        if used and not held:
            play.forbid(f"{attacker.name} does not have {edge}.")
        if used and not melee:
            play.forbid(f"{edge} is for a melee weapon.")
        if used:
            use_limited(play, attacker.name)
    if how.rof > weapon.rof:
        faster = applying(play, attacker, "rof", occasion)
        if how.rof > (most := weapon.rof + sum(source.amount for source in faster)):
            play.forbid(f"That weapon's rate of fire is {most}.")
        use_up(play, attacker.name, faster)
    firing = how.rof > 1 or how.suppress
    if how.frenzy + how.sweep + how.tentacles + firing + how.area > 1:
        raise Refusal("bad_value", "Use only one of frenzy=, sweep=, rof= and area= at a time.")
    if how.suppress and melee:
        play.forbid("Suppressive Fire is for a ranged weapon.")
    if how.sweep and weapon.hands < 2:
        modifiers.append(Modifier(-2, "Sweep"))
    if firing and not has(play, attacker, "no_recoil", occasion):
        modifiers.append(Modifier(-2, "recoil"))
    if how.frenzy:
        return max(frenzy_dice, 2)
    return max(tentacles, 1) if how.tentacles else 1 if how.suppress else how.rof


def fire(play: Play, attacker: Character, how: AttackOptions, occasion: Occasion) -> None:
    """Take the shots from the weapon, if it counts them."""
    name = occasion.weapon
    weapon = attacker.weapons.get(name)
    if weapon is None or weapon.ammo is None:
        return
    used = AMMO_USED[rate_of_fire(weapon, how) - 1] * (_SUPPRESSING_AMMO if how.suppress else 1)
    used += total(play, attacker, "extra_shots", occasion)
    if used > weapon.ammo:
        left = counted(weapon.ammo, "shot")
        raise Refusal("cannot_afford", f"{name} has {left} left and needs {used}. Reload.")
    spent = replace(weapon, ammo=weapon.ammo - used)
    play.change(attacker.name, weapons=attacker.weapons | {name: spent})


def thrown_further(play: Play, attacker: Character, weapon: Weapon, occasion: Occasion) -> Weapon:
    gain = total(play, attacker, "thrown_range", occasion)
    return replace(weapon, range=tuple(far + gain * 2**n for n, far in enumerate(weapon.range)))
