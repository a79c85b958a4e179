"""Opening a campaign that must exist already, so that a mistyped --db creates nothing."""

from collections.abc import Iterator
from contextlib import contextmanager

from tablehand.core.refusal import Refusal
from tablehand.store import Missing, Store
from tablehand.table.campaigns import LiveCampaign
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View


@contextmanager
def open_existing(db: str | None, campaign: str) -> Iterator[LiveCampaign]:
    try:
        store = Store(db, create=False)
    except Missing as missing:
        raise Refusal("unknown_name", f'There is no campaign "{campaign}". {missing}') from None
    with store:
        yield LiveCampaign(store, store.named(campaign))


def gm_view(live: LiveCampaign) -> View:
    return View(live.game, live.present.state, THE_GM)
