"""Finding a block's name among the rows above its attributes."""

import re

from msgspec import Struct

from tablehand.core.names import NAME_LIMIT
from tablehand.games.savage.sheet.imports.stat_blocks.labels import LABELLED
from tablehand.games.savage.sheet.imports.stat_blocks.rows import (
    FINISHED,
    PLAIN_BULLETS,
    STARS,
    Row,
)

_WILD = r"(?:WC|Wild[- ]?Card)"
_BRACKETED = rf"[(\[] ?{_WILD} ?[)\]]"
_WILD_MARK = re.compile(
    rf"^(?:W |(?i:{_WILD} ?[-–—:] ))| ?(?i:{_BRACKETED})"
    rf"|(?i:(?: [-–]|[—,]) ?{_WILD})$|[{STARS}\ue000-\uf8ff]$"
)
_WILD_LINE = re.compile(rf"(?i)[(\[]?{_WILD}[)\].]?")
_EXTRA_MARK = re.compile(r"(?i)[(\[]Extras?[)\]]$")
_NAME_LABEL = re.compile(r"(?i)^name ?: ?")
_RANK = "novice|seasoned|veteran|heroic|legendary"
_NEVER_A_NAME = re.compile(
    r"(?i)description|background|appearance|personality|tactics|habitat|ecology|treasure|notes?"
    r"|stats|statistics|stat ?block|game (?:stats|statistics)|traits|derived(?: \w+)?|extra"
    rf"|(?:{_RANK})(?: rank|,? (?:fe)?male\b.*)?|(?:\w+ ){{1,3}}by .*"
)
_DIE = re.compile(r"\b\d*d\d+\b", re.IGNORECASE)
_SHORT = 45


class Title(Struct, frozen=True):
    at: int
    name: str
    wild: bool
    marked_up: bool
    doubts: tuple[str, ...]


def is_wild_line(row: Row) -> bool:
    return bool(_WILD_LINE.fullmatch(row.text))


def title_above(rows: list[Row], start: int, before: int, *, plain_so_far: bool) -> Title | None:
    """The name of the block whose `Attributes:` is at `start`. The last block's was at `before`.

    Markup says most, so the nearest heading or bold line is the name, unless a plain line under it
    is plainly one too. With no markup, a name is told by what stands around it.
    """
    labels = [at for at in range(max(before, 0), start) if before >= 0 and _is_label(rows[at])]
    stretch = range(labels[-1] + 1 if labels else before + 1, start)
    marked = [at for at in stretch if _is_marked_up_name(rows[at])]
    listing = labels and rows[labels[-1]].text.lower().endswith("abilities:")
    bullet = next((rows[at].bullet for at in stretch if listing and rows[at].bullet), "")
    below = range(marked[-1] + 1, start) if marked else stretch
    scores = sorted((score, at) for at in below if (score := _score(rows, at, bullet)))
    plain = [at for _, at in scores if not marked or _stands_out(rows, at, usual=plain_so_far)]
    if plain:
        rivals = [at for score, at in scores[:-1] if score >= scores[-1][0] - 1] + marked[-1:]
        return _title(rows, plain[-1], rivals, marked_up=False)
    if marked:
        rivals = [] if rows[marked[-1]].heading else marked[-2:-1]
        return _title(rows, marked[-1], rivals, marked_up=True)
    return None


def _is_label(row: Row) -> bool:
    return bool(LABELLED.match(row.text)) and row.text[0].isupper()


def _unmarked(row: Row) -> str:
    return _EXTRA_MARK.sub("", _WILD_MARK.sub("", _NAME_LABEL.sub("", row.text))).strip()


def _may_be_a_name(row: Row) -> bool:
    name = _unmarked(row)
    listed = bool(row.bullet) and row.bullet in PLAIN_BULLETS
    if listed or is_wild_line(row) or LABELLED.match(name) or not any(map(str.isalnum, name)):
        return False
    return bool(row.heading and " by " in name) or not _NEVER_A_NAME.fullmatch(name.rstrip(":"))


