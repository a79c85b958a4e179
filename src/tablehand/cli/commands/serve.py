"""`tablehand serve`, and `tablehand` alone."""

import sys
import threading
import webbrowser
from contextlib import nullcontext, suppress
from typing import Annotated

import segno
from cyclopts import Parameter
from msgspec import json
from wakepy import keep

from tablehand.cli.options import Db, Json
from tablehand.cli.output import print_json
from tablehand.core.refusal import Refusal
from tablehand.store import CampaignRecord, Store
from tablehand.web import server
from tablehand.web.network import EVERYWHERE, as_origin, is_local
from tablehand.web.rooms.hub import Hub


def serve(
    *,
    db: Db = None,
    host: str = "0.0.0.0",
    port: int = 8555,
    public_url: str | None = None,
    as_json: Json = False,
    verbose: bool = False,
    browser: Annotated[bool, Parameter(name="--open")] = False,
) -> None:
    """Run the table until it is stopped.

    Parameters
    ----------
    host
        The address to listen on. The default is all of them, so that phones can join.
    port
        0 picks a free one.
    public_url
        Where a tunnel or proxy shows the table to players who are somewhere else.
    verbose
        Log every request.
    browser
        Open the GM's page, and keep the laptop awake.
    """
    public = "" if public_url is None else as_origin(public_url)
    with server.listening(host, port) as listeners, Store(db) as store:
        hub = Hub(store, listeners[0].getsockname()[1], host, public)
        with suppress(Refusal):  # A table that cannot save still starts, and says why.
            store.keep_served_at(json.encode(hub.address).decode())
        url = hub.address.url
        gm_url = f"{url}/gm/{hub.gm_token}"

        def ready() -> None:
            if as_json:
                print_json({"url": url, "gm_url": gm_url, "gm_token": hub.gm_token})
                return
            _welcome(hub, gm_url)
            if browser:
                # With no desktop, opening a browser can block.
                threading.Thread(target=webbrowser.open, args=[gm_url], daemon=True).start()

        # With only keep.running, a laptop that has Modern Standby sleeps when its screen does.
        with keep.presenting(on_fail="pass") if browser else nullcontext():
            server.run(hub, listeners, ready, verbose=verbose)


def _welcome(hub: Hub, gm_url: str) -> None:
    address = hub.address
    print(f"The table is running. Ctrl-C stops it, and nothing is lost.\n\nGM link: {gm_url}")
    if not address.origins():
        print(
            f"\nPhones cannot reach {address.host}. Start it without --host to let them in."
            if is_local(address.url) and address.host not in EVERYWHERE
            else "\nThis computer is on no network, so phones cannot join yet. Connect it to their "
            "Wi-Fi or to a phone's hotspot (no internet is needed); the GM screen will follow."
        )
    hub.on_new_campaign = lambda record: _invite(hub, record)
    latest = next((record for record in hub.store.campaigns() if not record.archived), None)
    if latest:
        _invite(hub, latest)
    else:
        print("\nOpen a sample or make a campaign there, and its join code appears here too.")
    sys.stdout.flush()


def _invite(hub: Hub, record: CampaignRecord) -> None:
    print(f"\nJoin code for {record.name}: {record.join_code}")
    for origin in hub.address.origins()[:1]:
        link = f"{origin}/join/{record.join_code}"
        print(f"Players scan this, or open {link}")
        segno.make(link).terminal(compact=True, border=2)
    if public_url := hub.address.public_url:
        print(f"A player who is somewhere else opens {public_url}/join/{record.join_code}")
    sys.stdout.flush()
