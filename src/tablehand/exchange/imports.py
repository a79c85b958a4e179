"""Planning an import: the lines that bring a file's characters in, tried but not stored."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.chance.sources import Chance
from tablehand.core.game import AnyGame
from tablehand.core.language.line import Line, line
from tablehand.core.layouts.arrivals import SHEET_LIMIT, Arrival, too_much
from tablehand.core.model.state import State
from tablehand.core.names import NAME_LIMIT, fold, listed, spare_names
from tablehand.core.play import Play
from tablehand.core.refusal import Refusal
from tablehand.core.rules.sheets import names_in_use
from tablehand.table.history.acts import ActBuilder
from tablehand.table.language.commands import verb_named
from tablehand.table.language.lines import check_line
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View


class Plan(Struct, frozen=True):
    imported: tuple[str, ...]
    warnings: tuple[str, ...]
    lines: tuple[Line, ...]
    """Give them to `LiveCampaign.run` together, so that one `undo` takes them back."""


def plan_of(game: AnyGame, state: State, arrivals: Sequence[Arrival]) -> Plan:
    """What importing these would do. Raises `Refusal` at a fault in any of them."""
    if len(arrivals) > SHEET_LIMIT:
        raise too_much()
    arrived, lines, _ = played(game, state, arrivals)
    names = tuple(one.name for one in arrived)
    return Plan(names, warnings_of(arrived), tuple(lines))


def warnings_of(arrivals: Iterable[Arrival]) -> tuple[str, ...]:
    """All that the GM should check, where there is no preview to show it."""
    warnings: list[str] = []
    for one in arrivals:
        texts = [*one.warnings, *(guess.text for guess in one.guesses)]
        if one.noted:
            texts.append(
                f"Kept on the sheet, but the table applies no rule for {listed(one.noted)}."
            )
        warnings += (f"{one.group or one.name}: {text}" for text in texts)
    return tuple(dict.fromkeys(warnings))


def played(
    game: AnyGame, state: State, arrivals: Sequence[Arrival]
) -> tuple[list[Arrival], list[Line], View]:
    """The arrivals under their free names, the lines that add them, and the table afterwards."""
    taken = names_in_use(Play(game, state, Chance()))
    builder = ActBuilder(game, state, 0)
    arrived: list[Arrival] = []
    lines: list[Line] = []
    for batch in _batches(arrivals):
        named = _named(batch, taken)
        for one, made in _lines(named):
            _try(game, builder, one, made)
            lines.append(made)
        arrived += named
    after = View(game, builder.finish(THE_GM.seat, 0)[1], THE_GM)
    for one in arrived:
        _check_outfit(after, one)
    return arrived, lines, after


def _member_number(one: Arrival) -> int:
    """The character's number within its group, or 0 if it has no group."""
    group, _, number = one.name.rpartition(" ")
    numbered = group == one.group and re.fullmatch("[1-9][0-9]{0,3}", number)
    return int(number) if numbered and int(number) <= SHEET_LIMIT else 0


def _batches(arrivals: Sequence[Arrival]) -> list[list[Arrival]]:
    """Split the arrivals into one batch for each `add`: a lone character, or a group in order.

    Others may stand between a group's members. Where its numbers start again, so does a new group.
    """
    batches: list[list[Arrival]] = []
    latest: dict[str | None, list[Arrival]] = {}
    for one in arrivals:
        members = latest.get(one.group)
        if not _member_number(one):
            batches.append([replace(one, group=None)])
        elif members and _member_number(members[-1]) < _member_number(one):
            members.append(one)
        else:
            latest[one.group] = [one]
            batches.append(latest[one.group])
    return batches


def _named(batch: list[Arrival], taken: set[str]) -> list[Arrival]:
    """Give the batch the first free name of `Name`, `Name (2)`, …, and mark that name as taken."""
    wanted = batch[0].group or batch[0].name
    endings = ["", *(f" {n}" for n in range(1, _member_number(batch[-1]) + 1))]
    spare = islice(spare_names(wanted, NAME_LIMIT - len(endings[-1])), 1, None)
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
