"""Damage to vehicles: Critical Hits, going Out of Control, and wrecks."""

from collections.abc import Hashable, Mapping

from tablehand.core.language.values import Mention, Who
from tablehand.core.model.effects import Effect
from tablehand.core.model.steps import Forecast, Step
from tablehand.core.names import GM, counted
from tablehand.core.rules.effects import put_effect
from tablehand.games.savage.combat.conditions import distract, expose, shake
from tablehand.games.savage.combat.harming.harm import Harm, Land
from tablehand.games.savage.combat.sequels import Impact
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.derived.riding import WORST_HANDLING, driver_of, riders_of
from tablehand.games.savage.model.derived.traits import armor_of, max_wounds_of
from tablehand.games.savage.rolls.odds import HarmOdds
from tablehand.games.savage.rolls.results import Purpose, TraitRoll
from tablehand.games.savage.scenes.chases.maneuvering import AskedManeuver
from tablehand.games.savage.scenes.common.asking import AskedTable, Demanded
from tablehand.games.savage.scenes.common.harm import RollHarm, capped
from tablehand.games.savage.scenes.hazards import HazardDamage

FAST = 60

_SKIDS = {2: "crash", 4: "scrape", 9: "distracted", 11: "vulnerable", 12: "glitch"}
_CRITICAL_HITS = {
    2: "nothing",
    3: "handling",
    5: "speed",
    8: "nothing",
    10: "crew",
    11: "weapon",
    12: "system",
}
_LOSSES = {"weapon": "Weapon Lost", "system": "System Lost"}


def damage_vehicle(play: Play, impact: Impact) -> None:
    """The driver is asked about a Critical Hit, and then to keep control."""
    name = impact.target
    if not _wound(play, name, impact.wounds):
        return
    driver = driver_of(play, name)
    damage = None if impact.cause == "ram" else impact.total
    critical = [CriticalHit(driver or GM, name, damage, impact.by)] if impact.wounds else []
    control = [Control(driver, name)] if driver else []
    if questions := [*critical, *control]:
        play.ask(*questions)


def _wound(play: Play, name: str, count: int) -> bool:
    """Returns whether it is still running."""
    vehicle = play.characters[name]
    if vehicle.incapacitated or not count:
        return not vehicle.incapacitated
    most = max_wounds_of(play, vehicle)
    play.change(name, wounds=min(vehicle.wounds + count, most))
    play.tell(
        f"{name} {'is damaged' if vehicle.npc else 'takes ' + counted(count, 'Wound')}.", name
    )
    if vehicle.wounds + count <= most:
        return True
    play.change(name, incapacitated=True, struck_down=True)
    play.tell(f"{name} is wrecked.", name, tone="bad")
    for rider in riders_of(play, name):
        play.ask(HazardDamage(rider, "wreck", "5d6" if vehicle.speed > FAST else "3d6"))
    return False


def _running(play: Play, name: str) -> bool:
    return not play.characters[name].incapacitated


class KeepingControl(Demanded, frozen=True):
    kind = "control"
    doing = "keep control"

    vehicle: Who

    def land(self, play: Play, roll: TraitRoll) -> None:
        if not roll.success:
            play.then(Skid(roll.actor, self.vehicle))


class Control(AskedManeuver, frozen=True):
    kind = "control"

    vehicle: Who

    def applies(self, play: Play) -> bool:
        return _running(play, self.vehicle) and driver_of(play, self.vehicle) == self.actor

    def purpose(self) -> Purpose:
        return KeepingControl(self.vehicle)

    def situation(self, play: Play) -> str:
        return "The vehicle is hit: keep control of it."


class _VehicleTable(AskedTable, frozen=True):
    count = 2

    vehicle: Who

    def applies(self, play: Play) -> bool:
        return _running(play, self.vehicle)

    def about(self) -> Hashable:
        return self.vehicle

    def others(self) -> tuple[str, ...]:
        return (self.vehicle,)


class Skid(_VehicleTable, frozen=True):
    kind = "skid"

    def rows(self, play: Play) -> Mapping[int, str]:
        return _SKIDS

    def told(self, play: Play, total: int) -> str:
        return f"{self.vehicle} goes Out of Control."

    def take(self, play: Play, row: str) -> None:
        name = self.vehicle
        if row in ("crash", "distracted"):
            for rider in riders_of(play, name):
                distract(play, rider)
        if row == "vulnerable":
            for one in (name, *riders_of(play, name)):
                expose(play, one)
        if row == "crash":
            play.then(CrashHarm(self.actor, name))
        if row == "scrape":
            _wound(play, name, 1)
        if row in ("crash", "scrape", "glitch"):
            play.then(CriticalHit(self.actor, name))

    def prompt(self, play: Play) -> str:
        return "The vehicle is Out of Control: roll to see what happens."


class CrashHarm(RollHarm, frozen=True):
    vehicle: Who

    def applies(self, play: Play) -> bool:
        return _running(play, self.vehicle)

    def others(self) -> tuple[str, ...]:
        return (self.vehicle,)

    def told(self, play: Play, total: int) -> str:
        return f"{self.vehicle} crashes."

    def land(self, play: Play, total: int) -> None:
        _wound(play, self.vehicle, capped(play, total))

    def prompt(self, play: Play) -> str:
        return "A crash: roll for the vehicle's Wounds."

    def forecast(self, play: Play, option: str, choice: Choice) -> Forecast:
        return HarmOdds.on(play, self.vehicle)


class CriticalHit(_VehicleTable, frozen=True):
    kind = "critical"

    damage: int | None = None
    """None after a skid or a ram, which can only Shake those aboard."""
    by: Mention | None = None

    def rows(self, play: Play) -> Mapping[int, str]:
        return _CRITICAL_HITS

    def told(self, play: Play, total: int) -> str:
        harmless = self.row(play, total) == "nothing"
        return f"{self.vehicle} {'loses nothing vital' if harmless else 'takes a Critical Hit'}."

    def take(self, play: Play, row: str) -> None:
        name = self.vehicle
        vehicle = play.characters[name]
        if row == "handling" and vehicle.handling > WORST_HANDLING:
            play.change(name, handling=vehicle.handling - 1)
            play.tell_numbers(f"{name}'s Handling is 1 worse.", name, tone="bad")
        elif row == "speed":
            slower = play.change(name, speed=vehicle.speed - vehicle.speed // 10)
            play.tell_numbers(f"{name}'s top speed falls to {slower.speed}.", name, tone="bad")
        elif row == "crew":
            play.then(*self._hit_crew(play))
        elif row in _LOSSES:
            put_effect(play, name, _LOSSES[row], Effect())

    def _hit_crew(self, play: Play) -> list[Step]:
        riders = riders_of(play, self.vehicle)
        if self.damage is None:
            for rider in riders:
                shake(play, rider)
            return []
        damage = self.damage - armor_of(play, play.characters[self.vehicle])
        for last in riders[-1:]:
            play.tell(f"The blow reaches {last}.", last)
        return [Land(Harm(last, damage, 0, self.by, mook=False)) for last in riders[-1:]]

    def prompt(self, play: Play) -> str:
        return "The vehicle is Wounded: roll for a Critical Hit."
