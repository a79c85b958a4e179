"""The track of Chase Cards, and moving along it."""

from itertools import cycle, islice

from tablehand.core.names import counted
from tablehand.core.refusal import Refusal
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.derived.riding import together
from tablehand.games.savage.model.scenes import Chase
from tablehand.games.savage.scenes.common.staging import in_view, undecided, update

LONGEST_TRACK = 500
BUMP = -1


def chasing(play: Play, name: str) -> Chase | None:
    """The chase that is under way, if they are on its track."""
    chase = undecided(play, Chase)
    return chase if chase and name in chase.at else None


def as_one(play: Play, chase: Chase, name: str) -> list[str]:
    """Those on the track who move with `name`: their group, and all on the same mount."""
    found = [name]
    for member in found:
        group = play.characters[member].group
        fellows = (*together(play, member), *(play.members(group) if group else ()))
        found += [other for other in dict.fromkeys(fellows) if other not in found]
    return [one for one in chase.at if one in found]


def foes_of(play: Play, chase: Chase, name: str) -> list[Character]:
    """Those still standing. A player's line takes no account of anyone hidden."""
    side = play.characters[name].side
    own = as_one(play, chase, name)
    others = (play.characters[other] for other in chase.at if other not in own and play.sees(other))
    return [one for one in others if one.side != side and not one.incapacitated]


def has_escaped(play: Play, chase: Chase, name: str) -> bool:
    """Whether no one of their side is left on the track."""
    side = play.characters[name].side
    return all(play.characters[other].side != side for other in chase.at)


def shift(play: Play, name: str, cards: int) -> None:
    """Move them and all with them. It does nothing to someone who is in no chase."""
    chase = undecided(play, Chase)
    movers = as_one(play, chase, name) if chase else []
    if not (chase and movers and cards):
        return
    at = chase.at | {mover: chase.at[mover] + cards for mover in movers}
    _lay_cards(play, update(play, chase, at=at))
    first = play.characters[min(in_view(play, movers), key=lambda mover: mover != name)]
    way = f"{'moves up' if cards > 0 else 'drops back'} {counted(abs(cards), 'card')}"
    who = (first.group if movers[1:] else None) or first.name
    play.tell(f"{who} {way}, to {at[first.name]}.", first.name)


def _lay_cards(play: Play, chase: Chase) -> None:
    """Lengthen the track at either end, so that no position changes its number."""
    behind = max(0, chase.first - min(chase.at.values()))
    ahead = max(0, max(chase.at.values()) - (chase.first + len(chase.track) - 1))
    needed = behind + ahead
    if len(chase.track) + needed > LONGEST_TRACK:
        raise Refusal("too_large", f"A track has {LONGEST_TRACK} cards at most. Start a new chase.")
    # When the second deck runs out, its cards come round again.
    cards = tuple(islice(cycle(chase.deck + chase.track), needed))
    track = (*cards[:behind], *chase.track, *cards[behind:])
    update(play, chase, track=track, first=chase.first - behind, deck=chase.deck[needed:])


def use_move(play: Play, chase: Chase, name: str) -> None:
    update(play, chase, moved=tuple(dict.fromkeys((*chase.moved, *as_one(play, chase, name)))))
