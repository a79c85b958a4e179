"""A roster: a spreadsheet with a row for each character, in any game."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tablehand.core.language.line import Line
from tablehand.core.language.values import Number
from tablehand.core.layouts.arrivals import SHEET_LIMIT, Arrival, too_much
from tablehand.core.names import fold, listed
from tablehand.core.play import AnyPlay
from tablehand.core.refusal import Refusal
from tablehand.exchange.characters import as_arrival
from tablehand.exchange.spreadsheets import Header, as_csv, rows_of
from tablehand.table.language.lines import read_line
from tablehand.table.packs.moving import Destination
from tablehand.table.viewing.views import View

NAME = "name"
COUNT = "count"
GROUP = "in_group"
OUTFIT = "outfit_lines"
_PROSE = ("notes", "reminders", "gm_notes")
_WHOLE = re.compile(r"(-?[0-9]+)[.,]00?")  # As a spreadsheet may format a number: 2.00.
_FORMATTED = re.compile(r"-?[0-9]{1,3}([.,'\s][0-9]{3})+|-?[0-9.,]+E[-+][0-9]+")

Row = dict[str, str]


def roster_file(view: View) -> bytes:
    """CSV of everyone whom the viewer runs, which `import` reads back as they are."""
    preset = {field.key for field in view.game.fields(view.play, None) if field.default}
    rows = [_row(as_arrival(view, one), preset) for one in view.seen() if view.viewer.runs(one)]
    columns = {NAME: NAME}
    for row in rows:
        for key in row:
            columns.setdefault(fold(key), key)
    folded = ({fold(key): text for key, text in row.items()} for row in rows)
    return as_csv([[*columns.values()], *([row.get(key, "") for key in columns] for row in folded)])


def _row(one: Arrival, preset: set[str]) -> Row:
    fields = {k: "" if k in _PROSE and text == "none" else text for k, text in one.fields.items()}
    # An empty cell sets nothing, so it cannot say that a list which starts full is empty.
    fields |= {key: "none" for key in preset if fields.get(key) == ""}
    outfit = "\n".join(map(str, one.outfit))
    return {NAME: one.name, GROUP: one.group or "", **fields, OUTFIT: outfit}


def known_columns(play: AnyPlay, header: Header, also: Iterable[str] = ()) -> dict[str, str]:
    """The key that each heading stands for, where it is the roster's own or a field of `add`."""
    fields = (field.key for field in play.game.fields(play, None))
    keys = [*also, NAME, COUNT, GROUP, OUTFIT, *fields]
    spellings = {_spelling(key): key for key in keys}
    return {cell: spellings[key] for cell in header.cells if (key := _spelling(cell)) in spellings}


def _spelling(heading: str) -> str:
    return re.sub(r"[\s_-]", "", fold(heading))


def read_roster(play: AnyPlay, text: str, header: Header) -> Iterator[Arrival]:
    destination = Destination(play)
    known = known_columns(play, header, also=destination.built_in_keys())
    columns = [
        known.get(cell) or " ".join(cell.split()) or f"Column {place}"
        for place, cell in enumerate(header.cells, 1)
    ]
    _check_distinct(columns, header.row)
    rows = _rows(text, header, columns)
    noted = [
        column
        for column in columns
        if column not in known.values() and not _holds_traits(play, column, rows.values())
    ]
    for number, row in rows.items():
        if OUTFIT not in columns and fold(row.get(NAME, "")).rstrip("s:") == "total":
            raise Refusal("bad_value", f"Row {number} looks like a total. Delete it, or rename it.")
        yield from _arrivals(play, destination, f"Row {number}", row, noted)


def _check_distinct(columns: list[str], row: int) -> None:
    seen = set()
    for column in columns:
        if fold(column) in seen:
            raise Refusal("bad_value", f'Row {row}: there are two "{column}" columns. Keep one.')
        seen.add(fold(column))


def _rows(text: str, header: Header, columns: list[str]) -> dict[int, Row]:
    rows: dict[int, Row] = {}
    for number, cells in rows_of(text, header.separator):
        if number <= header.row or cells == header.cells:
            continue
        if any(cells[len(columns) :]):
            raise Refusal(
                "bad_value",
                f"Row {number} has more cells than the header. Name every column, and put quotes "
                "around a cell that holds the separator.",
            )
        if len(rows) == SHEET_LIMIT:
            raise too_much()
        rows[number] = {column: cell for column, cell in zip(columns, cells, strict=False) if cell}
    return rows


def _holds_traits(play: AnyPlay, column: str, rows: Iterable[Row]) -> bool:
    """Whether most of a column's cells are traits. One typo is then refused, not made a note."""
    cells = [row[column] for row in rows if column in row]
    readers = play.game.readers
    traits = {
        cell
        for cell in set(cells)
        if (readers and readers.is_trait(play, column, cell)) or not _fault(play, {column: cell})
    }
    return 2 * sum(cell in traits for cell in cells) > len(cells)


def _fault(play: AnyPlay, fields: Row) -> Refusal | None:
    try:
        play.game.create(play, "Anyone", fields)
    except Refusal as refusal:
        return refusal
    return None


def _arrivals(
    play: AnyPlay, destination: Destination, place: str, row: Row, noted: list[str]
) -> list[Arrival]:
    if NAME not in row:
        raise Refusal("bad_value", f"{place} has no name. Give it one, or delete the row.")
    kept = [column for column in noted if column in row]
    notes = tuple(f"{column}: {row[column]}" for column in kept)
    fields = {
        key: cell if key in _PROSE or not (whole := _WHOLE.fullmatch(cell)) else whole[1]
        for key, cell in row.items()
        if key not in (NAME, GROUP, OUTFIT, *kept)
    }
    try:
        count = Number(1).read(fields.pop(COUNT), COUNT) if COUNT in fields else 0
        outfit = _outfit(row.get(OUTFIT, ""))
    except Refusal as refusal:
        raise refusal.at(place) from None
    if count > SHEET_LIMIT:
        raise too_much()
    warnings = (f"No field takes {listed(kept)}: kept in the notes.",) if kept else ()
    name = " ".join(row[NAME].split())
    one = Arrival(name, fields, outfit, notes, warnings=warnings, place=place, group=row.get(GROUP))
    one = destination.fitted(replace(one, source=row, kind="row"), None)
    if readers := play.game.readers:
        one = readers.adapt(play, one)
    _check_cells(play, one)
    return [replace(one, name=f"{name} {n}", group=name) for n in range(1, count + 1)] or [one]


def _outfit(cell: str) -> tuple[Line, ...]:
    return tuple(read_line(text) for text in cell.split("\n") if text.strip())


def _check_cells(play: AnyPlay, one: Arrival) -> None:
    """Try each cell alone, so that a row's refusal can name the column at fault."""
    if refusal := _fault(play, one.fields):
        for key, cell in one.fields.items():
            alone = _fault(play, {key: cell})
            if alone and alone.message == refusal.message:
                if _FORMATTED.fullmatch(cell):
                    advice = "Write it in plain digits: no thousands mark, and no exponent."
                    refusal = Refusal(refusal.code, f"{refusal.reason} {advice}")
                raise refusal.at(f"{one.place}, {key}")
        raise refusal.at(one.place)
