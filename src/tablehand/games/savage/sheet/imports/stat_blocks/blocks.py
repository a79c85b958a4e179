"""A text cut into stat blocks. Each is found by its attributes, and starts at its name."""

import re
from itertools import islice, pairwise, takewhile

from msgspec import Struct

from tablehand.core.layouts.arrivals import BOOK_LIMIT, too_much
from tablehand.games.savage.sheet.imports.stat_blocks.labels import ATTRIBUTE, LABELLED
from tablehand.games.savage.sheet.imports.stat_blocks.names import Title, is_wild_line, title_above
from tablehand.games.savage.sheet.imports.stat_blocks.rows import Row, normalised, rows_in

_HINT = re.compile(r"[Aa](?i:ttri\W{0,3}butes?|gi(?:lity)?\W{1,12}sma(?:rts)?)\W")
_OPENING = re.compile(r"Attributes\W{1,9}Agi")
_LABEL = re.compile(r"(?i)attributes? ?:")
_FIRST_DIE = re.compile(rf"(?i)\b{ATTRIBUTE}\W{{0,3}}d? ?\d")
_ANY_DIE = re.compile(r"[dD] ?\d")
_NEAR = 200
_MOST_TRIES = 200


class Block(Struct, frozen=True):
    line: int
    title: Title | None
    above: list[Row]
    """What stands between the last block and this one's name, such as a section's opening."""
    rows: list[Row]
    source: str


def has_block(text: str) -> bool:
    """Looks only round the likely places, so that a long text of another kind is soon refused."""
    hints = islice(_HINT.finditer(text), BOOK_LIMIT)
    places = (text[hint.start() : hint.end() + _NEAR] for hint in hints)
    likely = islice(filter(_ANY_DIE.search, places), _MOST_TRIES)
    return any(_starts(rows_in(normalised(near))) for near in likely)


def blocks_in(text: str) -> list[Block]:
    if next(islice(_OPENING.finditer(text), BOOK_LIMIT, None), None):
        raise too_much(BOOK_LIMIT)
    text = normalised(text)
    lines = text.replace("\0", "").split("\n")
    rows = rows_in(text)
    starts = _starts(rows)
    titles: list[Title | None] = []
    for before, start in pairwise([-1, *starts]):
        plain = bool(titles and titles[-1] and not titles[-1].marked_up)
        titles.append(title_above(rows, start, before, plain_so_far=plain))
    firsts = [title.at if title else start for title, start in zip(titles, starts, strict=True)]
    blocks = []
    last_end = 0
    for title, start, (first, limit) in zip(
        titles, starts, pairwise([*firsts, len(rows)]), strict=True
    ):
        level = rows[first].heading
        closing = (at for at in range(start + 1, limit) if _closes(rows[at], level))
        end = next(closing, limit) if limit < len(rows) else limit
        body = [row for row in rows[first + bool(title) : end] if not is_wild_line(row)]
        line = rows[first].number
        last_line = max(line, rows[end].number - 1) if end < len(rows) else len(lines)
        source = "\n".join(lines[line - 1 : last_line]).strip()
        blocks.append(Block(line, title, rows[last_end:first], body, source))
        last_end = end
    return blocks


def _closes(row: Row, level: int) -> bool:
    return 0 < row.heading <= level and not row.text.endswith(":")


def _starts(rows: list[Row]) -> list[int]:
    """Where each block's `Attributes:` is. Prose and abilities may use the word too."""
    return [at for at, row in enumerate(rows) if _LABEL.match(row.text) and _has_dice(rows, at)]


def _has_dice(rows: list[Row], at: int) -> bool:
    under = takewhile(lambda row: not LABELLED.match(row.text), rows[at + 1 : at + 5])
    return bool(_FIRST_DIE.search(" ".join(row.text[:_NEAR] for row in (rows[at], *under))))
