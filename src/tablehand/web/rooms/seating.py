"""Taking, asking for, handing over and freeing seats. All of it runs off the event loop."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from tablehand.core.language.line import Line, line
from tablehand.core.model.state import Character
from tablehand.core.names import look_up, new_name
from tablehand.core.refusal import Refusal
from tablehand.store.seats import Seat, Seats, new_seat
from tablehand.table.viewing.viewers import DISPLAY, THE_GM, Viewer
from tablehand.table.viewing.views import View
from tablehand.web.guards import limits
from tablehand.web.network import has_gone
from tablehand.web.rooms.hub import Room


def holder(room: Room, character: str) -> Seat | None:
    return next((seat for seat in room.seats if character in seat.characters), None)


@contextmanager
def _changing(room: Room) -> Iterator[Seats]:
    with room.store.writing(room.record.id):
        room.read_seats()
        yield Seats(room.store, room.record.id)
    room.read_seats()


def _own_or_new(room: Room, seat: Seat | None, host: str) -> tuple[Seat, str | None]:
    own = next((other for other in room.seats if seat and other.id == seat.id), None)
    if own is None and len(room.seats) >= limits.SEATS_PER_CAMPAIGN:
        raise Refusal("too_large", "This table is full. Ask the GM to free a seat.")
    return (own, None) if own else new_seat(host)


def _end(room: Room, seats: Seats, seat: Seat, why: str) -> None:
    room.farewells[seat.token_hash] = why
    if len(room.farewells) > limits.SEATS_PER_CAMPAIGN:
        del room.farewells[next(iter(room.farewells))]
    seats.free(seat.id)


def _hand_over(room: Room, seats: Seats, seat: Seat, character: str) -> None:
    if (old := holder(room, character)) and old.id != seat.id:
        left = tuple(name for name in old.characters if name != character)
        if left:
            seats.keep(replace(old, characters=left))
        else:
            why = f"{character} has moved to another phone. To come back, scan the join code."
            _end(room, seats, old, why)
    characters = tuple(dict.fromkeys((*seat.characters, character)))
    seats.keep(replace(seat, characters=characters, asking=None))


def take(room: Room, seat: Seat | None, typed: str, host: str, *, ask: bool) -> str | None:
    """Sit as a hero, or with `ask` put a taken one to the GM. Gives a new seat's token."""
    seen = {one.name: one for one in View(room.live.game, room.live.present.state, DISPLAY).seen()}
    name = look_up("character", typed, seen)
    if seen[name].npc:
        raise Refusal("forbidden", f"{name} is the GM's character. Choose a hero.")
    with _changing(room) as seats:
        seat, token = _own_or_new(room, seat, host)
        old = holder(room, name)
        # When the laptop changes network, every phone loses its cookie through no fault of its own.
        if old is None or old.id == seat.id or (ask and has_gone(old.host)):
            _hand_over(room, seats, seat, name)
        elif ask:
            seats.keep(replace(seat, asking=name))
        else:
            raise Refusal("forbidden", f"{name}'s seat is taken. Ask the GM to free it.")
    return token


def build(room: Room, seat: Seat | None, typed: str, host: str) -> tuple[str, str | None]:
    """Sit as a new hero of one's own. Gives the hero's name, and a new seat's token."""
    name = new_name(typed)
    with room.building:
        seat, token = _own_or_new(room, seat, host)
        if len(seat.characters) >= limits.HEROES_PER_SEAT:
            message = f"You have {len(seat.characters)} heroes already. Ask the GM to add another."
            raise Refusal("too_large", message)
        reply = room.live.run([line("add", name)], Viewer("player", seat.id, frozenset([name])))
        if reply.refusal:
            raise reply.refusal
        with _changing(room) as seats:
            latest = next((other for other in room.seats if other.id == seat.id), seat)
            _hand_over(room, seats, latest, name)
    return name, token


def answer(room: Room, seat_id: str, *, approve: bool) -> None:
    """The GM's answer to a phone that has asked for a taken seat."""
    with _changing(room) as seats:
        for seat in room.seats:
            if seat.id == seat_id and seat.asking:
                if approve:
                    _hand_over(room, seats, seat, seat.asking)
                elif seat.characters:
                    seats.keep(replace(seat, asking=None))
                else:
                    why = f"The GM has kept {seat.asking} on the other phone."
                    _end(room, seats, seat, f"{why} Scan the join code to choose another hero.")


def _seat_with(room: Room, seat_id: str) -> Seat:
    seat = next((one for one in room.seats if one.id == seat_id and one.characters), None)
    if seat is None:
        raise Refusal("stale", "That seat has been freed. Choose another.")
    return seat


def _as_gm(room: Room, sent: Line) -> None:
    if refusal := room.live.run([sent], THE_GM).refusal:
        raise refusal


def _named(room: Room, name: str) -> list[Character]:
    """A character, or the members of a group."""
    characters = room.live.present.state.characters.values()
    named = [one for one in characters if name in (one.name, one.group)]
    if not named:
        raise Refusal("unknown_name", "That character is no longer at the table. Choose another.")
    return named


def give_ally(room: Room, seat_id: str, name: str) -> None:
    """Let a seat run an NPC or a group too. They stop being NPCs, whose numbers are secret."""
    hero = _named(room, _seat_with(room, seat_id).characters[0])[0]
    allies = _named(room, name)
    if any(one.hidden for one in allies):
        raise Refusal("bad_value", f"{name} is hidden from the players. Reveal them first.")
    _as_gm(room, Line("set", (name,), dict(room.live.game.as_ally(hero))))
    for ally in allies:
        with _changing(room) as seats:
            _hand_over(room, seats, _seat_with(room, seat_id), ally.name)


def take_back(room: Room, seat_id: str, name: str) -> None:
    """Make an ally an NPC again."""
    names = {one.name for one in _named(room, name)}
    _seat_with(room, seat_id)
    _as_gm(room, line("set", name, npc=True))
    with _changing(room) as seats:
        seat = _seat_with(room, seat_id)
        seats.keep(replace(seat, characters=tuple(n for n in seat.characters if n not in names)))


def free(room: Room, seat_id: str) -> None:
    with _changing(room) as seats:
        seats.free(seat_id)
