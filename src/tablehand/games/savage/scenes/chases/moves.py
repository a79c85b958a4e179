"""What someone does for themselves in a chase: move, evade and flee."""

from typing import Annotated

from tablehand.core.language.fields import About
from tablehand.core.language.values import Name, Number
from tablehand.core.model.facts import Audience, Modifier
from tablehand.core.model.steps import Forecast
from tablehand.core.names import counted, listed
from tablehand.core.refusal import Refusal
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.derived.riding import carrier_of, together
from tablehand.games.savage.model.derived.traits import trait_named
from tablehand.games.savage.model.scenes import Chase
from tablehand.games.savage.rolls.acting import (
    Actions,
    Deed,
    Mod,
    Rolled,
    Trait,
    begin_acting,
    begin_action,
)
from tablehand.games.savage.rolls.odds import RollOdds
from tablehand.games.savage.rolls.results import Purpose, TraitRoll
from tablehand.games.savage.scenes.chases.maneuvering import maneuver, steerer
from tablehand.games.savage.scenes.chases.mishaps import have_mishap
from tablehand.games.savage.scenes.chases.track import (
    as_one,
    chasing,
    foes_of,
    has_escaped,
    shift,
    use_move,
)
from tablehand.games.savage.scenes.common.staging import (
    decide,
    in_view,
    undecided,
    under_way,
    update,
)

LEAD_TO_FLEE = 4

Runner = Annotated[str, Name(group=True)]


def runner(play: Play, name: str) -> str:
    """Someone on the track. For a group, the first of it who is standing."""
    chase = under_way(play, Chase)
    members = [member for member in play.members(name) or (name,) if member in chase.at]
    if not members:
        raise Refusal("bad_value", f"{name} is not on the track. Name someone who is.")
    return min(members, key=lambda member: play.characters[member].incapacitated)


class Maneuver(Rolled, frozen=True, kw_only=True):
    """A verb that makes a maneuvering roll."""

    actor: Runner
    mod: Mod = 0
    actions: Actions = 1

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        name = character.name
        return bool(chasing(play, name)) and steerer(play, name) == name

    def roller(self, play: Play) -> str:
        name = runner(play, self.actor)
        roller = steerer(play, name)
        if roller != name and play.clearance is not Audience.GM:
            raise Refusal("forbidden", f"{name} is a passenger. Ask whoever is driving.")
        return roller

    def begin(self, play: Play, *, action: bool) -> str:
        """Returns who rolls."""
        name = self.roller(play)
        play.act(*as_one(play, under_way(play, Chase), name))
        character = (begin_action if action else begin_acting)(play, name)
        if character.incapacitated or character.stunned:
            play.forbid(f"{name} is in no state to maneuver.")
        if (carrier := carrier_of(play, name)).incapacitated and carrier.name != name:
            play.forbid(f"What {name} rides can go no further.")
        # Closing a question may have taken them off the track.
        return runner(play, name)

    def forecast(self, play: Play) -> Forecast | None:
        return RollOdds((self.roller(play),))


class Moving(Purpose, frozen=True):
    kind = "move"
    doing = "gain ground"

    scene: int

    def land(self, play: Play, roll: TraitRoll) -> None:
        if not undecided(play, Chase, self.scene):
            return
        if roll.crit:
            have_mishap(play, roll.actor)
        elif roll.success:
            shift(play, roll.actor, 2 if roll.raises else 1)


class Move(Maneuver, frozen=True, kw_only=True):
    """Maneuver in the chase: forward a card, or two with a raise. Dropping back needs no roll."""

    verb = "move"
    title = "Move"

    skill: Annotated[Trait | None, About("In place of their maneuvering skill.")] = None
    action: Annotated[bool, About("Spend an action on it, for +2.", "As an action")] = False
    back: Annotated[int | None, Number(1, 2), About("Drop back this many cards.")] = None

    def resolve(self, play: Play) -> None:
        name = self.begin(play, action=self.action)
        chase = under_way(play, Chase)
        if name in chase.moved:
            play.forbid(f"{name} has had this round's move.")
        use_move(play, chase, name)
        if self.back:
            shift(play, name, -self.back)
            return
        maneuver(
            play,
            name,
            Moving(chase.number),
            [Modifier(2 * self.action, "as an action"), _speed(play, chase, name)],
            self,
            skill=self.skill and trait_named(play, play.characters[name], self.skill),
            actions=self.actions,
        )

    def forecast(self, play: Play) -> Forecast | None:
        return None if self.back else super().forecast(play)


