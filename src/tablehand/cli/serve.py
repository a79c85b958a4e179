"""`tablehand serve`, and `tablehand` alone."""

import sys
import threading
import webbrowser
from contextlib import nullcontext
from typing import Annotated

import segno
from cyclopts import Parameter
from wakepy import keep

from tablehand.cli.options import Db, Flag, Json
from tablehand.cli.output import print_json
from tablehand.store import CampaignRecord, Store
from tablehand.web import server
from tablehand.web.network import is_local, join_origins
from tablehand.web.rooms.hub import Hub

_EVERYWHERE = ("0.0.0.0", "::")


def serve(
    *,
    db: Db = None,
    host: str = "0.0.0.0",
    port: int = 8555,
    as_json: Json = False,
    verbose: Flag = False,
    browser: Annotated[bool, Parameter(name="--open", negative="")] = False,
) -> None:
    """Run the table until it is stopped.

    Parameters
    ----------
    host
        The address to listen on. The default is all of them, so that phones can join.
    port
        0 picks a free one.
    verbose
        Log every request.
    browser
        Open the GM's page, and keep the laptop awake.
    """
    with server.listen(host, port) as listener, Store(db) as store:
        hub = Hub(store, listener.getsockname()[1], host)
        name = "127.0.0.1" if host in _EVERYWHERE else f"[{host}]" if ":" in host else host
        url = f"http://{name}:{hub.port}"
        gm_url = f"{url}/gm/{hub.gm_token}"

        def ready() -> None:
            if as_json:
                print_json({"url": url, "gm_url": gm_url, "gm_token": hub.gm_token})
                return
            _welcome(hub, gm_url, url)
            if browser:
                # With no desktop, opening a browser can block.
                threading.Thread(target=webbrowser.open, args=[gm_url], daemon=True).start()

        with keep.running(on_fail="pass") if browser else nullcontext():
            server.run(hub, listener, ready, verbose=verbose)


def _welcome(hub: Hub, gm_url: str, url: str) -> None:
    print(f"The table is running. Ctrl-C stops it, and nothing is lost.\n\nGM link: {gm_url}")
    if not join_origins(hub.host, hub.port):
        print(
            f"\nPhones cannot reach {hub.host}. Start it without --host to let them in."
            if is_local(url) and hub.host not in _EVERYWHERE
            else "\nThis computer is on no network, so phones cannot join yet. Connect it to their "
            "Wi-Fi or to a phone's hotspot (no internet is needed); the GM screen will follow."
        )
    hub.on_founding = lambda record: _invite(hub, record)
    latest = next((record for record in hub.store.campaigns() if not record.archived), None)
    if latest:
        _invite(hub, latest)
    else:
        print("\nOpen a sample or make a campaign there, and its join code appears here too.")
    sys.stdout.flush()


def _invite(hub: Hub, record: CampaignRecord) -> None:
    print(f"\nJoin code for {record.name}: {record.join_code}")
    for origin in join_origins(hub.host, hub.port)[:1]:
        link = f"{origin}/join/{record.join_code}"
        print(f"Players scan this, or open {link}")
        segno.make(link).terminal(compact=True, border=2)
    sys.stdout.flush()
