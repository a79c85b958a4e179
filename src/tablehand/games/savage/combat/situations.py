"""What makes a target easier or harder to hit: Gang Up, cover, light, range, Scale and Aim."""

from typing import Annotated, Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.values import Number
from tablehand.core.model.facts import Modifier
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat.pursuit import evasion, platform
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.defined.vocabulary import RollFact
from tablehand.games.savage.model.derived.effects import (
    AT_REST,
    Occasion,
    applying,
    between,
    eased,
    facing,
    has,
    total,
    use_up,
)
from tablehand.games.savage.model.derived.indexes import unaffected
from tablehand.games.savage.model.derived.traits import armor_of, parry_of, scale_of, size_of
from tablehand.games.savage.model.dice import TARGET_NUMBER
from tablehand.games.savage.model.weapon import Weapon
from tablehand.games.savage.rolls.modifiers import penalty_in
from tablehand.games.savage.rolls.results import Mark

MOST_GANG_UP = 4
VULNERABLE = Modifier(2, "Vulnerable target")
THE_DROP = Modifier(4, "the Drop")
EXTREME_RANGE = Modifier(-8, "extreme range")
HEAD = ("head", "face")

_AIM_CANCELS = 4
_AIM_BONUS = 2
_EXTREME = 4
_COVER = {"light": -2, "medium": -4, "heavy": -6, "total": -8}
_LIGHT = {"dim": -2, "dark": -4, "pitch": -6}
_CALLED = {"limb": -2, "hand": -4, "head": -4, "face": -5}
_RANGES = (None, Modifier(-2, "medium range"), Modifier(-4, "long range"))


def _toggle(meaning: str, label: str, penalties: dict[str, int]) -> About:
    choices = tuple((key, f"{key.capitalize()} −{-amount}") for key, amount in penalties.items())
    return About(meaning, label, toggle=True, choices=choices)


Cover = Annotated[
    Literal["light", "medium", "heavy", "total"] | None,
    _toggle("What shields the target.", "Cover", _COVER),
]
Light = Annotated[
    Literal["dim", "dark", "pitch"] | None, _toggle("How dark it is.", "Light", _LIGHT)
]
Called = Annotated[
    Literal["limb", "hand", "head", "face"] | None,
    _toggle("The head adds 4 damage. The face does too, and has no armor.", "Called shot", _CALLED),
]
Band = Literal["short", "medium", "long", "extreme"]
BANDS: tuple[Band, ...] = get_args(Band)
GangUp = Annotated[
    int | None, Number(0, MOST_GANG_UP), About("In place of the bonus counted.", "Gang Up")
]
Drop = Annotated[bool, About("+4 to hit and to damage.", "The Drop", toggle=True)]


def gang_up(play: Play, attacker: Character, target: Character, *, openly: bool = False) -> int:
    """Allies next to the target, less the target's allies who are in the way, less Block."""
    if attacker.side == target.side or target.threatens in ((), (attacker.name,)):
        return 0
    characters = play.characters
    bonus = 0
    for name in target.threatens:
        if name != attacker.name and _joins_in(characters[name], attacker.side, openly=openly):
            bonus += 1
    if not bonus:
        return 0
    house = play.rules.gangup == "house"
    for name in attacker.threatens:
        if name != target.name and (house or name in target.threatens):
            bonus -= _joins_in(characters[name], target.side, openly=openly)
    return max(0, min(bonus - total(play, target, "block"), MOST_GANG_UP))


def _joins_in(one: Character, side: str, *, openly: bool) -> bool:
    return one.side == side and not (one.incapacitated or one.stunned or (openly and one.hidden))


def distance_in(weapon: Weapon, band: Band) -> int:
    return (*weapon.range, _EXTREME * weapon.range[-1])[BANDS.index(band)]


def range_penalty(
    play: Play, attacker: Character, weapon: Weapon, distance: int
) -> Modifier | None:
    if not weapon.range:
        raise Refusal("bad_value", "That weapon has no range. Leave out distance=, or give it one.")
    for reach, penalty in zip(weapon.range, _RANGES, strict=True):
        if distance <= reach:
            return penalty
    if distance > _EXTREME * weapon.range[-1]:
        play.forbid(f"That weapon reaches no further than {_EXTREME * weapon.range[-1]}.")
    elif not attacker.aim:
        play.forbid("A shot at extreme range needs Aim first.")
    return EXTREME_RANGE


def _against(bonuses: list[Modifier]) -> list[Modifier]:
    return [Modifier(-bonus.amount, bonus.reason) for bonus in bonuses]


