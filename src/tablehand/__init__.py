"""Bookkeeping for role-playing games at a real table.

The names in `__all__` are the library. Every submodule is private and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tablehand.core.refusal import Refusal
    from tablehand.notation import Odds, Rolled, chances, odds, roll
    from tablehand.table.library import Campaign, open_campaign
    from tablehand.table.replies import Reply

__all__ = [
    "Campaign",
    "Odds",
    "Refusal",
    "Reply",
    "Rolled",
    "chances",
    "odds",
    "open_campaign",
    "roll",
]

# Imported on first use, so that rolling dice does not wait for the games to load.
_HOMES = {
    "Campaign": "table.library",
    "open_campaign": "table.library",
    "Odds": "notation",
    "odds": "notation",
    "chances": "notation",
    "Rolled": "notation",
    "roll": "notation",
    "Refusal": "core.refusal",
    "Reply": "table.replies",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    found = globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return found
