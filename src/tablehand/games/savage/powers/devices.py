"""Arcane devices: Power Points put into a thing, for whoever holds it to use."""

from typing import Annotated

from msgspec.structs import replace

from tablehand.core.language.fields import About
from tablehand.core.language.values import Number, Text, Who
from tablehand.core.model.effects import Effect
from tablehand.core.names import counted, find
from tablehand.core.refusal import Refusal
from tablehand.core.rules.effects import end_effect, put_effect
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.derived.effects import has
from tablehand.games.savage.model.derived.traits import trait_named
from tablehand.games.savage.powers.knowing import power_named, power_names, skill_for
from tablehand.games.savage.rolls.acting import Deed, Trait
from tablehand.games.savage.rolls.points import STORED, afford_points, pay_points
from tablehand.games.savage.scenes.rest import HOUR, duration, move_clock


def devices_of(character: Character) -> dict[str, Effect]:
    return {title: one for title, one in character.effects.items() if STORED in one.details}


def device_for(character: Character, *names: str) -> str:
    """The title of their device that holds a power of one of these names."""
    for title, device in devices_of(character).items():
        if find(str(device.details["power"]), names):
            return title
    raise Refusal("bad_value", f"{character.name} has no device for {names[0]}. Imbue one first.")


def afford_from_device(character: Character, title: str, points: int) -> None:
    left = int(character.effects[title].details[STORED])
    if points > left:
        held = counted(left, "Power Point")
        raise Refusal("cannot_afford", f"The {title} holds {held} and needs {points}. Imbue it.")


def draw_on_device(play: Play, name: str, title: str, points: int) -> int:
    effects = play.characters[name].effects
    if title not in devices_of(play.characters[name]):
        return 0
    device = effects[title]
    left = max(0, int(device.details[STORED]) - points)
    play.change(
        name, effects=effects | {title: replace(device, details=device.details | {STORED: left})}
    )
    play.tell_numbers(f"{name}'s {title} has {counted(left, 'Power Point')} left.", name)
    if not left:
        end_effect(play, name, title)
    return points


class Imbue(Deed, frozen=True):
    """Put Power Points into a device for one power, at an hour a point."""

    verb = "imbue"
    title = "Make an arcane device"
    words = ("actor", "power")

    power: Annotated[str, Text(power_names)]
    pp: Annotated[int, Number(1, 999), About("They stay out of the pool until used.", "Points")] = 1
    holder: Annotated[Who | None, About("Who gets it, if not its maker.")] = None
    skill: Annotated[Trait | None, About("Its user rolls this, in place of its maker's die.")] = (
        None
    )

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return not play.table.round and has(play, character, "imbues")

    def resolve(self, play: Play) -> None:
        maker = play.characters[self.actor]
        if not has(play, maker, "imbues"):
            play.forbid(f"{self.actor} has no Edge for making arcane devices.")
        if play.table.round:
            play.forbid("A device takes hours to make. End the fight first.")
        known = power_named(play, maker, self.power)
        afford_points(maker, self.pp)
        holder = play.characters[self.holder or self.actor]
        title = f"{known.name} device"
        old = devices_of(holder).get(title)
        details: dict[str, int | str] = {"power": known.name, "cost": known.power.cost}
        details[STORED] = self.pp + (int(old.details[STORED]) if old else 0)
        if self.skill:
            details["skill"] = trait_named(play, holder, self.skill)
        elif (skill := skill_for(play, maker, known.power)) in maker.traits:
            details |= {"skill": skill, "step": maker.traits[skill]}
        else:
            raise Refusal("bad_value", f"{self.actor} has no arcane skill for it. Add skill=.")
        play.tell(f"{self.actor} works on a device for {duration(self.pp * HOUR)}.", self.actor)
        pay_points(play, self.actor, self.pp, title)
        play.change(self.actor, rested=0)
        put_effect(play, holder.name, title, Effect(by=self.actor, details=details))
        move_clock(play, self.pp * HOUR)
