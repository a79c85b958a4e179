"""The `attack` verb: range bands, size, and the other things that make a hit easier or harder."""

from typing import Annotated

from tablehand.core.language.fields import About
from tablehand.core.language.values import Number, Who
from tablehand.core.model.facts import Modifier, modifiers_of
from tablehand.core.model.steps import Forecast
from tablehand.core.names import signed
from tablehand.games.pentra.combat.ammunition import note_shot
from tablehand.games.pentra.combat.hits import AttackOdds, evasion_of, fair_target, strike
from tablehand.games.pentra.combat.wounds import land
from tablehand.games.pentra.model.character import (
    BANDS,
    STATURES,
    Band,
    Character,
    Count,
    Location,
    Weapon,
    in_words,
)
from tablehand.games.pentra.model.content import Play
from tablehand.games.pentra.model.gear import BAND_WORDS, AnyBand, wielded
from tablehand.games.pentra.rolls.acting import Checking, WeaponName
from tablehand.games.pentra.rolls.rolling import roll_check

_BY_BANDS_FARTHER = {1: -1, 0: 0, -1: -1, -2: -2, -3: -4}
_RANGED_IN_MELEE = -2
_OUT_OF_REACH = -4
_BY_SIZES_APART = (0, 1, 2, 4)
_CALLED_SHOTS: dict[Location, int] = {"torso": 0, "arms": -1, "legs": -2, "head": -4}
_AIM = _SURPRISE = 2
_RESTRAINED_TWO_HANDED = -2


def range_modifiers(weapon: Weapon, band: Band) -> tuple[Modifier, ...] | None:
    """The modifiers for range, or None where the weapon does not reach."""
    if weapon.range == "melee":
        return () if band == "melee" else None
    penalty = _BY_BANDS_FARTHER.get(BANDS.index(band) - BANDS.index(weapon.range))
    if penalty is None:
        return None
    crowded = _RANGED_IN_MELEE if band == "melee" else 0
    where = f"{in_words(band).lower()} range"
    return modifiers_of((penalty, where), (crowded, "ranged weapon in melee"))


def size_modifier(attacker: Character, target: Character) -> int:
    larger = STATURES.index(target.size) - STATURES.index(attacker.size)
    amount = _BY_SIZES_APART[min(abs(larger), len(_BY_SIZES_APART) - 1)]
    return amount if larger > 0 else -amount


def range_key(target: str) -> str:
    """The key under which the range to `target` is remembered. No name contains `=`."""
    return f"range={target}"


def _toggle(help: str, label: str = "") -> About:
    return About(help, label, toggle=True)


def _penalty(label: str, most: int) -> About:
    choices = tuple((str(n), signed(-n)) for n in range(1, most + 1))
    return About("Taken off the total.", label, toggle=True, choices=choices)


class Attack(Checking, frozen=True):
    """Check a weapon's skill against the target's Evasion, and deal its wounds."""

    verb = "attack"
    title = "Attack"
    words = ("actor", "target")

    target: Who
    weapon: WeaponName = None
    range: Annotated[
        AnyBand | None, About("The target's band; the weapon's own by default.", choices=BAND_WORDS)
    ] = None
    aim: Annotated[bool, _toggle("+2 for taking aim.")] = False
    surprise: Annotated[bool, _toggle("+2 against the unaware.")] = False
    cover: Annotated[int, Number(0, 4), _penalty("Cover", 4)] = 0
    dark: Annotated[int, Number(0, 3), _penalty("Darkness", 3)] = 0
    allies: Annotated[Count, _toggle("In melee, +1 for each ally also on the target.")] = 0
    foes: Annotated[Count, _toggle("In melee, −1 for each foe beyond the first.", "More foes")] = 0
    at: Annotated[Location, _toggle("Arms −1, legs −2, head −4.", "Called shot")] = "torso"

    def resolve(self, play: Play) -> None:
        attacker = self.begin(play)
        target = fair_target(play, self.actor, self.target)
        name, weapon = wielded(play, attacker, self.weapon)
        situation = (*self._reach(play, name, weapon), *self._situation(attacker, target, weapon))
        self._remember(play, name, self.range or weapon.range)
        note_shot(play, self.actor, weapon)
        check = roll_check(
            play,
            name=self.actor,
            trait=weapon.skill,
            options=self,
            tn=evasion_of(target),
            situation=situation,
            by_margin=True,
        )
        land(play, strike(play, check, self.target, (name, weapon), at=self.at))

    def _reach(self, play: Play, name: str, weapon: Weapon) -> tuple[Modifier, ...]:
        band = self.range or weapon.range
        modifiers = range_modifiers(weapon, band)
        if modifiers is None:
            play.forbid(
                f"{name[:1].upper()}{name[1:]} is no use at {in_words(band).lower()} range. "
                "Choose another range or weapon."
            )
            return (Modifier(_OUT_OF_REACH, "out of reach"),)
        return modifiers

    def _situation(
        self, attacker: Character, target: Character, weapon: Weapon
    ) -> tuple[Modifier, ...]:
        melee = weapon.range == "melee"
        hampered = attacker.restrained and weapon.hands == 2
        return modifiers_of(
            (self.aim * _AIM, "aim"),
            (self.surprise * _SURPRISE, "surprise"),
            (-self.cover, "cover"),
            (-self.dark, "darkness"),
            (self.allies * melee, "allies"),
            (-self.foes * melee, "outnumbered"),
            (size_modifier(attacker, target), "size"),
            (_CALLED_SHOTS[self.at], f"at the {self.at}"),
            (hampered * _RESTRAINED_TWO_HANDED, "Restrained"),
        )

    def _remember(self, play: Play, weapon: str, band: Band) -> None:
        if play.narrate:
            play.remember(
                self.actor, target=self.target, weapon=weapon, **{range_key(self.target): band}
            )

    def forecast(self, play: Play) -> Forecast:
        return AttackOdds.of(play, self.actor, self.target)
