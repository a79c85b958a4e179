"""First aid, Healing, natural healing and Fatigue."""

from typing import Annotated, ClassVar

from tablehand.core.language.fields import About
from tablehand.core.language.values import Who
from tablehand.core.model.verbs import Verb
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat.conditions import tire
from tablehand.games.savage.combat.harming.dying import stop_bleeding
from tablehand.games.savage.combat.harming.wounds import mend, wound
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.derived.effects import applying, has, total
from tablehand.games.savage.model.derived.traits import called
from tablehand.games.savage.rolls.acting import Actions, Mod, Rolled, begin_action
from tablehand.games.savage.rolls.modifiers import given
from tablehand.games.savage.rolls.results import Purpose, TraitRoll
from tablehand.games.savage.rolls.rolling import roll_trait
from tablehand.games.savage.scenes.common.asking import roll_supported
from tablehand.games.savage.scenes.rest import DAY, HOUR, duration, move_clock

_MINUTES_PER_WOUND = 10
_RECOVERY_DAYS = 5


class Stabilizing(Purpose, frozen=True):
    kind = "stabilize"

    target: Who

    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return not roll.success

    def land(self, play: Play, roll: TraitRoll) -> None:
        if roll.success:
            stop_bleeding(play, self.target)

    def others(self) -> tuple[str, ...]:
        return (self.target,)

    def deed(self, roll: TraitRoll, trait: str) -> str:
        return f"{'stabilizes' if roll.success else 'fails to stabilize'} {self.target}"


class _Tending(Rolled, frozen=True):
    words = ("actor", "target")

    target: Who
    mod: Mod = 0
    actions: Actions = 1

    def roll(self, play: Play, purpose: Purpose) -> None:
        repaired = has(play, play.characters[self.target], "repaired")
        skill = called(play, "Repair" if repaired else "Healing")
        roll_supported(play, self.actor, skill, purpose, [], self, actions=self.actions)


class Stabilize(_Tending, frozen=True):
    """Roll Healing to stop someone Bleeding Out."""

    verb = "stabilize"
    title = "Stabilize"

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return any(one.bleeding and play.sees(name) for name, one in play.characters.items())

    def resolve(self, play: Play) -> None:
        begin_action(play, self.actor, actions=self.actions)
        if not play.characters[self.target].bleeding:
            raise Refusal(
                "bad_value", f"{self.target} is not Bleeding Out. To heal Wounds, use heal."
            )
        self.roll(play, Stabilizing(self.target))


class Mending(Purpose, frozen=True):
    """A success removes a Wound, a raise two, and a critical failure adds one."""

    kind = "recover"
    doing = "heal naturally"
    barred_by: ClassVar[str] = "no_recovery"

    target: Who

    def land(self, play: Play, roll: TraitRoll) -> None:
        if barring := applying(play, play.characters[self.target], self.barred_by):
            text = f"It does nothing for {self.target}, who does not heal that way."
            play.tell_numbers(text, self.target, rule=barring[0].reason)
        elif roll.crit:
            wound(play, self.target, 1)
        elif roll.success:
            mend(play, self.target, 2 if roll.raises else 1)


class Healing(Mending, frozen=True):
    kind = "heal"
    barred_by = "no_first_aid"

    minutes: int

    def land(self, play: Play, roll: TraitRoll) -> None:
        super().land(play, roll)
        play.tell_numbers(f"It takes {duration(self.minutes)}.", self.target)
        move_clock(play, self.minutes)

    def others(self) -> tuple[str, ...]:
        return (self.target,)

    def deed(self, roll: TraitRoll, trait: str) -> str:
        return f"{'heals' if roll.success else 'fails to heal'} {self.target}"


def why_not_heal(play: Play, healer: str, patient: Character) -> str:
    if play.table.clock - patient.wounded_at > HOUR and not has(play, patient, "repaired"):
        return (
            f"Healing must begin within an hour of the Wound. {patient.name} heals naturally now."
        )
    tried = healer in patient.healers
    return f"{healer} has already tried to heal these Wounds." if tried else ""


def _require_wounds(character: Character) -> None:
    if character.dead or not character.wounds:
        raise Refusal(
            "bad_value", f"{character.name} has no Wound that can heal. Carry on playing."
        )


class Heal(_Tending, frozen=True):
    """Roll Healing within an hour of a Wound. It takes ten minutes for each Wound."""

    verb = "heal"
    title = "Heal"

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return any(one.wounds and play.sees(name) for name, one in play.characters.items())

    def resolve(self, play: Play) -> None:
        begin_action(play, self.actor)
        patient = play.characters[self.target]
        _require_wounds(patient)
        if reason := why_not_heal(play, self.actor, patient):
            play.forbid(reason)
        play.change(self.target, healers=(*patient.healers, self.actor))
        self.roll(play, Healing(self.target, _MINUTES_PER_WOUND * patient.wounds))


def until_recovery(play: Play, character: Character) -> int:
    """Minutes until their next natural healing roll."""
    days = total(play, character, "recover_days") or _RECOVERY_DAYS
    if days == 1 and character.seared >= character.harm > 0:
        # Daily healing is regeneration, which does nothing for what their weakness did.
        days = _RECOVERY_DAYS
    wait = days * DAY
    if play.rules.fast_healing and character.wild:
        wait = HOUR if days == 1 else DAY
    return max(character.wounded_at, character.recovered_at) + wait - play.table.clock


class Recover(Rolled, frozen=True):
    """Roll Vigor for natural healing, five days after the latest Wound or try."""

    verb = "recover"
    title = "Heal naturally"

    mod: Mod = 0

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        hurt = bool(character.wounds) and not character.vehicle
        return hurt and until_recovery(play, character) <= 0

    def resolve(self, play: Play) -> None:
        character = play.characters[self.actor]
        _require_wounds(character)
        if (wait := until_recovery(play, character)) > 0:
            play.forbid(f"{self.actor} can roll for natural healing in {duration(wait)}.")
        play.change(self.actor, recovered_at=play.table.clock)
        roll_trait(
            play,
            character,
            trait="Vigor",
            purpose=Mending(self.actor),
            modifiers=given(self.mod),
            occasion=self.toggles(play),
        )


class Fatigue(Verb[Play], frozen=True):
    """Add Fatigue, or with a negative n remove it. A third level Incapacitates."""

    verb = "fatigue"
    title = "Fatigue"
    words = ("target",)

    target: Who
    n: Annotated[int, About("Levels to add; negative removes.", "Levels")] = 1

    def resolve(self, play: Play) -> None:
        tire(play, self.target, self.n)