def _speed(play: Play, chase: Chase, name: str) -> Modifier:
    own = carrier_of(play, name)
    theirs = (carrier_of(play, foe.name) for foe in foes_of(play, chase, name))
    speeds = [one.speed for one in theirs if one.vehicle and not one.incapacitated]
    faster = own.vehicle and bool(speeds) and own.speed > max(speeds)
    return Modifier((2 if own.speed >= 2 * max(speeds) else 1) if faster else 0, "faster")


class Evade(Deed, frozen=True):
    """Swerve until their next turn: attacks by and on them, and all with them, are −2."""

    verb = "evade"
    title = "Evade"

    actor: Runner
    action: Annotated[bool, About("Spend an action on it, for −4.", "As an action")] = False

    @classmethod
    def applies(cls, play: Play, character: Character) -> bool:
        return chasing(play, character.name) is not None

    def resolve(self, play: Play) -> None:
        name = runner(play, self.actor)
        (begin_action if self.action else begin_acting)(play, name)
        chase = under_way(play, Chase)
        names = [one for one in play.members(self.actor) or (name,) if one in chase.at]
        penalty = -4 if self.action else -2
        evading = {one: min(penalty, chase.evading.get(one, 0)) for one in names}
        update(play, chase, evading=chase.evading | evading)
        play.tell(f"{self.actor} evades.", name)


class Fleeing(Purpose, frozen=True):
    kind = "flee"
    doing = "get away"

    scene: int

    def improvable(self, play: Play, roll: TraitRoll) -> bool:
        return not roll.success

    def land(self, play: Play, roll: TraitRoll) -> None:
        chase = undecided(play, Chase, self.scene)
        if chase and roll.crit:
            have_mishap(play, roll.actor)
        elif chase and roll.success and roll.actor in chase.at:
            _escape(play, chase, as_one(play, chase, roll.actor))


def _escape(play: Play, chase: Chase, names: list[str]) -> None:
    """Whoever has the turn keeps it until `next`."""
    table = play.table
    gone = {one for name in names for one in together(play, name)}
    for name in gone:
        play.change(name, holding=False)
    play.change_table(
        roster=tuple(name for name in table.roster if name not in gone),
        order=tuple(name for name in table.order if name not in gone or name == table.turn),
    )
    at = {name: place for name, place in chase.at.items() if name not in gone}
    chase = update(play, chase, at=at, fled=(*chase.fled, *names))
    seen = in_view(play, names)
    play.tell(f"{listed(seen)} {'get' if seen[1:] else 'gets'} away.", *seen, story="event")
    if any(has_escaped(play, chase, name) for name in names):
        hidden = play.characters[seen[0]].hidden
        decide(play, chase, "fled", "is over" if hidden else "ends in an escape")


def lead_of(play: Play, chase: Chase, name: str) -> int:
    """The cards between them and the nearest foe. With no foe, enough to flee at no penalty."""
    gaps = (abs(chase.at[name] - chase.at[foe.name]) - 1 for foe in foes_of(play, chase, name))
    return min(gaps, default=LEAD_TO_FLEE + 2)


class Flee(Maneuver, frozen=True, kw_only=True):
    """Leave the chase, with four cards or more between them and the nearest foe."""

    verb = "flee"
    title = "Flee"

    def resolve(self, play: Play) -> None:
        name = self.begin(play, action=True)
        chase = under_way(play, Chase)
        lead = lead_of(play, chase, name)
        if lead < LEAD_TO_FLEE:
            between = counted(max(lead, 0), "card")
            play.forbid(f"Fleeing needs {LEAD_TO_FLEE} cards between. {name} has {between}.")
        penalty = -4 if lead <= LEAD_TO_FLEE else -2 if lead == LEAD_TO_FLEE + 1 else 0
        modifiers = [Modifier(penalty, "foes close behind")]
        maneuver(play, name, Fleeing(chase.number), modifiers, self, actions=self.actions)
