"""The difference between two states, as the log keeps it.

Opening a campaign only applies changes, so an old log reads the same after a rule is corrected.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal

from msgspec import Struct, convert, json, to_builtins

from tablehand.core.game import AnyGame
from tablehand.core.model.records import read_record
from tablehand.core.model.state import Settings, State
from tablehand.core.model.story import Article

Part = Literal["characters", "table", "rules", "packs", "settings", "pending", "story"]
_Fields = dict[str, Any]


class Change(Struct, frozen=True, array_like=True):
    """The fields of one item that differ. An added or removed item is None on one side."""

    part: Part
    key: str
    before: _Fields | None
    after: _Fields | None


def inverse(changes: Iterable[Change]) -> tuple[Change, ...]:
    return tuple(Change(c.part, c.key, c.after, c.before) for c in reversed(list(changes)))


def difference(before: State | None, after: State) -> tuple[Change, ...]:
    """The changes from `before` to `after`. With no `before`, they hold the whole of `after`."""
    old = _items(before) if before else {}
    return tuple(
        change
        for part, new in _items(after).items()
        for change in _differ(part, old.get(part), new)
    )


def pictures_in(changes: Iterable[Change]) -> set[str]:
    """The ids of the pictures that these changes put in the state."""
    holders = {"characters": "portrait", "story": "picture"}
    ids = (c.after.get(holders[c.part]) for c in changes if c.after and c.part in holders)
    return set(filter(None, ids))


def snapshot_of(state: State) -> bytes:
    return json.encode(difference(None, state))


def read_snapshot(body: str) -> list[Change]:
    """The changes that build the snapshot's state from an empty one."""
    return json.decode(body, type=list[Change])


def apply(game: AnyGame, state: State, changes: Iterable[Change]) -> State:
    """The state after `changes`. Items are decoded only at the end: old shapes may not decode."""
    items = _items(state)
    opened: dict[tuple[Part, str], _Fields | None] = {}
    for change in changes:
        place = change.part, change.key
        if change.before is None or change.after is None:
            opened[place] = change.after and dict(change.after)
        else:
            fields = opened.get(place) or to_builtins(items[change.part][change.key])
            fields.update(change.after)
            opened[place] = fields
    touched = {part: dict(items[part]) for part, _ in opened}
    for (part, key), fields in opened.items():
        if fields is None:
            touched[part].pop(key, None)
        else:
            touched[part][key] = decode_item(game, part, fields)
    now = items | touched
    characters = sorted(now["characters"].values(), key=lambda character: character.number)
    packs = tuple(now["packs"][key] for key in sorted(now["packs"], key=int))
    return State(
        characters={character.name: character for character in characters},
        table=now["table"][""],
        rules=now["rules"][""],
        packs=packs if "packs" in touched else state.packs,
        settings=now["settings"][""],
        pending=tuple(sorted(now["pending"].values(), key=lambda pending: pending.serial)),
        story=dict(now["story"]),
    )


def _items(state: State) -> dict[Part, Mapping[str, Any]]:
    return {
        "rules": {"": state.rules},
        "settings": {"": state.settings},
        "packs": {str(place): pack for place, pack in enumerate(state.packs)},
        "table": {"": state.table},
        "characters": state.characters,
        "pending": {pending.id: pending for pending in state.pending},
        "story": state.story,
    }


def _differ(part: Part, old: Mapping[str, Any] | None, new: Mapping[str, Any]) -> Iterator[Change]:
    old = old or {}
    for key in [key for key in old if key not in new]:
        yield Change(part, key, to_builtins(old[key]), None)
    for key, item in new.items():
        if key not in old:
            yield Change(part, key, None, to_builtins(item))
        elif old[key] is not item and old[key] != item:
            before = to_builtins(old[key])
            after = to_builtins(item)
            fields = [field for field in after if before[field] != after[field]]
            yield Change(part, key, {f: before[f] for f in fields}, {f: after[f] for f in fields})


def decode_item(game: AnyGame, part: Part, fields: _Fields) -> Any:
    if part == "pending":
        return read_record(fields, game.package)
    if part == "rules":
        fields = {**game.stored_without, **fields}
    types: dict[Part, Any] = {
        "characters": game.character,
        "table": game.table,
        "rules": game.rules,
        "packs": game.pack,
        "settings": Settings,
        "story": Article,
    }
    return convert(fields, types[part])
