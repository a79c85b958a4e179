"""Updating characters from a file: what would change is shown, and then done as one step."""

import secrets
from weakref import WeakKeyDictionary

from msgspec import Struct

from tablehand.core.refusal import Refusal
from tablehand.exchange.updates import Update, plan_update
from tablehand.web.rooms.hub import Room
from tablehand.web.screens.page import Outcome, Page, Values, first

STALE_PREVIEW = "This preview is out of date. Close it, and preview the file again."


class _Preview(Struct, frozen=True):
    id: str
    data: bytes
    update: Update


_previews: WeakKeyDictionary[Room, _Preview] = WeakKeyDictionary()


def preview(page: Page, data: bytes) -> str:
    update = plan_update(page.game, page.present.state, data)
    waiting = _previews[page.room] = _Preview(secrets.token_hex(8), data, update)
    return page.render("prep/dialogs/update.html", {"id": waiting.id, "update": update})


def confirm(page: Page, values: Values) -> Outcome:
    """Play may have gone on meanwhile, and only what the GM was shown is done."""
    waiting = _previews.get(page.room)
    if (
        waiting is None
        or waiting.id != first(values, "id")
        or waiting.update != plan_update(page.game, page.present.state, waiting.data)
    ):
        raise Refusal("stale", STALE_PREVIEW)
    return Outcome(waiting.update.lines, page.url("table"))
