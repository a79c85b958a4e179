"""Planning an import: the lines that bring a file's characters in, tried but not stored."""

import re
from collections.abc import Iterator
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.chance.sources import Chance
from tablehand.core.game import AnyGame
from tablehand.core.language.line import Line, line
from tablehand.core.language.values import TEXT_LIMIT
from tablehand.core.layouts.arrivals import SHEET_LIMIT, Arrival
from tablehand.core.layouts.controls import Passage
from tablehand.core.model.state import State
from tablehand.core.names import NAME_LIMIT, find, fold
from tablehand.core.play import AnyPlay, Play
from tablehand.core.refusal import Refusal
from tablehand.core.rules.sheets import names_in_use
from tablehand.exchange.formats import read_file
from tablehand.exchange.printing import preview
from tablehand.table.history.acts import ActBuilder
from tablehand.table.language.commands import verb_named
from tablehand.table.language.lines import check_line
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_NOT_FIELDS = ("count", "force")


class Plan(Struct, frozen=True):
    imported: tuple[str, ...]
    warnings: tuple[str, ...]
    lines: tuple[Line, ...]
    """Give them to `LiveCampaign.run` together, so that one `undo` takes them back."""
    previews: tuple[Passage, ...]
    """Each character in a few lines, under their name."""


def plan(game: AnyGame, state: State, data: bytes) -> Plan:
    """What importing this file would do, for the GM. Raises `Refusal` at a fault anywhere in it."""
    play: AnyPlay = Play(game, state, Chance())
    play.forced = True  # A file's unlisted skills and odd builds are the GM's own choice.
    taken = names_in_use(play)
    builder = ActBuilder(game, state, 0)
    arrived: list[Arrival] = []
    warnings: list[str] = []
    lines: list[Line] = []
    for batch in _batches([*map(_tidied, read_file(play, data))]):
        named = _named(batch, taken)
        for one, made in _lines(named):
            _try(game, builder, one, made)
            lines.append(made)
        warnings += (f"{one.group or one.name}: {text}" for one in named for text in one.warnings)
        arrived += named
    after = View(game, builder.finish(THE_GM.seat, 0)[1], THE_GM)
    for one in arrived:
        _check_outfit(after, one)
    names = tuple(one.name for one in arrived)
    previews = tuple(preview(after, name) for name in names)
    return Plan(names, tuple(dict.fromkeys(warnings)), tuple(lines), previews)


def _tidied(one: Arrival) -> Arrival:
    """The arrival with a name that can be typed, and its loose notes moved into notes fields."""
    for key in _NOT_FIELDS:
        if find(key, one.fields):
            message = f'{one.place or one.name}: "{key}" is not a field. Rename or remove it.'
            raise Refusal("bad_value", _printable(message))
    fields = dict(one.fields)
    warnings = list(one.warnings)
    if one.notes:
        notes = "\n".join(filter(None, [fields.get("notes"), *one.notes]))
        fields["notes"] = notes[:TEXT_LIMIT]
        if rest := notes[TEXT_LIMIT:].strip():
            fields["gm_notes"] = "\n".join(filter(None, [fields.get("gm_notes"), rest]))
            warnings.append("The notes are long, and go on in the GM's private notes.")
    if "=" in one.name:
        warnings.append('A name cannot hold "=", so it has the look-alike "＝".')
    return replace(
        one,
        name=_spellable(one.name),
        group=one.group and _spellable(one.group),
        fields={_printable(key): _printable(text) for key, text in fields.items()},
        warnings=tuple(map(_printable, warnings)),
    )


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def _spellable(name: str) -> str:
    return " ".join(_printable(name).replace("=", "＝").split())


def _member_number(one: Arrival) -> int:
    """The character's number within its group, or 0 if it has no group."""
    group, _, number = one.name.rpartition(" ")
    numbered = group == one.group and re.fullmatch("[1-9][0-9]{0,3}", number)
    return int(number) if numbered and int(number) <= SHEET_LIMIT else 0


def _batches(arrivals: list[Arrival]) -> list[list[Arrival]]:
    """Split the arrivals into one batch for each `add`: a lone character, or a group in order."""
    batches: list[list[Arrival]] = []
    for one in arrivals:
        last = batches[-1][-1] if batches else None
        if not _member_number(one):
            batches.append([replace(one, group=None)])
        elif last and last.group == one.group and _member_number(last) < _member_number(one):
            batches[-1].append(one)
        else:
            batches.append([one])
    return batches


def _named(batch: list[Arrival], taken: set[str]) -> list[Arrival]:
    """Give the batch the first free name of `Name`, `Name (2)`, …, and mark that name as taken."""
    wanted = batch[0].group or batch[0].name
    endings = ["", *(f" {n}" for n in range(1, _member_number(batch[-1]) + 1))]
    spare = (
        f"{wanted[: NAME_LIMIT - len(f' ({n}){endings[-1]}')].rstrip()} ({n})" for n in count(2)
    )
    name = wanted
    while any(fold(name + ending) in taken for ending in endings):
        name = next(spare)
    taken.update(fold(name + ending) for ending in endings)
    if name == wanted:
        return batch
    return [
        replace(
            one,
            name=name + endings[_member_number(one)],
            group=one.group and name,
            warnings=(f'The name "{wanted}" is in use, so it is numbered.', *one.warnings),
        )
        for one in batch
    ]


def _lines(batch: list[Arrival]) -> Iterator[tuple[Arrival, Line]]:
    first = batch[0]
    size = _member_number(batch[-1])
    options = first.fields | ({"count": str(size)} if size else {}) | {"force": "yes"}
    yield first, Line("add", (first.group or first.name,), options)
    present = set(map(_member_number, batch))
    if gone := [f"{first.group} {n}" for n in range(1, size) if n not in present]:
        yield first, line("remove", *gone)
    for one in batch:
        if one.fields != first.fields:
            cleared = dict.fromkeys(first.fields, "none")
            yield one, Line("set", (one.name,), cleared | one.fields | {"force": "yes"})
        for rest in one.outfit:
            yield one, replace(rest, words=(one.name, *rest.words)).having({"force": "yes"})


def _try(game: AnyGame, builder: ActBuilder, one: Arrival, made: Line) -> None:
    try:
        verb = verb_named(game, check_line(made).verb)
        if verb.rolls or verb.deals:
            raise _not_outfit(made)
        builder.move(made, THE_GM, Chance())
    except Refusal as refusal:
        raise refusal.at(one.place or one.name[:NAME_LIMIT] or "A character") from None


def _check_outfit(after: View, one: Arrival) -> None:
    """A file may use only the verbs with which the game itself would outfit that character."""
    character = after.state.characters.get(one.name)
    own = {own.verb for own in after.game.outfit(after.play, character)} if character else set()
    for given in one.outfit:
        if fold(given.verb) not in own:
            raise _not_outfit(given).at(one.place or one.name)


def _not_outfit(given: Line) -> Refusal:
    message = f'A file may only add and outfit its characters. Take out "{given.verb}".'
    return Refusal("bad_value", message)
