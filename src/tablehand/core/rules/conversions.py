"""Bringing the sheets into line with changed rules, in a way that changing back undoes."""

from typing import Any

from msgspec import json
from msgspec.structs import replace

from tablehand.core.model.state import C, Conversion
from tablehand.core.names import listed
from tablehand.core.play import AnyPlay

_ABSENT = object()


def convert_sheets(play: AnyPlay, former: AnyPlay) -> None:
    """Call it once `play` has its new switches and packs. `former` has the old."""
    play.reload_content()
    for name, old in former.characters.items():
        restored = _restored(play, old)
        new = play.game.conformed(play, restored, former)
        if new != restored:
            new = replace(new, conversions=(*new.conversions, _conversion(restored, new)))
        play.store(new)
        if new != old:
            _tell(play, former, name)


def _conversion(old: C, new: C) -> Conversion:
    fields = [f for f in old.__struct_fields__ if getattr(old, f) != getattr(new, f)]
    before, after = (json.encode({f: getattr(one, f) for f in fields}) for one in (old, new))
    return Conversion(before.decode(), after.decode())


def _restored(play: AnyPlay, character: C) -> C:
    """With each conversion taken back that these rules allow, alone or with the later ones."""
    kept: list[Conversion] = []
    for conversion in reversed(character.conversions):
        if _suits(play, earlier := _taken_back(character, [*kept, conversion])):
            character = earlier
            kept = []
        elif _suits(play, earlier := _taken_back(character, [conversion])):
            character = earlier
        else:
            kept.append(conversion)
    return replace(character, conversions=tuple(reversed(kept)))


def _suits(play: AnyPlay, character: C) -> bool:
    return bool(play.game.conformed(play, character, play) == character)


def _taken_back(character: C, conversions: list[Conversion]) -> C:
    fields = json.decode(json.encode(character))
    for one in conversions:
        fields = _reverted(fields, json.decode(one.before), json.decode(one.after))
    return json.decode(json.encode(fields), type=type(character))


def _reverted(now: Any, before: Any, after: Any) -> Any:
    """`before`, but for whatever has been edited since it became `after`."""
    if now == after:
        return before
    if all(isinstance(one, dict) for one in (now, before, after)):
        merged = {
            key: _reverted(*(one.get(key, _ABSENT) for one in (now, before, after)))
            for key in now | before
        }
        return {key: value for key, value in merged.items() if value is not _ABSENT}
    if all(isinstance(one, list) for one in (now, before, after)):
        lost = [item for item in before if item not in after and item not in now]
        return [item for item in now if item in before or item not in after] + lost
    return now


def _tell(play: AnyPlay, former: AnyPlay, name: str) -> None:
    before, after = (play.game.sheet(one, one.characters[name]) for one in (former, play))
    changes = [
        f"{key.replace('_', ' ')} {before.get(key) or 'none'} → {after.get(key) or 'none'}"
        for key in before | after
        if before.get(key) != after.get(key) and {before.get(key), after.get(key)} != {None, "0"}
    ]
    if changes:
        play.tell_numbers(f"{name}: {listed(changes)}.", name)
