"""Pasted text, cleaned of what copying leaves in it and cut into stat blocks."""

import re
import unicodedata
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.layouts.arrivals import SHEET_LIMIT, too_much
from tablehand.core.names import NAME_LIMIT
from tablehand.core.refusal import Refusal

LABELS = (
    "attributes|skills|pace|parry|toughness|hindrances?|edges?|powers|power points|gear"
    "|special abilities|charisma"
)
LABELLED = re.compile(rf"({LABELS}) ?:", re.IGNORECASE)
FINISHED = re.compile(r"[.!?…][)\]\"'”’]*$")

_ATTRIBUTES = re.compile(r"attributes ?:", re.IGNORECASE)
_RUN_ON = re.compile(r"(?<=[;,.|]) ?(?=attributes ?:)", re.IGNORECASE)
_LETTERS = str.maketrans(
    {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff", "")
    | dict.fromkeys("−‐‑", "-")
    | {"\u2028": "\n", "\u2029": "\n", "\f": "\n", "\v": "\n"}
)
# Windows-1252 reads the book's U+0084 bullet as a low quote.
_BULLET = re.compile("([•◦▪●·\x84★☆✪✶\ue000-\uf8ff\U000f0000-\U0010ffff]|[-–+„](?= )|\\*) ?")
_NEVER_WILD = "•◦▪●·\x84-–+„"
_STARS = "★☆✪✶"
_WILD = r"[(\[] ?(?:WC|Wild ?Card) ?[)\]]"
_WILD_MARK = re.compile(rf"^(?:W |(?i:{_WILD}))|(?i:{_WILD})$")
_EMPHASIS = re.compile(r"\*(?=\S)([^*]*?\S)\*|(?<!\w)_(?=\S)([^_]*?\S)_(?!\w)")
_LINK = re.compile(r"!?\[([^\[\]]*)\]\((?:https?:|/|#)[^()\s]*\)")
_RULE = re.compile(r"[-*_=|: ]{3,}")
_AWAITS_NUMBER = re.compile(r"(?i)(?:\b(?:size|armor|ap|reach|rof|or)|[:+(/-])$")
_DIE = re.compile(r"\b\d*d\d+\b", re.IGNORECASE)
_SHORT = 45
_LONGEST = 40_000
_MOST_LINES = 200 * SHEET_LIMIT


class Row(Struct, frozen=True):
    """A line of the text. An empty one stands for any gap."""

    number: int
    text: str = ""
    bullet: str = ""
    heading: bool = False


class Block(Struct, frozen=True):
    name: str
    wild: bool
    rows: list[Row]


def has_block(text: str) -> bool:
    return any(_ATTRIBUTES.match(row.text) for row in _rows(text))


def blocks_in(text: str) -> list[Block]:
    rows = _rows(text)
    starts = [at for at, row in enumerate(rows) if _ATTRIBUTES.match(row.text)]
    if len(starts) > SHEET_LIMIT:
        raise too_much()
    names = [_name_at(rows, before, start) for before, start in pairwise([-1, *starts])]
    blocks: list[Block] = []
    for at, end in pairwise([*names, len(rows)]):
        row = rows[at]
        title = [] if blocks else [*rows[:at], Row(0)]
        name = _WILD_MARK.sub("", row.text).strip()
        wild = name != row.text or _is_mark(row.bullet)
        body = title + rows[at + 1 : end]
        if sum(len(row.text) for row in body) > _LONGEST:
            raise Refusal("too_large", f"{name}'s block runs on for pages. Copy only the block.")
        blocks.append(Block(name, wild=wild, rows=body))
    return blocks


def _rows(text: str) -> list[Row]:
    text = re.sub("\u00ad[ \t]*\n", "", text).translate(_LETTERS)
    text = re.sub(r"–(?=\d)", "-", text)
    if text.count("\n") > _MOST_LINES:
        raise too_much()
    rows = [
        row
        for number, line in enumerate(text.split("\n"), 1)
        for row in _cleaned(number, " ".join(line.split()))
    ]
    joined: list[Row] = []
    for row, following in pairwise([*rows, Row(0)]):
        last = joined[-1] if joined else Row(0)
        if _is_page_number(row, last, following):
            continue
        if whole := _mended(last, row):
            joined[-1] = replace(last, text=whole)
        elif not last.text and joined[1:] and (whole := _mended(joined[-2], row)):
            joined[-2:] = [replace(joined[-2], text=whole)]  # It broke at the end of a page.
        elif row.text or last.text:
            joined.append(row)
    return joined


def _cleaned(number: int, line: str) -> list[Row]:
    line = line.lstrip("> ")
    heading = bool(re.match("#{1,6} ", line))
    line = line.strip("# ") if heading else line
    if _RULE.fullmatch(line):
        return [Row(number)]
    line = _LINK.sub(r"\1", re.sub(r"\*\*|__|`|\\(?=[-+*_\[\]().#]|$)", "", line))
    line = _EMPHASIS.sub(lambda found: found[1] or found[2], line).strip("| ")
    if re.fullmatch(LABELS, line, re.IGNORECASE) and heading:
        line += ":"
    rows = []
    for part in _RUN_ON.split(line):
        for item in filter(None, map(str.strip, re.split("(?<= )(?=[•\x84])", part))):
            bullet = _BULLET.match(item)
            text = item[bullet.end() :] if bullet else item
            rows.append(Row(number, text, bullet[1] if bullet else "", heading=heading))
    return rows or [Row(number)]


def _is_page_number(row: Row, last: Row, following: Row) -> bool:
    if row.bullet or not re.fullmatch(r"\d{1,4}", row.text):
        return False
    if re.search(r"(?i)[a-z]-$|(?:attributes|skills|edges|hindrances|gear|abilities):$", last.text):
        return True
    return not _AWAITS_NUMBER.search(last.text) or following.text[:1].isdigit()


def _mended(last: Row, row: Row) -> str:
    """The two lines as one, if a word or a label is broken between them."""
    if row.bullet or row.heading or not row.text[:1].isalpha() or len(last.text) > _LONGEST:
        return ""
    if last.text[-2:-1].isalpha() and last.text.endswith("-"):
        return (last.text[:-1] if row.text[0].islower() else last.text) + row.text
    seam = f"{last.text.rpartition(' ')[2]} {row.text}"
    broken = re.match(r"(?i)(special abilities|power points) ?:", seam)
    return f"{last.text} {row.text}" if broken else ""


def _is_mark(bullet: str) -> bool:
    return bool(bullet) and bullet not in _NEVER_WILD


def _name_at(rows: list[Row], before: int, start: int) -> int:
    """Where the name stands, between one block's `Attributes:` and the next's."""
    labels = [at for at in range(before, start) if before >= 0 and LABELLED.match(rows[at].text)]
    first = labels[-1] + 1 if labels else 0
    bullet = next((row.bullet for row in rows[first:start] if row.bullet), "")
    listing = labels and rows[labels[-1]].text.lower().endswith("abilities:")
    likelihood, at = max(
        ((_likelihood(rows, at, bullet if listing else ""), at) for at in range(first, start)),
        default=(0, 0),
    )
    if not likelihood:
        raise Refusal(
            "bad_value",
            f"The block at line {rows[start].number} has no name. "
            "Copy the whole block, from its name on.",
        )
    return at


def _likelihood(rows: list[Row], at: int, list_bullet: str) -> int:
    """0 if this line cannot be a name. Wrapped prose and bare abilities can look much like one."""
    row = rows[at]
    following = rows[at + 1]
    last = rows[at - 1] if at else Row(0)
    name = _WILD_MARK.sub("", row.text).strip()
    if not any(map(str.isalnum, name)) or ":" in name or len(name) > NAME_LIMIT:
        return 0
    if row.heading:
        return 10
    words = [word for word in name.split() if len(word) > 3] or name.split()[:1]
    titled = not any(word[0].islower() for word in words)
    listed = bool(row.bullet) and row.bullet == list_bullet and row.bullet not in _STARS
    if (
        (re.search(r"[.!?…,;][\"'”’]*$", name) and (at or not titled))
        or (at and (_DIE.search(name) or last.text.endswith((",", ";", ":"))))
        or (row.bullet and not _is_mark(row.bullet))
        or (listed and last.text and (following.bullet or not following.text))
        or (not titled and at and (len(name) > _SHORT or following.text[:1].islower()))
        or (not titled and not at and following.text[:1].islower())
    ):
        return 0
    after_break = not last.text or bool(FINISHED.search(last.text) or last.bullet)
    marked = name != row.text or (_is_mark(row.bullet) and not listed)
    return 3 * titled + 2 * after_break + 2 * marked + (not last.text) - (listed and titled)