class Situation(Struct, frozen=True):
    """The circumstances of one attack, which give a `Mark` for each of its targets."""

    melee: bool
    area: bool = False
    drop: bool = False
    cover: str | None = None
    light: Light = None
    called: str | None = None
    range: Modifier | None = None
    gangup: int | None = None
    occasion: Occasion = AT_REST
    tn: int | None = None
    point_blank: bool = True
    """Whether a shot at someone next to the attacker is against their Parry."""
    on_roll: tuple[Modifier, ...] = ()
    on_damage: tuple[Modifier, ...] = ()
    """What else holds against this target alone."""

    def of(self, occasion: Occasion) -> "Situation":
        """With `occasion`, which names the kind of roll, its trait and the weapon."""
        facts: list[RollFact] = []
        if "attack" not in occasion.facts:
            facts += "attack", "melee" if self.melee else "ranged"
        if self.area:
            facts.append("area")
        if self.drop:
            facts.append("drop")
        if self.light:
            facts.append(self.light)
        if facts:
            occasion = replace(occasion, facts=(*occasion.facts, *facts))
        return replace(self, occasion=occasion)

    def mark(self, play: Play, attacker: Character, target: Character) -> Mark:
        """What must be rolled to hit this target. It uses up their effects that counted."""
        mark = self._mark(play, attacker, target, openly=False)
        if target.effects:
            parried = applying(play, target, "parry") if self._parried(attacker, target) else []
            use_up(play, target.name, (*mark.modifiers, *parried))
        if play.narrate and target.npc:
            blank = replace(target, edges=(), hindrances=(), ancestry="", size=0)
            blank = replace(blank, effects={}, items={})
            return replace(mark, apparent=self._mark(play, attacker, blank, openly=True))
        return mark

    def _parried(self, attacker: Character, target: Character) -> bool:
        near = self.melee or (self.point_blank and target.name in attacker.threatens)
        return near and not self.area

    def _mark(self, play: Play, attacker: Character, target: Character, *, openly: bool) -> Mark:
        plain = unaffected(play, attacker) and unaffected(play, target) and not self.occasion.using
        modifiers = self._penalties(play, attacker, target, plain=plain)
        if self.light:
            light = Modifier(_LIGHT[self.light], f"{self.light} light")
            occasion = replace(self.occasion, other=target.name)
            modifiers.append(eased(play, attacker, "ignore_light", occasion, light))
        if not plain:
            modifiers += between(play, attacker, target, "roll", self.occasion)
        if play.table.chase:
            modifiers += evasion(play, attacker.name, target.name)
        if play.table.seats and not self.melee:
            modifiers += platform(play, attacker, self.occasion)
        modifiers += self.on_roll
        if self.drop:
            modifiers.append(THE_DROP)
        elif target.vulnerable and not self.area:
            modifiers.append(VULNERABLE)
        gangup = 0
        tn = TARGET_NUMBER
        if self.tn is not None:
            tn = self.tn
        elif self._parried(attacker, target):
            met = AT_REST
            if not plain and target.has_clauses:
                # With no kind, a weapon in an Edge's bracket means the one in the target's hand.
                met = Occasion(other=attacker.name, facts=self.occasion.facts)
            tn = parry_of(play, target, met)
        if self.melee and not self.area:
            if self.gangup is None:
                gangup = gang_up(play, attacker, target, openly=openly)
            elif attacker.side != target.side:
                gangup = self.gangup
            if gangup:
                modifiers.append(Modifier(gangup, "Gang Up"))
        bonus = 0
        for modifier in modifiers:
            bonus += modifier.amount
        return Mark(
            target=target.name,
            tn=tn,
            bonus=bonus,
            modifiers=tuple(modifiers),
            gangup=gangup,
            was_down=target.incapacitated,
        )

    def _penalties(
        self, play: Play, attacker: Character, target: Character, *, plain: bool
    ) -> list[Modifier]:
        """Range, cover, a called shot and Scale, with what is cancelled of them; and dodging."""
        modifiers = [self._ranged(play, attacker, self.range)] if self.range else []
        dodges: list[Modifier] = []
        if self.cover or not self.melee:
            cover, dodges = self._shelter(play, attacker, target)
            modifiers += cover
        if self.called:
            modifiers.append(Modifier(_CALLED[self.called], f"called shot to the {self.called}"))
        if not (self.area or (plain and attacker.size == target.size)):
            theirs = size_of(play, target)
            own = size_of(play, attacker)
            if theirs != own and (scale := scale_of(theirs) - scale_of(own)):
                scaled = Modifier(scale, "Scale")
                if scale < 0:
                    scaled = eased(play, attacker, "ignore_scale", self.occasion, scaled)
                modifiers.append(scaled)
        lost = penalty_in(modifiers) if modifiers else 0
        if attacker.aim and not self.melee and self.range != EXTREME_RANGE:
            modifiers.append(Modifier(max(min(lost, _AIM_CANCELS), _AIM_BONUS), "Aim"))
        if not plain:
            for steady in applying(play, attacker, "steady_shot", self.occasion):
                modifiers.append(Modifier(max(min(lost, steady.amount), 1), steady.reason))
        return modifiers + dodges

    def _ranged(self, play: Play, attacker: Character, penalty: Modifier) -> Modifier:
        if penalty == EXTREME_RANGE:
            penalty = eased(play, attacker, "ignore_extreme", self.occasion, penalty)
        if halving := applying(play, attacker, "halve_range", self.occasion):
            return Modifier(
                penalty.amount // 2, f"{penalty.reason} (halved by {halving[0].reason})"
            )
        return penalty

    def _shelter(
        self, play: Play, attacker: Character, target: Character
    ) -> tuple[list[Modifier], list[Modifier]]:
        """The best cover, or else what they dodge if that is more."""
        covers = [Modifier(_COVER[self.cover], f"{self.cover} cover")] if self.cover else []
        if self.melee or self.area:
            return covers, []
        occasion = facing(self.occasion, attacker.name)
        covers += _against(applying(play, target, "cover", occasion))
        best = sorted(covers, key=lambda cover: cover.amount)[:1]
        dodges = _against(applying(play, target, "dodge", occasion))
        return (best, []) if penalty_in(best) >= penalty_in(dodges) else ([], dodges)

    def damage(self, play: Play, target: Character) -> tuple[Modifier, ...]:
        modifiers = (*self.on_damage, THE_DROP) if self.drop else self.on_damage
        if self.called in HEAD and not has(play, target, "no_called_damage"):
            return *modifiers, Modifier(4, f"called shot to the {self.called}")
        return modifiers

    def pierces(self, play: Play, target: Character) -> int:
        return armor_of(play, target) if self.called == "face" else 0
