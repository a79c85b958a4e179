"""Pasted text as plain rows, which remember the markup that they had and lose all else."""

import html
import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from tablehand.games.savage.sheet.imports.stat_blocks.labels import (
    AMBIGUOUS,
    ATTRIBUTE,
    LABEL,
    key_of,
)

FINISHED = re.compile(r"[.!?…][)\]\"'”’]*$")
STARS = "★☆✪✶✦✯⭐❄❅❆"
PLAIN_BULLETS = "•◦▪●·\x84-–+„"  # Windows-1252 reads the book's U+0084 bullet as a low quote.

_LETTERS = str.maketrans(
    {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff\ufe0f", "")
    | dict.fromkeys("−‐‑", "-")
    | dict.fromkeys("\u2028\u2029\f\v", "\n")
)
_ENTITY = re.compile(r"&#?\w{1,10};")
_TAG = re.compile(
    r"<(/?)(h[1-6]|b|strong|i|em|u|p|br|div|span|[uo]l|li|t[rdh]|table|tbody|a|img)\b([^<>]*)>"
)
_IMAGE = re.compile(r"!\[([^\[\]]*)\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])")
_LINK = re.compile(r"\[([^\[\]]*)\]\((?:https?:|[./#]|[\w-]+\.(?:md|html))[^()\s]*\)")
_WILD_WORDS = re.compile(r"(?i)\b(?:WC|wild[- _]?card)\b")
_RULE = re.compile(r"[-*_=|:+ ]{3,}")
_ALL_BOLD = re.compile(
    r"(?:W |[^\w*•+-]{0,3})(\*\*|__)(?:(?!\1).)*[^:*]\1(?: ?[-–—(\[][\w ]+[)\]]?)?\W?"
)
_ALL_ITALIC = re.compile(r"([*_])[^*_ ][^*_]*\1")
_BOLD_LABEL = re.compile(rf"(?i)(\*\*|__)({LABEL})\1(?! ?:)")
_EMPHASIS = re.compile(r"\*(?=\S)([^*]*?\S)\*|(?<!\w)_(?=\S)([^_]*?\S)_(?!\w)")
_BULLET = re.compile(
    f"([•◦▪●·\x84{STARS}\ue000-\uf8ff\U000f0000-\U0010ffff]|[-–+„](?= )|-(?=[A-Z])|\\*) ?"
)
_RUN_ON = re.compile(
    rf"(?i)(?<=[;,.|]) ?(?=attributes ?:)|(?<=[\w)]) (?=attributes ?: ?{ATTRIBUTE}:? ?d\d)"
)
_UNPUNCTUATED = re.compile(r"(?i)\b(pace|parry|toughness|charisma):? (?=[-+]?\d)")
_NUMBERS_ONLY = re.compile(
    rf"(?:{_UNPUNCTUATED.pattern[4:]}[-+]?\d+(?: ?\(\d+\))?[;,.| ]*){{2,}}", re.IGNORECASE
)
_AWAITS_NUMBER = re.compile(r"(?i)(?:\b(?:size|armou?r|ap|reach|rof|or|pace|range)|[:+(/-])$")
_LONGEST_MENDED = 10_000


class Row(Struct, frozen=True):
    """A line of the text. An empty one stands for any gap."""

    number: int
    text: str = ""
    bullet: str = ""
    heading: int = 0
    """Its level, if it is a heading."""
    bold: bool = False
    italic: bool = False
    pictured: bool = False
    """Whether it had a picture that no text explains."""


def normalised(text: str) -> str:
    """The text in ordinary letters, with its lines where they were."""
    text = _ENTITY.sub(lambda found: html.unescape(found[0]).replace("\n", " "), text)
    text = re.sub("\u00ad[ \t]*\n(\\S*)[ \t]*", "\\1\n\u00ad", text)
    # A line that held only the end of a word is no gap.
    text = re.sub("\n\u00ad(?=\n)", "\n\0", text)
    return re.sub(r"–(?=\d)", "-", text.translate(_LETTERS))


def rows_in(text: str) -> list[Row]:
    """The rows of a normalised text, with page numbers dropped and broken words mended."""
    rows = [row for number, line in _lines(text) for row in _cleaned(number, line)]
    joined: list[Row] = []
    for plain, following in pairwise([*rows, Row(0)]):
        last = joined[-1] if joined else Row(0)
        listed = last.text.endswith((",", " New", " Super"))
        row = plain if listed else replace(plain, text=_punctuated(plain.text))
        if _is_page_number(row, last, following):
            continue
        if whole := _mended(last, row):
            joined[-1] = replace(last, text=whole)
        elif not last.text and joined[1:] and (whole := _mended(joined[-2], row)):
            joined[-2:] = [replace(joined[-2], text=whole)]  # It broke at the end of a page.
        elif last.bullet and not last.text and row.text and not row.bullet:
            joined[-1] = replace(row, bullet=last.bullet)
        elif row.text or row.bullet or last.text:
            joined.append(row)
    return joined


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line with its number, once HTML and tables are written as plain Markdown."""
    lines = [
        (number, part)
        for number, line in enumerate(text.split("\n"), 1)
        if line != "\0"
        for part in _TAG.sub(_as_markdown, line).split("\n")
    ]
    columns: list[str] = []
    opened = ""
    for (number, line), (_, following) in pairwise([*lines, (0, "")]):
        if line.startswith("**") and line.count("**") == 1 and following.count("**") == 1:
            opened = f"{line} "
            continue
        line = opened + line
        opened = ""
        cells = _cells(line)
        if columns and _RULE.fullmatch(line.strip()):
            continue
        if columns and len(cells) == len(columns):
            yield from ((number, text) for text in _under(columns, cells))
        elif cells[1:] and all(map(_heads_a_column, cells)):
            columns = cells
            continue
        elif cells[1:] and not _RULE.fullmatch(line.strip()) and line.strip().startswith("|"):
            if not _RULE.fullmatch(following.strip()) or key_of(_bare(cells[0])):
                yield number, _across(cells)
        else:
            yield number, _across(cells) if cells[1:] and key_of(_bare(cells[0])) else line
        columns = []


def _as_markdown(tag: re.Match[str]) -> str:
    closing, name, attributes = tag.groups()
    if name == "img":
        alt = re.search(r'alt="([^"\[\]]*)"', attributes)
        return f"![{alt[1] if alt else ''}]()"
    if name in ("b", "strong", "td", "th"):
        return "**" if name in ("b", "strong") else "|"
    if name in ("i", "em", "u", "span", "a"):
        return ""
    if closing or name[0] not in "hl":
        return "\n"
    return "\n- " if name == "li" else f"\n{'#' * int(name[1])} "


def _cells(line: str) -> list[str]:
    if "|" not in line and "\t" not in line:
        return []
    return [cell for cell in map(str.strip, re.split(r"[|\t]", line.lstrip("> "))) if cell]


def _bare(cell: str) -> str:
    return cell.strip("*_: ")


def _heads_a_column(cell: str) -> bool:
    return bool(key_of(_bare(cell)) or re.fullmatch(ATTRIBUTE, _bare(cell), re.IGNORECASE))


def _under(columns: list[str], cells: list[str]) -> Iterator[str]:
    """A table's row, where the row above it holds labels or the attributes' names."""
    pairs = list(zip(map(_bare, columns), cells, strict=True))
    if dice := [f"{name} {cell}" for name, cell in pairs if not key_of(name)]:
        yield f"Attributes: {', '.join(dice)}"
    yield from (f"{name}: {cell}" for name, cell in pairs if key_of(name))


def _across(cells: list[str]) -> str:
    """A table's row that opens with its label."""
    labelled = (
        f"{_bare(cell)}:" if key_of(_bare(cell)) or not (at or ":" in cell) else f"{cell} |"
        for at, cell in enumerate(cells)
    )
    return " ".join(labelled).rstrip("| ")


def _cleaned(number: int, line: str) -> list[Row]:
    line = " ".join(line.split()).lstrip("> ")
    if not line or _RULE.fullmatch(line):
        return [Row(number)]
    hashes = re.match(r"#{1,6}(?= |[A-Z])", line)
    line = line.strip("# ") if hashes else line
    pictures = _IMAGE.findall(line)
    line = _LINK.sub(r"\1", _IMAGE.sub("", line)).strip("| ")
    wild = any(map(_WILD_WORDS.search, pictures))
    markup = Row(
        number,
        heading=len(hashes[0]) if hashes else 0,
        bold=bool(_ALL_BOLD.fullmatch(line.replace("****", "").replace("***", "**"))),
        italic=bool(_ALL_ITALIC.fullmatch(line)),
        pictured=bool(pictures) and not wild,
    )
    line = re.sub(r"\*\*|__|`|\\(?=[-+*_\[\]().#]|$)", "", _BOLD_LABEL.sub(_with_colon, line))
    line = " ".join(_EMPHASIS.sub(lambda found: found[1] or found[2], line).split())
    line = f"{line} (WC)".strip() if wild else line
    rows = []
    for part in _RUN_ON.split(line):
        for item in filter(None, map(str.strip, re.split("(?<= )(?=[•\x84])", part))):
            bullet = _BULLET.match(item)
            text = item[bullet.end() :] if bullet else item
            rows.append(replace(markup, text=text, bullet=bullet[1] if bullet else ""))
    return rows or [Row(number)]


def _with_colon(label: re.Match[str]) -> str:
    return label[0] if label[2].lower() in AMBIGUOUS else f"{label[2]}:"


def _punctuated(text: str) -> str:
    """The text with the colons that its labels lack."""
    if key_of(text) and text[0].isupper() and text.lower() not in AMBIGUOUS[:-1]:
        return f"{text}:"
    if _NUMBERS_ONLY.fullmatch(text):
        return _UNPUNCTUATED.sub(r"\1: ", text)
    return re.sub(r"^(Attributes|Skills) [-–— ]*(?=[A-Z][A-Za-z ]{2,20} d\d)", r"\1: ", text)


def _is_page_number(row: Row, last: Row, following: Row) -> bool:
    if row.bullet or not re.fullmatch(r"\d{1,4}", row.text):
        return False
    if re.search(r"(?i)[a-z]-$|(?:attributes|skills|edges|hindrances|gear|abilities):$", last.text):
        return True
    return not _AWAITS_NUMBER.search(last.text[-20:]) or following.text[:1].isdigit()


def _mended(last: Row, row: Row) -> str:
    """The two lines as one, if a word or a label is broken between them."""
    apart = row.bullet or row.heading or row.bold or len(last.text) > _LONGEST_MENDED
    if apart or not row.text[:1].isalpha():
        return ""
    if last.text[-2:-1].isalpha() and last.text.endswith("-"):
        return (last.text[:-1] if row.text[0].islower() else last.text) + row.text
    seam = f"{last.text.rpartition(' ')[2]} {row.text}"
    broken = re.match(r"(?i)(special abilities|power points|super powers) ?:", seam)
    return f"{last.text} {row.text}" if broken else ""
