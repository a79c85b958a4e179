"""A damage total, and what it does to its target."""

from msgspec.structs import replace

from tablehand.core.chance.dice import Faces
from tablehand.core.language.values import Mention, Who
from tablehand.core.model.records import Record
from tablehand.core.model.steps import Step, Wait
from tablehand.games.savage.combat.conditions import shake
from tablehand.games.savage.combat.harming.wounds import Soak, Wounds, is_soaking
from tablehand.games.savage.combat.sequels import Cause, Impact, sequels
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.derived.effects import (
    applying,
    has,
    use_up,
)
from tablehand.games.savage.model.derived.traits import (
    armor_of,
    toughness_of,
)
from tablehand.games.savage.model.dice import (
    RAISE,
)

WOUND_CAP = 4


class Manner(Record, frozen=True):
    """What an attack's options change in how its damage lands."""

    nonlethal: bool = False
    unwounded: str = ""
    """Why it can only Shake."""
    if_shaken: tuple[Step, ...] = ()
    """What follows if it leaves the target Shaken."""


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
    halved: str = ""
    """The source that takes half of the total off, rounding down what is left."""
    manner: Manner | None = None
    sears: bool = False

    def impact(self, wounds: int) -> Impact:
        return Impact(
            self.target, self.total, wounds, self.by, self.cause, tires=self.tires, sears=self.sears
        )

    def with_dice(self, faces: Faces) -> "Harm":
        """Until then, `total` holds only the modifiers."""
        total = (self.total + sum(faces)) * self.times
        return replace(self, total=total // 2 if self.halved else total)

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
            nonlethal = bool(harm.manner and harm.manner.nonlethal)
            glancing = play.rules.gritty_damage and harm.total - harm.toughness(play) < RAISE
            landing = Wounds(
                harm.target, wounds, harm.by, mook=harm.mook, nonlethal=nonlethal, glancing=glancing
            )
            play.put(Soak(harm.target, landing))
        if wounds is not None and harm.manner and harm.manner.if_shaken:
            play.then(IfShaken(harm.target, harm.manner.if_shaken))
        target = play.characters[harm.target]
        if target.effects:
            use_up(
                play,
                harm.target,
                applying(play, target, "toughness") + applying(play, target, "armor"),
            )


class IfShaken(Step[Play], frozen=True):
    target: Who
    steps: tuple[Step, ...]

    def resolve(self, play: Play) -> None:
        if play.characters[self.target].shaken:
            play.then(*self.steps)
