"""Who rides what, and where that puts them in a chase."""

from tablehand.games.savage.model.character import Character, Play

WORST_HANDLING = -4


def mount_of(play: Play, name: str) -> Character | None:
    """The animal or vehicle that they ride."""
    return next((play.characters[s.mount] for s in play.table.seats if s.rider == name), None)


def riders_of(play: Play, name: str) -> list[str]:
    """In the order that they boarded. The first drives."""
    return [seat.rider for seat in play.table.seats if seat.mount == name]


def driver_of(play: Play, name: str) -> str | None:
    return next(iter(riders_of(play, name)), None)


def carrier_of(play: Play, name: str) -> Character:
    """What they ride, or on foot themselves."""
    return mount_of(play, name) or play.characters[name]


def together(play: Play, name: str) -> list[str]:
    """A mount or vehicle and all on it, given any one of them."""
    carrier = carrier_of(play, name).name
    return [*riders_of(play, carrier), carrier]


def takes_turns(play: Play, character: Character) -> bool:
    return not (character.vehicle or (play.table.seats and riders_of(play, character.name)))


def handling_of(vehicle: Character) -> int:
    return max(vehicle.handling - vehicle.wounds, WORST_HANDLING)


def position_of(play: Play, name: str) -> int | None:
    """On the track of the chase that is under way, if they are in one."""
    chase = play.table.chase
    if chase is None or chase.result:
        return None
    return next((chase.at[one] for one in together(play, name) if one in chase.at), None)
