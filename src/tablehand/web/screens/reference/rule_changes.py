"""Asking the GM first, when a switch or a pack would change a sheet."""

import asyncio
from collections.abc import Sequence
from typing import Any

from tablehand.core.language.line import Line
from tablehand.core.refusal import Refusal
from tablehand.table.reports.rule_changes import sheet_changes
from tablehand.web.rooms.access import Guest


async def ask_about_sheets(guest: Guest, lines: Sequence[Line]) -> dict[str, Any] | None:
    """The answer that has the page ask, or None if the lines may simply be run."""
    live = guest.room.live
    try:
        changes = await asyncio.to_thread(sheet_changes, live.game, live.present.state, lines)
    except Refusal:
        return None  # Running them refuses in the same words, or answers a retry as before.
    return {"ok": False, "sheet_changes": changes} if changes else None