def _is_marked_up_name(row: Row) -> bool:
    sentence = len(row.text) > _SHORT and FINISHED.search(row.text)
    bold = row.bold and row.bullet != "*" and not sentence
    return bool(row.heading or bold or _NAME_LABEL.match(row.text)) and _may_be_a_name(row)


def _is_titled(name: str) -> bool:
    words = [word for word in name.split() if len(word) > 3] or name.split()[:1]
    return not any(word[0].islower() for word in words)


def _has_wild_mark(row: Row) -> bool:
    return bool(_WILD_MARK.search(row.text) or (row.bullet and row.bullet not in PLAIN_BULLETS))


def _stands_out(rows: list[Row], at: int, *, usual: bool) -> bool:
    """Whether a plain line is the name, so that the heading above it is only a section's."""
    row = rows[at]
    aside = row.italic or row.pictured or row.bullet == "*"
    if aside or len(row.text) > _SHORT or not _is_titled(_unmarked(row)):
        return False
    leads = not rows[at - 1].text and rows[at + 1].text[:1].isupper()
    return usual or leads or _has_wild_mark(row)


def _score(rows: list[Row], at: int, list_bullet: str) -> int:
    """0 if this line cannot be a name. Wrapped prose and bare abilities can look much like one."""
    row = rows[at]
    following = rows[at + 1]
    last = rows[at - 1] if at else Row(0)
    name = _unmarked(row)
    if not _may_be_a_name(row) or len(name) > NAME_LIMIT:
        return 0
    if ":" in name:
        return int(_is_titled(name) and not row.bullet and not last.text and _is_label(following))
    titled = _is_titled(name)
    listed = bool(row.bullet) and row.bullet == list_bullet and row.bullet not in STARS
    runs_on = following.text[:1].islower() and not LABELLED.match(following.text)
    if (
        (re.search(r"[.!?…,;][\"'”’]*$", name) and (at or not titled))
        or (at and (_DIE.search(name) or last.text.endswith((",", ";", ":"))))
        or (listed and last.text and (following.bullet or not following.text))
        or (not titled and (runs_on or (at and len(name) > _SHORT)))
    ):
        return 0
    after_gap = not last.text or _is_a_section_title(rows, at - 1)
    after_break = after_gap or bool(FINISHED.search(last.text) or last.bullet)
    marked = _has_wild_mark(row) and not listed
    odd = (listed and titled) + 3 * runs_on + 2 * row.italic
    return max(1, 3 * titled + 2 * after_break + 2 * marked + after_gap - odd)


def _is_a_section_title(rows: list[Row], at: int) -> bool:
    """Whether a line with no markup looks like a title. Of two such, the lower is the name."""
    text = rows[at].text
    opens = at == 0 or rows[at - 1].text[-1:] in ("", ".")
    return opens and ":" not in text and _is_titled(text) and not _has_wild_mark(rows[at])


def _title(rows: list[Row], at: int, rivals: list[int], *, marked_up: bool) -> Title:
    row = rows[at]
    name = _unmarked(row).rstrip(": ")
    under = rows[at + 1] if rows[at + 1].text else rows[at + 2]
    wild = _has_wild_mark(row) or is_wild_line(under)
    doubts = [
        f'The name is a guess. It might be "{_unmarked(rows[r])[:NAME_LIMIT]}".'
        for r in rivals[-1:]
    ]
    if len(name) > NAME_LIMIT:
        doubts.append(f'The name is cut short from "{name}".')
    if row.text.startswith("W ") or row.bullet == "*":
        doubts.append(f'The "{row.bullet or "W"}" before the name is taken for a Wild Card mark.')
    if row.pictured and not wild:
        doubts.append("The picture by the name may be a Wild Card mark. It is taken for none.")
    return Title(at, name[:NAME_LIMIT].strip(), wild, marked_up, tuple(doubts))
