"""`tablehand gm-link`."""

import sys

from msgspec import json

from tablehand.cli.options import Db, Json
from tablehand.cli.output import print_json
from tablehand.core.refusal import Refusal
from tablehand.store import Store
from tablehand.store.gm_links import GmLinks
from tablehand.web.network import Address


def gm_link(
    *, new: bool = False, campaign: str | None = None, db: Db = None, as_json: Json = False
) -> None:
    """Print the GM link, at the address where the table was last served.

    Parameters
    ----------
    new
        Replace it. The old link stops working at once, on every server.
    campaign
        That campaign's own link, which opens no other.
    """
    with Store(db, create=False) as store:
        address = json.decode(store.served_at() or "{}", type=Address)
        if campaign is None:
            origin = address.url
            token = _main_token(store, new=new)
        else:
            origin = address.to_share()
            token = _own_token(store, campaign, new=new)
    url = f"{origin}/gm/{token}"
    if as_json:
        print_json({"ok": True, "gm_url": url, "gm_token": token})
    else:
        print(url)


def _main_token(store: Store, *, new: bool) -> str:
    if not new:
        return store.gm_token()
    links = GmLinks(store)
    token = links.replace_main()
    if links.own_tokens():
        print("Campaigns' own links were replaced too. Send each GM theirs.", file=sys.stderr)
    return token


def _own_token(store: Store, campaign: str, *, new: bool) -> str:
    links = GmLinks(store)
    record = store.named(campaign)
    token = links.replace_own(record.id) if new else links.own_tokens().get(record.id)
    if token is None:
        advice = f'"{record.name}" has no GM link of its own. Add --new to make one.'
        raise Refusal("unknown_name", advice)
    return token
