"""What goes wrong in a chase: the complication that a Club brings, and mishaps."""

from collections.abc import Mapping

from tablehand.core.chance.cards import JOKERS, card_name
from tablehand.core.model.facts import Modifier
from tablehand.games.savage.combat.conditions import tire
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.derived.riding import carrier_of, mount_of
from tablehand.games.savage.model.scenes import Chase
from tablehand.games.savage.rolls.results import Purpose, TraitRoll
from tablehand.games.savage.scenes.chases.maneuvering import AskedManeuver, steerer
from tablehand.games.savage.scenes.chases.track import BUMP, as_one, chasing, shift, use_move
from tablehand.games.savage.scenes.chases.vehicles import Skid
from tablehand.games.savage.scenes.common.asking import AskedTable, Demanded
from tablehand.games.savage.scenes.common.staging import under_way, update
from tablehand.games.savage.scenes.tasks import has_club

_JOKER = "Joker"
_COMPLICATIONS = {"S": (0, 0), "H": (0, 1), "D": (-2, 1), "C": (-2, 0), _JOKER: (2, 2)}
"""By the Chase Card beneath them: the modifier, and a failure's Bumps. With none it is a mishap."""
_ON_FOOT = {face: "fatigue" if face % 2 else "stall" for face in range(1, 7)}
_MOUNTED = {2: "stall", 4: "mount_fatigue", 6: "fatigue"}


def have_mishap(play: Play, name: str) -> None:
    carrier = carrier_of(play, name)
    roller = steerer(play, name)
    play.then(Skid(roller, carrier.name) if carrier.vehicle else Mishap(roller))


class Mishap(AskedTable, frozen=True):
    kind = "mishap"

    def applies(self, play: Play) -> bool:
        return chasing(play, self.actor) is not None

    def rows(self, play: Play) -> Mapping[int, str]:
        return _MOUNTED if mount_of(play, self.actor) else _ON_FOOT

    def told(self, play: Play, total: int) -> str:
        stalls = self.row(play, total) == "stall"
        return f"{self.actor} {'stalls, and moves no more this round' if stalls else 'stumbles'}."

    def take(self, play: Play, row: str) -> None:
        if row == "stall":
            use_move(play, under_way(play, Chase), self.actor)
        else:
            tire(play, self.actor if row == "fatigue" else carrier_of(play, self.actor).name, 1)

    def prompt(self, play: Play) -> str:
        return "A mishap: roll to see what it costs."


def complicate(play: Play, name: str) -> None:
    """Their turn begins."""
    chase = chasing(play, name)
    if chase and has_club(play, name) and name not in chase.complicated:
        update(play, chase, complicated=(*chase.complicated, *as_one(play, chase, name)))
        play.ask(Complication(steerer(play, name)))


def _beneath(play: Play, name: str) -> tuple[str, int, int]:
    card = under_way(play, Chase).card_under(name)
    return card, *_COMPLICATIONS[_JOKER if card in JOKERS else card[-1]]


class Negotiating(Demanded, frozen=True):
    kind = "complication"
    doing = "get past a complication"

    def land(self, play: Play, roll: TraitRoll) -> None:
        if roll.success or not chasing(play, roll.actor):
            return
        _, _, bumps = _beneath(play, roll.actor)
        if roll.crit or not bumps:
            have_mishap(play, roll.actor)
        else:
            shift(play, roll.actor, BUMP * bumps)


class Complication(AskedManeuver, frozen=True):
    kind = "complication"

    def applies(self, play: Play) -> bool:
        return bool(chasing(play, self.actor)) and not play.characters[self.actor].incapacitated

    def purpose(self) -> Purpose:
        return Negotiating()

    def modifiers(self, play: Play) -> list[Modifier]:
        card, amount, _ = _beneath(play, self.actor)
        return [Modifier(amount, f"on {card_name(card)}")]

    def situation(self, play: Play) -> str:
        _, _, bumps = _beneath(play, self.actor)
        return f"A Club brings a complication. A failure is {'a Bump' if bumps else 'a mishap'}."
