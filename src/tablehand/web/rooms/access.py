"""Who a request comes from."""

import asyncio
import hmac
import re
from typing import Any

from litestar import Request, Response
from litestar.connection import ASGIConnection
from msgspec import Struct

from tablehand.core.refusal import Refusal
from tablehand.store.gm_links import same_token
from tablehand.store.seats import Seat, token_hash
from tablehand.table.viewing.viewers import DISPLAY, THE_GM, Viewer
from tablehand.web.guards.errors import Denied
from tablehand.web.rooms.hub import Hub, Room

Connection = ASGIConnection[Any, Any, Any, Any]
AnyRequest = Request[Any, Any, Any]

OWN_GM_COOKIE = "tablehand-own-gm-"
SEAT_COOKIE = "tablehand-seat-"
DISPLAY_COOKIE = "tablehand-display-"
_COOKIE_SECONDS = 400 * 24 * 3600  # As long as a browser will keep one.
OLD_GM_LINK = (
    "That GM link is wrong, or has been replaced. "
    "Get the present one from tablehand gm-link, or from whoever hosts the table."
)
WRONG_CODE = "That join code is not in use. Ask the GM for tonight's."
_NO_SEAT = "You have no seat at this table. Scan the join code."
_SEAT_ENDED = "The GM has freed this phone's seat, or given it to another. Scan the join code."


class Guest(Struct, frozen=True):
    """Someone let into a room."""

    hub: Hub
    room: Room
    viewer: Viewer
    seat: Seat | None = None


def hub_of(connection: Connection) -> Hub:
    hub: Hub = connection.app.state.hub
    return hub


def address_of(connection: Connection) -> str:
    return connection.client.host if connection.client else ""


def gm_cookie(hub: Hub) -> str:
    """Cookies ignore the port, and one laptop may run two tables."""
    return f"tablehand-gm-{token_hash(hub.signing_key)[:8]}"


def sign_in(connection: Connection, response: Response[Any], cookie: str, token: str) -> None:
    secure = connection.scope["scheme"] == "https"
    response.set_cookie(cookie, token, _COOKIE_SECONDS, httponly=True, secure=secure)


def has_gm_cookie(connection: Connection) -> bool:
    """Off the event loop."""
    hub = hub_of(connection)
    return hub.is_main_token(connection.cookies.get(gm_cookie(hub), ""))


def bearer(connection: Connection) -> str:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def seems_to_be_gm(connection: Connection) -> bool:
    """Only for wording a fault: it does not ask the database, which may be what is at fault."""
    hub = hub_of(connection)
    tokens = (connection.cookies.get(gm_cookie(hub), ""), bearer(connection))
    return any(same_token(token, hub.gm_token) for token in tokens)


async def gm_only(connection: Connection, _: object) -> None:
    """A guard for pages outside any campaign."""
    if not await asyncio.to_thread(has_gm_cookie, connection):
        raise unrecognised(connection, "Only the GM can do that. Open the GM link first.")
    hub_of(connection).allowances.gm.spend("")


def unrecognised(connection: Connection, message: str) -> Denied:
    """A 401, which is counted against the rate limit of its address."""
    hub_of(connection).allowances.others.spend(address_of(connection))
    return Denied(401, "forbidden", message)


def recognise(hub: Hub, room: Room, token: str) -> Guest | None:
    if any(same_token(token, kept) for kept in room.gm_tokens):
        return Guest(hub, room, THE_GM)
    digest = token_hash(token)
    for seat in room.seats:
        if hmac.compare_digest(seat.token_hash, digest):
            return Guest(hub, room, Viewer("player", seat.id, frozenset(seat.characters)), seat)
    if hmac.compare_digest(digest, token_hash(hub.display_token(room.record))):
        return Guest(hub, room, DISPLAY)
    return None


def pace(connection: Connection, guest: Guest) -> None:
    """Count a request against its sender's rate limit."""
    allowances = guest.hub.allowances
    allowance = allowances.gm if guest.viewer.is_gm else allowances.others
    allowance.spend(guest.viewer.seat or address_of(connection))


def _tokens(connection: Connection, campaign: str) -> list[str]:
    names = [gm_cookie(hub_of(connection))]
    names += [prefix + campaign for prefix in (OWN_GM_COOKIE, SEAT_COOKIE, DISPLAY_COOKIE)]
    return [connection.cookies[name] for name in names if name in connection.cookies]


def guest_in(connection: Connection, room: Room) -> Guest | None:
    """By the seats as they were last read."""
    hub = hub_of(connection)
    tokens = _tokens(connection, room.record.id)
    return next(filter(None, (recognise(hub, room, token) for token in tokens)), None)


def guest_by_cookie(connection: Connection, campaign: str) -> Guest | None:
    """Off the event loop. Reads the seats afresh, since another server may have freed one."""
    hub = hub_of(connection)
    room = hub.open(hub.store.by_id, campaign) if _tokens(connection, campaign) else None
    if room is None and has_gm_cookie(connection):
        raise Refusal("unknown_name", "There is no such campaign. Choose one at Home.")
    return guest_in(connection, room) if room else None


def _why_turned_away(connection: Connection, campaign: str) -> str:
    hub = hub_of(connection)
    if {gm_cookie(hub), OWN_GM_COOKIE + campaign} & set(connection.cookies):
        return OLD_GM_LINK
    token = connection.cookies.get(SEAT_COOKIE + campaign)
    room = hub.rooms.get(campaign)
    if token is None or room is None:
        return _NO_SEAT
    return room.farewells.get(token_hash(token), _SEAT_ENDED)


async def admit(connection: Connection, campaign: str) -> Guest:
    """Whoever this browser is at this campaign."""
    guest = await asyncio.to_thread(guest_by_cookie, connection, campaign)
    if guest is None:
        raise unrecognised(connection, _why_turned_away(connection, campaign))
    pace(connection, guest)
    return guest


async def admit_gm(connection: Connection, campaign: str) -> Guest:
    guest = await admit(connection, campaign)
    if not guest.viewer.is_gm:
        raise Refusal("forbidden", "Only the GM can do that. Ask them.")
    return guest


def as_code(typed: str) -> str:
    return re.sub("[^0-9A-Z]", "", typed.upper())


def check_guess(connection: Connection, *, right: bool) -> None:
    """Call it after the last await, so that guesses sent together are each counted."""
    guesses = hub_of(connection).allowances.guesses
    address = address_of(connection)
    guesses.check(address)
    if not right:
        guesses.spend(address)
        raise Refusal("forbidden", WRONG_CODE)


def origin_of(connection: Connection) -> str:
    secure = connection.scope["scheme"] in ("https", "wss")
    scheme = "https" if secure else "http"
    return f"{scheme}://{connection.headers.get('host', '')}"
