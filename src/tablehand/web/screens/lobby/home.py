"""Home: the GM's campaigns, or for anyone else the way in."""

import asyncio
from collections.abc import Callable
from typing import Any

from litestar import Response, get, post, route
from litestar.params import JSONBody
from litestar.response import Redirect

from tablehand.core.names import fold
from tablehand.core.refusal import Refusal
from tablehand.games import all_games, load_game
from tablehand.store import CampaignRecord, Store
from tablehand.store.gm_links import GmLinks
from tablehand.table.creation import create_campaign, create_sample
from tablehand.table.packs.verbs import built_in_line, read_built_in_packs
from tablehand.web.guards import limits
from tablehand.web.guards.errors import OUT_OF_DATE
from tablehand.web.rendering import html
from tablehand.web.rooms.access import (
    OWN_GM_COOKIE,
    SEAT_COOKIE,
    AnyRequest,
    address_of,
    as_code,
    gm_only,
    guest_by_cookie,
    has_gm_cookie,
    hub_of,
)
from tablehand.web.screens.lobby import gm_links, overview
from tablehand.web.screens.page import Posted, Values, first


def _gm_home(request: AnyRequest) -> Response[str]:
    hub = hub_of(request)
    games = {game.name: game for game in all_games()}
    packs = {name: read_built_in_packs(game) for name, game in games.items()}
    listed = overview.campaigns(hub)
    context = {
        "games": games,
        "packs": packs,
        "campaigns": [one.record for one in listed],
        "current": [one for one in listed if not one.record.archived],
        "archived": [one for one in listed if one.record.archived],
        "gm_links": gm_links.shown(request),
    }
    return html("lobby/home.html", context)


def _door(request: AnyRequest) -> Response[str]:
    names = (name for name in request.cookies if name.startswith((OWN_GM_COOKIE, SEAT_COOKIE)))
    ids = list(dict.fromkeys(name.rpartition("-")[2] for name in names))
    guests = filter(None, (guest_by_cookie(request, campaign) for campaign in ids[:20]))
    return html("lobby/door.html", {"seated_at": [guest.room.record for guest in guests]})


@get("/")
async def home(request: AnyRequest) -> Response[Any]:
    if code := as_code(request.query_params.get("code", "")):
        return Redirect(f"/join/{code}")
    if await asyncio.to_thread(has_gm_cookie, request):
        return await asyncio.to_thread(_gm_home, request)
    hub_of(request).allowances.others.spend(address_of(request))
    return await asyncio.to_thread(_door, request)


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


def _new_own_link(store: Store, values: Values) -> None:
    GmLinks(store).replace_own(_chosen(store, values).id)


def _remove_own_link(store: Store, values: Values) -> None:
    GmLinks(store).remove_own(_chosen(store, values).id)


_LINK_FORMS = {"new-own-link": _new_own_link, "remove-own-link": _remove_own_link}
_FORMS: dict[str, Callable[[Store, Values], CampaignRecord | None]] = {
    "sample": _sample,
    "new": _new,
    "rename": _rename,
    "archive": _archive,
    "delete": _delete,
}


@post("/", guards=[gm_only], status_code=200, request_max_body_size=limits.API_BODY)
async def manage(request: AnyRequest, data: JSONBody[Posted]) -> Response[Any]:
    hub = hub_of(request)
    if data.form == "new-gm-link":
        return await asyncio.to_thread(gm_links.replace_main, request)
    if data.form in _LINK_FORMS:
        await asyncio.to_thread(_LINK_FORMS[data.form], hub.store, data.values)
        return Response({"ok": True, "go": gm_links.ON_HOME})
    if data.form not in _FORMS:
        raise Refusal("syntax", OUT_OF_DATE)
    made = await asyncio.to_thread(_FORMS[data.form], hub.store, data.values)
    if made:
        hub.on_new_campaign(made)
    return Response({"ok": True, "go": f"/c/{made.id}/table" if made else "/"})


@route("/health", http_method=["GET", "HEAD"])
async def health(request: AnyRequest) -> dict[str, bool]:
    """503 while the database cannot be read."""
    await asyncio.to_thread(hub_of(request).store.head, "")
    return {"ok": True}


ROUTES = (home, gm_links.follow, manage, health)
