"""Who an API request comes from, by its bearer token."""

import asyncio

from tablehand.core.refusal import Refusal
from tablehand.store.gm_links import GmLinks, same_token
from tablehand.store.seats import is_seated
from tablehand.web.rooms.access import (
    Connection,
    Guest,
    bearer,
    hub_of,
    pace,
    recognise,
    unrecognised,
)
from tablehand.web.rooms.hub import Hub, Room

_NO_TOKEN = "Send a valid token, as: Authorization: Bearer TOKEN"


def _campaign_name(connection: Connection) -> str:
    """Litestar's path parameters are unquoted twice, which spoils a name such as `100%41`."""
    return [part for part in connection.scope["path"].split("/") if part][2]


def room_named(connection: Connection) -> Room | None:
    hub = hub_of(connection)
    return hub.open(hub.store.find, _campaign_name(connection))


def no_such_campaign(connection: Connection) -> Refusal:
    return Refusal(
        "unknown_name", f'There is no campaign "{_campaign_name(connection)}". Check its name.'
    )


def _is_at_a_campaign(hub: Hub, token: str) -> bool:
    return is_seated(hub.store, token) or GmLinks(hub.store).campaign_of(token) is not None


def _guest(connection: Connection, token: str) -> Guest | None:
    hub = hub_of(connection)
    room = room_named(connection)
    guest = recognise(hub, room, token) if room else None
    if guest is None and (hub.is_main_token(token) or _is_at_a_campaign(hub, token)):
        if room:
            raise Refusal("forbidden", "That token is another campaign's. Join this one first.")
        raise no_such_campaign(connection)
    return guest


async def admit_bearer(connection: Connection, token: str) -> Guest:
    guest = await asyncio.to_thread(_guest, connection, token) if token else None
    if guest is None:
        raise unrecognised(connection, _NO_TOKEN)
    pace(connection, guest)
    return guest


async def token_holder_only(connection: Connection, _: object) -> None:
    """A guard, so that a stranger is turned away before their body is read."""
    connection.state.guest = await admit_bearer(connection, bearer(connection))


def _is_known(connection: Connection, token: str) -> bool:
    hub = hub_of(connection)
    displays = (hub.display_token(record) for record in hub.store.campaigns())
    return _is_at_a_campaign(hub, token) or any(same_token(token, one) for one in displays)


async def main_gm_only(connection: Connection, _: object) -> None:
    hub = hub_of(connection)
    token = bearer(connection)
    if await asyncio.to_thread(hub.is_main_token, token):
        hub.allowances.gm.spend("")
        return
    stranger = unrecognised(connection, _NO_TOKEN)
    if await asyncio.to_thread(_is_known, connection, token):
        raise Refusal("forbidden", "Only the main GM link can create a campaign. Ask its holder.")
    raise stranger
