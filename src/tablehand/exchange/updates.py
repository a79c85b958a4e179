"""Planning an update: the lines that bring characters already at the table up to a file."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.chance.sources import Chance
from tablehand.core.game import AnyGame
from tablehand.core.language.line import Line
from tablehand.core.language.values import TEXT_LIMIT, Prose
from tablehand.core.layouts.arrivals import Arrival
from tablehand.core.model.state import PLACE, State
from tablehand.core.names import fold, listed
from tablehand.core.play import AnyPlay
from tablehand.core.refusal import Refusal
from tablehand.exchange.differences import changes_between, outfit_of
from tablehand.exchange.imports import plan_of, warnings_of
from tablehand.exchange.reading import read
from tablehand.table.history.acts import ActBuilder
from tablehand.table.viewing.viewers import THE_GM

_FORCE = {"force": "yes"}


class Update(Struct, frozen=True):
    changes: dict[str, tuple[str, ...]]
    """For each character who was already here, what changes, in words."""
    added: tuple[str, ...]
    warnings: tuple[str, ...]
    lines: tuple[Line, ...]
    """Give them to `LiveCampaign.run` together. There are none if nothing changes."""


def plan_update(game: AnyGame, state: State, data: bytes) -> Update:
    """Those of the file who are not yet here are added. Refuses a fault anywhere in it."""
    known, new = _matched(state, read(game, state, data).whole())
    before = ActBuilder(game, state, 0).play
    builder = ActBuilder(game, state, 0)
    changes = {}
    lines: list[Line] = []
    warnings = list(warnings_of(known.values()))
    for name, one in known.items():
        written = _as_written(before, name, one)
        own = list(_lines(before, written, name, one))
        _play(builder, own, one)
        changes[name] = tuple(changes_between(before, builder.play, name))
        lines += own if changes[name] else ()
        warnings += () if one.kind == "row" else _kept(before, written, name)
    adding = plan_of(game, state, new)
    return Update(changes, adding.imported, (*warnings, *adding.warnings), (*lines, *adding.lines))


def _matched(state: State, arrivals: Sequence[Arrival]) -> tuple[dict[str, Arrival], list[Arrival]]:
    """Those who are here, by their name at the table, and the rest. A group's name is all of it."""
    answering: dict[str, list[str]] = {}
    for character in state.characters.values():
        for name in filter(None, (character.name, character.group)):
            answering.setdefault(fold(name), []).append(character.name)
    known = {}
    for one in arrivals:
        for name in answering.get(fold(one.name), ()):
            if name in known:
                raise Refusal("bad_value", f"This file has {name} twice. Take one out.")
            known[name] = one
    return known, [one for one in arrivals if fold(one.name) not in answering]


def _play(builder: ActBuilder, lines: Sequence[Line], one: Arrival) -> None:
    try:
        for line in lines:
            builder.move(line, THE_GM, Chance())
    except Refusal as refusal:
        raise refusal.at(one.place or one.name) from None


def _as_written(play: AnyPlay, name: str, one: Arrival) -> AnyPlay:
    """The character as an import would make them, alone at a table."""
    game = play.game
    bare = replace(play.state(), characters={})
    rest = game.sheet(play, play.characters[name]) if one.kind == "row" else {}
    fields = Line("add", (), rest).having(one.fields).options
    alone = replace(one, name=name, group=None, fields=fields)
    builder = ActBuilder(game, bare, 0)
    _play(builder, plan_of(game, bare, [alone]).lines, one)
    return builder.play


def _lines(play: AnyPlay, written: AnyPlay, name: str, one: Arrival) -> Iterator[Line]:
    old = play.characters[name]
    if fields := _fields(play, old, written.game.sheet(written, written.characters[name]), one):
        yield Line("set", (name,), fields | _FORCE)
    held = outfit_of(play, name)
    for key, line in outfit_of(written, name).items():
        if held.get(key) != line:
            yield line.having(_FORCE)


def _fields(play: AnyPlay, old: Any, written: dict[str, str], one: Arrival) -> dict[str, str]:
    """What the file has a say on, where it differs. A stat block makes no hero an NPC."""
    game = play.game
    sheet = game.sheet(play, old)
    stated = set(map(fold, one.fields))
    if one.kind == "foreign" and game.readers:
        stated = stated.union(game.readers.implied).difference(game.readers.in_play)
    if one.kind != "row":
        stated -= {field.key for field in game.fields(play, old) if field.about.section == PLACE}
    # A sheet lists every field, and of traits only those that are held.
    fields = {key: text for key, text in written.items() if fold(key) in stated or key not in sheet}
    fields |= {key: "none" for key in sheet if key not in written}
    for field in game.fields(play, old):
        if isinstance(field.kind, Prose) and field.key in fields:
            fields[field.key] = _joined(field.kind, sheet[field.key], fields[field.key], one)
    return {key: text or "none" for key, text in fields.items() if text != sheet.get(key)}


def _joined(kind: Prose, old: str, new: str, one: Arrival) -> str:
    """Notes written at the table stay, and the file's new lines follow them."""
    had = kind.read(old, "notes").splitlines()
    more = [line for line in kind.read(new, "notes").splitlines() if line not in had]
    if not more:
        return old
    if len(joined := "\n".join([*had, *more])) > TEXT_LIMIT:
        message = f"{one.name}: the file's notes do not fit beside the sheet's. Shorten those."
        raise Refusal("too_large", message)
    return joined


def _kept(play: AnyPlay, written: AnyPlay, name: str) -> Iterator[str]:
    """What they carry may have been won at the table, so it is never taken away."""
    given = outfit_of(written, name)
    extra = [line.words[1] for key, line in outfit_of(play, name).items() if key not in given]
    if extra:
        yield f"{name} keeps {listed(extra)}, which the file does not have."
