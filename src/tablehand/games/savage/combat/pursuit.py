"""Attacks in a chase, and from a mount or a vehicle."""

from msgspec.structs import replace

from tablehand.core.model.facts import Modifier
from tablehand.core.model.state import omitting
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.derived.effects import Occasion, eased
from tablehand.games.savage.model.derived.riding import mount_of, position_of, together
from tablehand.games.savage.model.derived.traits import called, step_of

UNSTABLE = Modifier(-2, "unstable platform")


def mounted_skill(play: Play, attacker: Character, skill: str) -> str:
    """In the saddle, melee rolls the lower of Fighting and Riding."""
    mount = mount_of(play, attacker.name)
    if mount is None or mount.vehicle:
        return skill

    def level(trait: str) -> int:
        step = step_of(play, attacker, trait)
        return -1 if step is None else step

    return min(skill, called(play, "Riding"), key=level)


def platform(play: Play, attacker: Character, occasion: Occasion) -> list[Modifier]:
    """For a ranged attack."""
    riding = mount_of(play, attacker.name)
    return [eased(play, attacker, "ignore_platform", occasion, UNSTABLE)] if riding else []


def distance_on_track(play: Play, attacker: str, target: str, *, melee: bool) -> int | None:
    """None unless they are on different cards of a chase."""
    own = position_of(play, attacker)
    theirs = position_of(play, target)
    if play.table.chase is None or own is None or theirs is None or own == theirs:
        return None
    if melee:
        play.forbid(f"{target} is on another Chase Card, out of {attacker}'s reach.")
        return None
    return abs(own - theirs) * play.table.chase.increment


def evasion(play: Play, attacker: str, target: str) -> list[Modifier]:
    """The worst among those who travel with the attacker, and again with the target."""
    chase = play.table.chase
    if chase is None or not chase.evading:
        return []
    crews = {tuple(together(play, target)): "evasive target"}
    crews[tuple(together(play, attacker))] = "evading"
    worst = {why: min(chase.evading.get(name, 0) for name in crew) for crew, why in crews.items()}
    return [Modifier(amount, why) for why, amount in worst.items() if amount]


def begin_attack(play: Play, attacker: str) -> None:
    """Each attack may Bump each of its targets once."""
    chase = play.table.chase
    if chase and attacker in chase.jolted:
        play.change_table(chase=replace(chase, jolted=omitting(attacker, chase.jolted)))
