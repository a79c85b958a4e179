"""What an attack's options add to its roll and to its damage."""

from msgspec.structs import replace

from tablehand.core.model.facts import Modifier
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat.attacking.options import SPEEDS, AttackOptions
from tablehand.games.savage.combat.pursuit import UNSTABLE
from tablehand.games.savage.combat.situations import VULNERABLE, Situation
from tablehand.games.savage.model.character import NEXT_TURN, Character, Play
from tablehand.games.savage.model.derived.effects import Occasion, applying, eased
from tablehand.games.savage.model.derived.riding import mount_of
from tablehand.games.savage.model.weapon import Weapon

_WILD_ATTACK = Modifier(2, "Wild Attack")
_OFF_HAND = Modifier(-2, "off hand")
_IMPROVISED = Modifier(-2, "improvised weapon")
_SHOTGUN = Modifier(2, "shotgun")
_AT_AN_ITEM = Modifier(-2, "called shot to what they hold")


def to_hit(
    play: Play, attacker: Character, weapon: Weapon, how: AttackOptions, occasion: Occasion
) -> list[Modifier]:
    modifiers = []
    if weapon.bonus:
        modifiers.append(Modifier(weapon.bonus, occasion.weapon))
    if weapon.shotgun:
        modifiers.append(_SHOTGUN)
    if how.offhand:
        modifiers.append(eased(play, attacker, "ignore_offhand", occasion, _OFF_HAND))
    if how.improvised:
        modifiers.append(eased(play, attacker, "ignore_improvised", occasion, _IMPROVISED))
    if how.unstable and "melee" in occasion.facts:
        play.forbid("An Unstable Platform hinders only a ranged attack.")
    # A rider has the penalty already.
    if how.unstable and not mount_of(play, attacker.name):
        modifiers.append(eased(play, attacker, "ignore_platform", occasion, UNSTABLE))
    if how.speed:
        modifiers.append(Modifier(SPEEDS[how.speed][0], "speed"))
    if how.disarm == "item":
        modifiers.append(_AT_AN_ITEM)
    return modifiers


def all_out(play: Play, name: str, how: AttackOptions, *, melee: bool) -> tuple[Modifier, Modifier]:
    """A Wild or a Desperate Attack: what it adds to the roll, and to the damage."""
    if how.wild and how.desperate:
        raise Refusal("bad_value", "An attack cannot be both Wild and Desperate. Choose one.")
    if not melee:
        play.forbid(f"A {'Wild' if how.wild else 'Desperate'} Attack is made in melee.")
    if how.desperate:
        amount = int(how.desperate)
        return Modifier(amount, "Desperate Attack"), Modifier(-amount, "Desperate Attack")
    play.change(name, exposure=NEXT_TURN)
    play.tell(f"{name} attacks wildly, and is Vulnerable.", name)
    return _WILD_ATTACK, _WILD_ATTACK


def from_below(
    play: Play, attacker: Character, target: Character, situation: Situation, *, raised: bool
) -> Situation:
    """A burrower attacks the foe whom they have taken unawares."""
    if sources := applying(play, attacker, "burrow_bonus"):
        added = tuple(Modifier(one.amount * (2 if raised else 1), one.reason) for one in sources)
        return replace(situation, on_roll=added, on_damage=added)
    if raised:
        return replace(situation, drop=True).of(situation.occasion)
    return (
        situation
        if target.vulnerable or situation.drop
        else replace(situation, on_roll=(VULNERABLE,))
    )
