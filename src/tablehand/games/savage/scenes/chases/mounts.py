"""Getting on and off a mount or a vehicle, and staying in the saddle."""

from typing import Annotated

from tablehand.core.language.values import Name, Who
from tablehand.core.model.facts import Audience
from tablehand.core.model.state import excluding, omitting
from tablehand.core.names import fold
from tablehand.core.refusal import Refusal
from tablehand.games.savage.combat.initiative import turns
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.derived.riding import mount_of, position_of, riders_of, together
from tablehand.games.savage.model.derived.traits import called
from tablehand.games.savage.model.scenes import Chase, Seat
from tablehand.games.savage.rolls.acting import Deed
from tablehand.games.savage.rolls.results import Purpose, TraitRoll
from tablehand.games.savage.scenes.common.asking import AskedRoll, Demanded
from tablehand.games.savage.scenes.common.staging import undecided, update
from tablehand.games.savage.scenes.hazards import HazardDamage

NONE = "none"


class Ride(Deed, frozen=True):
    """Mount an animal or board a vehicle; or, with none, get off. The first aboard drives."""

    verb = "ride"
    title = "Ride or dismount"
    words = ("actor", "mount")

    mount: Annotated[str, Name(also=(NONE,))]

    def resolve(self, play: Play) -> None:
        name = self.actor
        old = mount_of(play, name)
        if fold(self.mount) != NONE:
            self._check(play, play.characters[self.mount])
            _board(play, name, self.mount)
        elif old is None:
            raise Refusal("bad_value", f"{name} is on foot already. Name something to ride.")
        else:
            _unseat(play, name)
            play.tell(f"{name} gets off {old.name}.", name, old.name)

    def _check(self, play: Play, mount: Character) -> None:
        rider = play.characters[self.actor]
        if mount is rider:
            raise Refusal("bad_value", f"{rider.name} cannot ride themselves. Name another.")
        if play.clearance is not Audience.GM and (mount.hero or mount.side != rider.side):
            raise Refusal("forbidden", f"Only the GM can put anyone on {mount.name}. Ask them.")
        if rider.vehicle or riders_of(play, rider.name) or mount_of(play, mount.name):
            raise Refusal("bad_value", "What is ridden cannot also ride. Dismount first.")
        if rider.name in riders_of(play, mount.name):
            raise Refusal("bad_value", f"{rider.name} is on {mount.name} already. Carry on.")


def _unseat(play: Play, name: str) -> None:
    play.change_table(seats=tuple(seat for seat in play.table.seats if seat.rider != name))


def _board(play: Play, name: str, mount: str) -> None:
    """The rider goes to where the mount is, and the mount gives up its own card and place."""
    place = position_of(play, mount)
    _unseat(play, name)
    play.change_table(seats=(*play.table.seats, Seat(name, mount)))
    play.tell(f"{name} rides {mount}.", name, mount)
    if (chase := undecided(play, Chase)) and place is not None:
        update(play, chase, at=omitting(mount, chase.at) | {name: place})
    play.change(mount, card=None, holding=False)
    play.change_table(order=excluding(mount, play.table.order))
    if play.table.turn == mount:
        turns.give_turn(play, turns.next_up(play))


def unsettled_by(play: Play, name: str) -> list[str]:
    """The riders who must stay in the saddle if `name`, a mount or a rider, is hurt."""
    *riders, mount = together(play, name)
    if play.characters[mount].vehicle:
        return []
    return riders if name == mount else [name]


class StayingOn(Demanded, frozen=True):
    kind = "saddle"
    doing = "stay in the saddle"

    def land(self, play: Play, roll: TraitRoll) -> None:
        name = roll.actor
        if roll.success or not mount_of(play, name):
            return
        _unseat(play, name)
        play.change(name, prone=True)
        play.tell(f"{name} is thrown, and lies prone.", name, tone="bad")
        if position_of(play, name) is not None:
            play.then(HazardDamage(name, "fall", "2d6" if roll.crit else "2d4"))


class Saddle(AskedRoll, frozen=True):
    kind = "saddle"

    mount: Who

    def applies(self, play: Play) -> bool:
        up = not play.characters[self.actor].incapacitated
        return up and self.actor in riders_of(play, self.mount)

    def trait(self, play: Play) -> str:
        return called(play, "Riding")

    def purpose(self) -> Purpose:
        return StayingOn()

    def situation(self, play: Play) -> str:
        return "Stay in the saddle, or be thrown."
