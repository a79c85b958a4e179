"""The maneuvering roll: Athletics on foot, Riding on a mount, or a vehicle's own skill."""

from tablehand.core.model.facts import Modifier
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.choice import Choice
from tablehand.games.savage.model.derived.riding import carrier_of, driver_of, handling_of, mount_of
from tablehand.games.savage.model.derived.traits import called, driving_skill
from tablehand.games.savage.model.dice import TARGET_NUMBER
from tablehand.games.savage.rolls.results import Purpose
from tablehand.games.savage.scenes.common.asking import AskedRoll, Options, roll_supported


def steerer(play: Play, name: str) -> str:
    """Who rolls for them: the first rider of what they ride, or on foot themselves."""
    return driver_of(play, carrier_of(play, name).name) or name


def maneuvering_skill(play: Play, name: str) -> str:
    mount = mount_of(play, name)
    if mount and mount.vehicle:
        return driving_skill(play, mount)
    return called(play, "Riding" if mount else "Athletics")


def maneuver(
    play: Play,
    name: str,
    purpose: Purpose,
    modifiers: list[Modifier],
    options: Options,
    *,
    skill: str | None = None,
    actions: int = 1,
    tn: int = TARGET_NUMBER,
) -> None:
    """One of a group makes a group roll."""
    mount = mount_of(play, name)
    handling = handling_of(mount) if mount and mount.vehicle else 0
    roll_supported(
        play,
        name,
        skill or maneuvering_skill(play, name),
        purpose,
        [modifier for modifier in (*modifiers, Modifier(handling, "Handling")) if modifier.amount],
        options,
        actions=actions,
        tn=tn,
        wild=play.characters[name].group is not None,
    )


class AskedManeuver(AskedRoll, frozen=True):
    def trait(self, play: Play) -> str:
        return maneuvering_skill(play, self.actor)

    def make(self, play: Play, trait: str, choice: Choice) -> None:
        maneuver(play, self.actor, self.purpose(), self.modifiers(play), choice)
