"""CSV as spreadsheets write it and as they should read it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from msgspec import Struct

from tablehand.core.names import fold
from tablehand.core.refusal import Refusal

_SEPARATORS = ",;\t"
_TITLE_ROWS = 30
_TOP = 50_000
"""The header is within so many characters of the start."""
_END = "\uffff"  # An extra last row. It ends up in a cell whose quote is never closed.
_FORMULA = re.compile(r"'*[=+\-@\t\r＝＋－＠]")
_NEGATIVE = re.compile(r"-[0-9]+")


class Header(Struct, frozen=True):
    separator: str
    row: int
    cells: list[str]


def find_header(text: str, column: str) -> Header | None:
    """The first row with this column, split by whichever separator gives it most cells."""
    found = []
    for separator in _SEPARATORS:
        try:
            for number, cells in islice(rows_of(text[:_TOP], separator), _TITLE_ROWS):
                if column in map(fold, cells):
                    found.append(Header(separator, number, cells))
                    break
        except Refusal:
            continue  # Quotes pair up differently under the wrong separator.
    return max(found, key=lambda header: (len(header.cells), -header.row), default=None)


def rows_of(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, trimmed, with the number a spreadsheet gives it."""
    source = io.StringIO(f"{text.replace(_END, '')}\n{_END}")
    number = 0
    try:
        for number, row in enumerate(
            csv.reader(source, delimiter=separator, skipinitialspace=True), 1
        ):
            if row == [_END]:
                return
            if row and row[-1].endswith(_END):
                raise Refusal(
                    "syntax", f"Row {number}: a quote is never closed. Save the whole file again."
                )
            cells = [_unguarded(cell.strip()) for cell in row]
            if any(cells):
                yield number, cells
    except csv.Error:
        message = f"Row {number + 1}: a cell is too long. Close its quote, or shorten it."
        raise Refusal("syntax", message) from None


def as_csv(rows: Iterable[Sequence[str]]) -> bytes:
    """CSV with a byte-order mark, without which Excel does not read UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_guarded, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _guarded(cell: str) -> str:
    cell = cell.strip()
    return f"'{cell}" if _FORMULA.match(cell) and not _NEGATIVE.fullmatch(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
