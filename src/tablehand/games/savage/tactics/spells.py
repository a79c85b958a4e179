"""When a simulated caster heals, protects or hinders, in place of attacking."""

from collections.abc import Sequence

from msgspec import Struct

from tablehand.games.savage.combat.lasting import powers_on
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.defined.powers import Power
from tablehand.games.savage.model.derived.traits import called
from tablehand.games.savage.powers.casting import Cast
from tablehand.games.savage.powers.knowing import Known, sheet_powers, skill_for
from tablehand.games.savage.powers.results import has_fresh_wounds
from tablehand.games.savage.tactics.attacks import HEADS

WOUNDS_WORTH_HEALING = 2
_BEARS_ON_BLOWS = ("armor", "toughness", "parry", "damage", "immune")


class Spellbook(Struct, frozen=True):
    """The powers that a simulated caster has a use for, besides those that deal damage."""

    healing: Known | None
    aid: tuple[Known, ...]
    hindering: Known | None

    @property
    def reserve(self) -> int:
        """The Power Points kept back for one healing."""
        return self.healing.power.cost if self.healing else 0

    def names(self) -> list[str]:
        return [known.name for known in (self.healing, *self.aid, self.hindering) if known]


def spellbook_of(play: Play, caster: Character) -> Spellbook | None:
    known = [one for one in sheet_powers(play, caster) if skill_for(play, caster, one.power)]
    hindering = [one for one in known if _hindrance(one.power)]
    book = Spellbook(
        healing=next((one for one in known if one.power.heals), None),
        aid=tuple(one for one in known if _helps_in_a_fight(one.power)),
        hindering=max(hindering, key=lambda one: _hindrance(one.power), default=None),
    )
    return book if book.names() else None


def _helps_in_a_fight(power: Power) -> bool:
    if power.hostile or power.resists or not power.lasts:
        return False
    if power.shifts or power.field:
        return True
    return any(
        clause.to == "attackers" or any(getattr(clause, key) for key in _BEARS_ON_BLOWS)
        for clause in power.effects
        if not (clause.to == "others" or clause.toggle)
    )


def _hindrance(power: Power) -> int:
    """How far it takes a foe out of the fight; 0 if not at all, or only by the GM's say."""
    if power.purpose != "hinder":
        return 0
    if "stunned" in power.inflicts:
        return 4
    if power.holds or any("attack" in clause.when for clause in power.effects):
        return 3
    if power.shifts or power.frightens:
        return 2
    return int(bool(power.picks))


def healing(
    play: Play, caster: Character, book: Spellbook, friends: Sequence[Character]
) -> Cast | None:
    if not (book.healing and affords(play, caster, book.healing.power.cost)):
        return None
    hurt = [
        one
        for one in friends
        if one.wounds >= WOUNDS_WORTH_HEALING and not one.dead and has_fresh_wounds(play, one)
    ]
    worst = max(hurt, key=lambda one: one.wounds, default=None)
    return Cast(caster.name, book.healing.name, (worst.name,)) if worst else None


def aiding(
    play: Play, caster: Character, book: Spellbook, known: Known, friends: Sequence[Character]
) -> Cast | None:
    """On as many friends as they can pay for, those who fight hand to hand first."""
    power = known.power
    fighting = called(play, "Fighting")
    bare = [one for one in friends if not (one.incapacitated or _bears(play, one, known))]
    if power.range == "self":
        bare = [one for one in bare if one is caster]
    bare.sort(key=lambda one: (not one.wild, -one.traits.get(fighting, -1)))
    for count in range(len(bare) if power.more else min(1, len(bare)), 0, -1):
        if affords(play, caster, power.cost + power.more * (count - 1) + book.reserve):
            targets = tuple(one.name for one in bare[:count])
            return Cast(caster.name, known.name, targets, trait=fighting if power.shifts else None)
    return None


def hindering(
    play: Play, caster: Character, book: Spellbook, foes: Sequence[Character]
) -> Cast | None:
    """At the first of `foes` who are still free of it."""
    known = book.hindering
    if not (known and affords(play, caster, known.power.cost + book.reserve)):
        return None
    power = known.power
    free = [one.name for one in foes if not (_is_hindered(one) or known.name in one.effects)]
    trait = called(play, "Fighting") if power.shifts else None
    targets = tuple(free[: HEADS[power.area]])
    return Cast(caster.name, known.name, targets, trait=trait) if targets else None


def affords(play: Play, caster: Character, cost: int) -> bool:
    return cost <= caster.pp or play.rules.no_power_points


def _bears(play: Play, character: Character, known: Known) -> bool:
    return any(active.power == known.name for _, active in powers_on(play, character.name))


def _is_hindered(character: Character) -> bool:
    return bool(character.stunned or character.held or character.distraction or character.lowered)
