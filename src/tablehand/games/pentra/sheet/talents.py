"""Hindrances and Talents. Each shifts one trait, once, when it is gained or lost."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from tablehand.core.model.state import omitting
from tablehand.core.names import counted, signed
from tablehand.games.pentra.model.character import Character, in_words
from tablehand.games.pentra.model.content import Setting
from tablehand.games.pentra.model.dice import LADDER, stepped
from tablehand.games.pentra.model.pack import Row, Shift
from tablehand.games.pentra.model.switches import Rules

_NUMBERS = ("edge", "evasion", "health")
_ALSO_SHIFTED = {
    "death": ("max_death",),
    "edge": ("start_edge",),
    "health": ("max_health",),
    "drain": ("max_drain",),
}


def available(shifts: Mapping[str, Shift], rules: Rules) -> list[str]:
    return [name for name, shift in shifts.items() if rules.power or shift.field != "drain"]


def holding(
    character: Character,
    setting: Setting,
    rules: Rules,
    *,
    hindrances: tuple[str, ...] | None = None,
    talents: tuple[str, ...] | None = None,
) -> Character:
    """The character with these in place of their own, and with traits shifted to match."""
    hindrances = character.hindrances if hindrances is None else hindrances
    talents = character.talents if talents is None else talents
    net: Counter[Row] = Counter()
    for sign, names, known in (
        (-1, hindrances, setting.hindrances),
        (+1, character.hindrances, setting.hindrances),
        (+1, talents, setting.talents),
        (-1, character.talents, setting.talents),
    ):
        for name in names:
            if name in known:
                net[known[name].field] += sign * known[name].shift
    for row, by in net.items():
        if by:
            for key in (row, *_ALSO_SHIFTED.get(row, ())):
                character = _with_shift(character, row, key, by, rules)
    return replace(character, hindrances=hindrances, talents=talents)


def _with_shift(character: Character, row: Row, key: str, by: int, rules: Rules) -> Character:
    """What a limit stopped is counted first, so that no one gets back more than they lost."""
    old = getattr(character, key)
    stopped = character.unshifted.get(key, 0)
    if _shifted(row, old, stopped, rules) == old:
        by += stopped
    new = _shifted(row, old, by, rules)
    moved = new - old if row in _NUMBERS else LADDER.index(new) - LADDER.index(old)
    unshifted = omitting(key, character.unshifted) | ({key: by - moved} if by != moved else {})
    return replace(character, unshifted=unshifted, **{key: new})


def _shifted(row: Row, value: Any, by: int, rules: Rules) -> Any:
    """A shift never empties a die, passes the Edge cap, or takes Health to or from 0."""
    if row == "edge":
        return max(0, min(value + by, max(value, rules.edge_cap)))
    if row == "health":
        return max(1, value + by) if value else 0
    return max(0, value + by) if row in _NUMBERS else stepped(value, by, floor="d4")


def missing_first(character: Character, talent: str, setting: Setting) -> str | None:
    first = setting.talents[talent].requires
    return None if first in character.talents else first


def cancelled_by(character: Character, talent: str, setting: Setting) -> str | None:
    row = setting.talents[talent].field
    return next((h for h in character.hindrances if setting.hindrances[h].field == row), None)


def shift_words(shift: Shift, sign: int) -> str:
    if shift.field in _NUMBERS:
        return f"{in_words(shift.field)} {signed(sign * shift.shift)}"
    way = "larger" if sign > 0 else "smaller"
    return f"{in_words(shift.field)} Die {counted(shift.shift, 'size')} {way}"
