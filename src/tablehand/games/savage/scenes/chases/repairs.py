"""Saving a vehicle from its Wounds: Soaking them as they come, and Repair afterwards."""

from typing import Any

from msgspec.structs import replace

from tablehand.core.language.values import Who
from tablehand.core.model.steps import Forecast
from tablehand.core.names import counted
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat.harming.wounds import mend
from tablehand.games.savage.combat.sequels import Impact
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.derived.effects import has
from tablehand.games.savage.model.derived.riding import driver_of
from tablehand.games.savage.model.derived.traits import called
from tablehand.games.savage.rolls.acting import begin_action
from tablehand.games.savage.rolls.bennies import can_pay, narrate, pay
from tablehand.games.savage.rolls.odds import SoakOdds
from tablehand.games.savage.rolls.results import Purpose, TraitRoll
from tablehand.games.savage.rolls.rolling import RollQuestion
from tablehand.games.savage.scenes.chases.maneuvering import maneuvering_skill
from tablehand.games.savage.scenes.chases.vehicles import damage_vehicle
from tablehand.games.savage.scenes.common.asking import Demanded, roll_supported
from tablehand.games.savage.scenes.healing import Heal
from tablehand.games.savage.scenes.rest import duration, move_clock

_MINUTES_PER_WOUND = 120


def hit_vehicle(play: Play, impact: Impact) -> None:
    driver = driver_of(play, impact.target)
    if impact.wounds and driver and has(play, play.characters[driver], "soaks_vehicle"):
        play.then(SoakForVehicle(driver, impact))
    else:
        damage_vehicle(play, impact)


class SoakForVehicle(RollQuestion, frozen=True):
    kind = "soak"
    rolling = ("soak",)

    impact: Impact

    def options(self, play: Play) -> tuple[str, ...]:
        driver = play.characters[self.actor]
        able = can_pay(play, driver) and not driver.incapacitated
        return ("take", "soak") if able else ("take",)

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        if option == "take":
            damage_vehicle(play, self.impact)
            return
        narrate(play, self.actor, choice)
        pay(play, self.actor, "Soak", self.impact.by)
        self.roll(play, choice, maneuvering_skill(play, self.actor), SavingVehicle(self.impact))

    def takes(self, option: str) -> tuple[str, ...]:
        return (*super().takes(option), "say") if option == "soak" else ()

    def automatic(self, play: Play) -> bool:
        return not play.characters[self.actor].wild

    def prompt(self, play: Play) -> str:
        return f"The vehicle is about to take {counted(self.impact.wounds, 'Wound')}. Soak for it?"

    def label(self, play: Play, option: str) -> str:
        return "Soak for a Benny" if option == "soak" else "Take the hit"

    def keys(self, play: Play) -> dict[str, Any]:
        return {"wounds": self.impact.wounds}

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return SoakOdds.on(play, self.impact.target, self.actor)


class SavingVehicle(Demanded, frozen=True):
    kind = "soak"
    doing = "spare the vehicle"

    impact: Impact

    def left(self, roll: TraitRoll) -> int:
        return max(0, self.impact.wounds - roll.success - roll.raises)

    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return self.left(roll) > 0

    def against(self, play: Play) -> str | None:
        return self.impact.by

    def grades(self) -> int:
        return self.impact.wounds

    def land(self, play: Play, roll: TraitRoll) -> None:
        damage_vehicle(play, replace(self.impact, wounds=self.left(roll)))

    def keys(self, play: Play, roll: TraitRoll, *, veiled: bool) -> dict[str, Any]:
        return {"wounds": self.left(roll)}

    def forecast(self, play: Play, actor: str) -> Forecast:
        return SoakOdds.on(play, self.impact.target, actor)


class Repairing(Purpose, frozen=True):
    kind = "heal"

    vehicle: Who
    minutes: int

    def land(self, play: Play, roll: TraitRoll) -> None:
        mend(play, self.vehicle, roll.success + roll.raises)
        play.tell_numbers(f"It takes {duration(self.minutes)}.", self.vehicle)
        move_clock(play, self.minutes)

    def others(self) -> tuple[str, ...]:
        return (self.vehicle,)

    def deed(self, roll: TraitRoll, trait: str) -> str:
        return f"{'repairs' if roll.success else 'fails to repair'} {self.vehicle}"


class HealOrRepair(Heal, frozen=True):
    """Roll Healing within an hour of a Wound, or Repair for a vehicle at any time."""

    def resolve(self, play: Play) -> None:
        target = play.characters[self.target]
        if not target.vehicle:
            super().resolve(play)
            return
        begin_action(play, self.actor)
        wounds = play.characters[self.target].wounds
        if not wounds:
            raise Refusal("bad_value", f"{self.target} has no Wound to repair. Carry on playing.")
        repairing = Repairing(self.target, _MINUTES_PER_WOUND * wounds)
        skill = called(play, "Repair")
        roll_supported(play, self.actor, skill, repairing, [], self, actions=self.actions)
