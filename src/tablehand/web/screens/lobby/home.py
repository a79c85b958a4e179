"""Home: the GM's campaigns, or for anyone else the way in."""

import asyncio
from collections.abc import Callable
from typing import Any

from litestar import Response, get, post, route
from litestar.params import FromPath, JSONBody
from litestar.response import Redirect

from tablehand.core.names import fold
from tablehand.core.refusal import Refusal
from tablehand.games import all_games, load_game
from tablehand.store import CampaignRecord, Store
from tablehand.table.creation import create_campaign, create_sample
from tablehand.table.packs.verbs import built_in_line, read_built_in_packs
from tablehand.web.guards import limits
from tablehand.web.guards.errors import OUT_OF_DATE
from tablehand.web.rendering import html
from tablehand.web.rooms.access import (
    SEAT_COOKIE,
    AnyRequest,
    address_of,
    as_code,
    gm_cookie,
    gm_only,
    guest_by_cookie,
    has_gm_cookie,
    hub_of,
    sign_in,
    unrecognised,
)
from tablehand.web.screens.page import Posted, Values, first


def _gm_home(store: Store) -> Response[str]:
    games = {game.name: game for game in all_games()}
    packs = {name: read_built_in_packs(game) for name, game in games.items()}
    return html("home.html", {"games": games, "packs": packs, "campaigns": store.campaigns()})


def _door(request: AnyRequest) -> Response[str]:
    ids = [
        name.removeprefix(SEAT_COOKIE) for name in request.cookies if name.startswith(SEAT_COOKIE)
    ]
    guests = filter(None, (guest_by_cookie(request, campaign) for campaign in ids[:20]))
    return html("door.html", {"seated_at": [guest.room.record for guest in guests]})


@get("/")
async def home(request: AnyRequest) -> Response[Any]:
    if code := as_code(request.query_params.get("code", "")):
        return Redirect(f"/join/{code}")
    if has_gm_cookie(request):
        return await asyncio.to_thread(_gm_home, hub_of(request).store)
    hub_of(request).allowances.others.spend(address_of(request))
    return await asyncio.to_thread(_door, request)


@get("/gm/{token:str}")
async def gm_link(request: AnyRequest, token: FromPath[str]) -> Response[Any]:
    hub = hub_of(request)
    if not hub.is_gm(token):
        raise unrecognised(request, "That is not this table's GM link. Copy it from the terminal.")
    response = Redirect("/")
    sign_in(request, response, gm_cookie(hub), token)
    return response


def _sample(store: Store, values: Values) -> CampaignRecord:
    return create_sample(store, load_game(first(values, "game")))


def _new(store: Store, values: Values) -> CampaignRecord:
    game = first(values, "game")
    packs = [built_in_line(pack) for pack in values.get(f"packs.{game}", ()) if pack]
    return create_campaign(store, first(values, "name"), game, packs)


def _chosen(store: Store, values: Values) -> CampaignRecord:
    """By its id, since a name on a page left open may be another campaign's by now."""
    record = store.by_id(first(values, "campaign"))
    if record is None:
        raise Refusal("unknown_name", "That campaign has been deleted. Reload this page.")
    return record


def _rename(store: Store, values: Values) -> None:
    store.rename(_chosen(store, values).id, first(values, "name"))


def _archive(store: Store, values: Values) -> None:
    record = _chosen(store, values)
    store.archive(record.id, archived=first(values, "archived") == "yes")


def _delete(store: Store, values: Values) -> None:
    record = _chosen(store, values)
    if fold(first(values, "name").strip()) != fold(record.name):
        raise Refusal("bad_value", f'To delete it for good, type its name: "{record.name}".')
    store.delete(record.id)


_FORMS: dict[str, Callable[[Store, Values], CampaignRecord | None]] = {
    "sample": _sample,
    "new": _new,
    "rename": _rename,
    "archive": _archive,
    "delete": _delete,
}


@post("/", guards=[gm_only], status_code=200, request_max_body_size=limits.API_BODY)
async def manage(request: AnyRequest, data: JSONBody[Posted]) -> dict[str, Any]:
    hub = hub_of(request)
    if data.form not in _FORMS:
        raise Refusal("syntax", OUT_OF_DATE)
    made = await asyncio.to_thread(_FORMS[data.form], hub.store, data.values)
    if made:
        hub.on_founding(made)
    return {"ok": True, "go": f"/c/{made.id}/table" if made else "/"}


@route("/health", http_method=["GET", "HEAD"])
async def health(request: AnyRequest) -> dict[str, bool]:
    """503 while the database cannot be read."""
    await asyncio.to_thread(hub_of(request).store.head, "")
    return {"ok": True}


ROUTES = (home, gm_link, manage, health)
