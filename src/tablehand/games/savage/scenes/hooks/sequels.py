"""What the scenes add to the start of a turn, and to a blow that lands."""

from tablehand.core.model.state import omitting
from tablehand.core.model.steps import Step
from tablehand.games.savage.combat.sequels import Impact
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.derived.riding import carrier_of, position_of, together
from tablehand.games.savage.model.scenes import Chase
from tablehand.games.savage.scenes.chases.mishaps import complicate
from tablehand.games.savage.scenes.chases.mounts import Saddle, unsettled_by
from tablehand.games.savage.scenes.chases.repairs import hit_vehicle
from tablehand.games.savage.scenes.chases.track import BUMP, as_one, shift
from tablehand.games.savage.scenes.common.staging import undecided, update
from tablehand.games.savage.scenes.hazards import Carried, burn, carried_by, expose_to


class SceneSequels:
    def turn_begins(self, play: Play, name: str) -> None:
        burn(play, name)
        if chase := play.table.chase:
            update(play, chase, evading=omitting(name, chase.evading))
            complicate(play, name)

    def vehicle_hit(self, play: Play, impact: Impact) -> None:
        _jolt(play, impact)
        hit_vehicle(play, impact)

    def after(self, play: Play, impact: Impact) -> tuple[Step, ...]:
        if not (play.table.chase or play.table.seats or _hazards(play, impact)):
            return ()
        target = play.characters[impact.target]
        return (Aftermath(impact, target.wounds, target.shaken, target.incapacitated),)


def _hazards(play: Play, impact: Impact) -> list[Carried]:
    attacker = play.characters.get(impact.by or "") if impact.cause == "melee" else None
    return carried_by(play, attacker) if attacker and attacker.has_clauses else []


def _jolt(play: Play, impact: Impact) -> None:
    """An attack Bumps its target, once."""
    chase = undecided(play, Chase)
    attacker = impact.by if impact.cause in ("melee", "ranged") else None
    if not (chase and attacker) or position_of(play, impact.target) is None:
        return
    jolted = chase.jolted.get(attacker, ())
    if impact.target not in jolted:
        moved = (*as_one(play, chase, impact.target), *together(play, impact.target))
        update(play, chase, jolted=chase.jolted | {attacker: (*jolted, *moved)})
        shift(play, impact.target, BUMP)


class Aftermath(Step[Play], frozen=True):
    """What follows if the target is worse off than before the blow."""

    impact: Impact
    wounds: int
    shaken: bool
    down: bool

    def resolve(self, play: Play) -> None:
        name = self.impact.target
        now = play.characters[name]
        if not (
            now.wounds > self.wounds or now.shaken > self.shaken or now.incapacitated > self.down
        ):
            return
        _jolt(play, self.impact)
        for rider in unsettled_by(play, name):
            play.ask(Saddle(rider, carrier_of(play, rider).name))
        for kind, mod, poison in _hazards(play, self.impact):
            expose_to(play, name, kind, mod, poison)
