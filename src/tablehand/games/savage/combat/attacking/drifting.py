"""Where a blast lands when it misses."""

from typing import Annotated

from tablehand.core.chance.dice import Die, Faces, Throw
from tablehand.core.language.fields import About
from tablehand.core.language.values import Number, Text
from tablehand.core.model.facts import Roll, Tone, Working
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat.attacking.wielding import weapon_names, wielded
from tablehand.games.savage.combat.harming.damage_rolls import summed_working, told
from tablehand.games.savage.combat.situations import Band, distance_in
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.derived.traits import called
from tablehand.games.savage.rolls.acting import Deed

_INCHES = Die(6, label="Drift")
_DIRECTION = Die(12, label="Direction")


class DriftRoll(Roll[Play], frozen=True):
    dice: tuple[Die, ...]
    faces: Faces
    """The last is the direction."""
    times: int
    most: int

    @property
    def rolled(self) -> int:
        return sum(self.faces[:-1]) * self.times

    @property
    def inches(self) -> int:
        return min(self.rolled, self.most)

    def outcome(self, play: Play) -> tuple[str, Tone]:
        where = f"{self.inches}\" toward {self.faces[-1]} o'clock"
        return f"{self.actor}'s blast drifts {where}.", "plain"

    def working(self, play: Play, *, veiled: bool) -> Working:
        parts = told(self.dice, self.faces, ())
        if self.times > 1:
            parts.append(f"drift ×{self.times} for the range")
        if self.rolled > self.most:
            parts.append("at most half the distance")
        text = ", ".join([*parts, f'{self.inches}"'])
        keys = {"kind": "drift", "actor": self.actor}
        return summed_working(text, keys, self.dice, self.faces, (), self.inches)


class Drift(Deed, frozen=True):
    """Roll how far a missed blast lands from its mark, and which way."""

    verb = "drift"
    title = "Drift a missed blast"
    words = ("actor", "weapon")
    rolls = True

    weapon: Annotated[str, Text(weapon_names)]
    distance: Annotated[int | None, Number(0), About("To where it was aimed, in inches.")] = None
    band: Annotated[Band, About("In place of a distance.", "Range", toggle=True)] = "short"

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return any(weapon.blast and weapon.range for weapon in character.weapons.values())

    def resolve(self, play: Play) -> None:
        name, weapon = wielded(play, play.characters[self.actor], self.weapon)
        if not weapon.range:
            raise Refusal("bad_value", f"{name} has no range, so it cannot drift. Name another.")
        distance = distance_in(weapon, self.band) if self.distance is None else self.distance
        thrown = weapon.skill == called(play, "Athletics")
        dice = (_INCHES, _DIRECTION) if thrown else (_INCHES, _INCHES, _DIRECTION)
        faces = play.chance.roll(Throw(dice))
        times = 1 + sum(distance > limit for limit in weapon.range)
        play.remember(self.actor, adrift="")
        play.show(DriftRoll(self.actor, dice, faces, times=times, most=distance // 2))
