"""A block's rows, gathered under their labels."""

import re

from msgspec import Struct

from tablehand.core.refusal import Refusal
from tablehand.games.savage.sheet.imports.phrases import outside_brackets
from tablehand.games.savage.sheet.imports.stat_blocks import labels
from tablehand.games.savage.sheet.imports.stat_blocks.labels import (
    ABILITIES,
    ATTRIBUTES,
    LABEL,
    LABELLED,
    LISTS,
    NUMBERS,
    SKILLS,
)
from tablehand.games.savage.sheet.imports.stat_blocks.rows import FINISHED, Row

PROSE = "prose"
UNKNOWN = "unknown"

_ONCE = (SKILLS, "parry", "toughness")
"""A second of these is another block's, whose start was lost."""
_ANY_LABEL = r"(?!Knowledge|Language ?:)[A-Z][\w'’/& -]{0,28}(?!: ?[dD]\d+(?:[-+,;]|$))"
_OTHER_LABEL = re.compile(rf"({_ANY_LABEL}):")
_QUALIFIER = (
    r"(?:Super|Arcane|Innate|Psionic|Special|Flying|Swimming|Burrowing|Natural|Racial|Monstrous)"
)
_NEXT_LABEL = re.compile(
    rf"(?:[;,.|] ?| )(?=(?:{_QUALIFIER} )?(?i:{LABEL}) ?:)|[;|] ?(?={_ANY_LABEL}:)"
    rf"|\. (?={_ANY_LABEL}:)"
)
_WRAPS_AT = 40
_HAS_DIE = re.compile(r"(?i)(?<![a-z])d ?\d")


class Entry(Struct):
    """A bullet's text, or else all that stands after a label."""

    parts: list[str]
    bulleted: bool = False

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.parts)).strip(" ;,|")


class Section(Struct):
    key: str
    label: str
    entries: list[Entry]

    @property
    def text(self) -> str:
        return " ".join(filter(None, (entry.text for entry in self.entries)))

    @property
    def tail(self) -> str:
        return " ".join(self.entries[-1].parts[-4:]).strip()


def sections_of(name: str, rows: list[Row]) -> list[Section]:
    gatherer = _Gatherer(name)
    gap = False
    for row in rows:
        if row.text:
            gatherer.take(row, gap=gap and not row.text[0].islower())  # A page may end anywhere.
        gap = not row.text
    return gatherer.sections


class _Gatherer:
    def __init__(self, name: str) -> None:
        self.name = name
        self.sections = [Section(PROSE, "", [Entry([])])]
        self.seen: set[str] = set()
        self.labels_have_bullets = False

    @property
    def current(self) -> Section:
        return self.sections[-1]

    def take(self, row: Row, *, gap: bool) -> None:
        for at, text in enumerate(self._pieces(row)):
            bulleted = bool(row.bullet) and not at
            if label := self._label(text, bulleted=bulleted):
                self._open(row, label)
            elif bulleted and self.seen:
                self._bullet(text)
            else:
                self._line(text, gap=(gap or bool(row.heading)) and not at, cut=bool(at))

    def _label(self, text: str, *, bulleted: bool) -> re.Match[str] | None:
        """The known label that opens the text, unless it is only an ability's name or a word."""
        found = LABELLED.match(text)
        if not found or (bulleted and self.seen and not self.labels_have_bullets):
            return None
        key = labels.key_of(found[1])
        doubtful = found[1].lower() in labels.AMBIGUOUS
        if not self.seen:
            holds = key == ATTRIBUTES or (key in NUMBERS and text[0].isupper() and not doubtful)
        elif self.current.key == ABILITIES:
            fresh = key not in self.seen and not (doubtful or bulleted)
            stray = key in _ONCE and self._is_bulleted() and text[0].isupper() and not bulleted
            holds = fresh or stray
        else:
            again = key == ATTRIBUTES and key in self.seen
            holds = not again and not (doubtful and self._broke_off())
        return found if holds else None

    def _open(self, row: Row, label: re.Match[str]) -> None:
        key = labels.key_of(label[1]) or UNKNOWN
        if key in _ONCE and key in self.seen:
            raise Refusal(
                "bad_value",
                f"{self.name} has {label[1]} again at line {row.number}. If another block "
                'starts above that, give it its name and "Attributes:" line.',
            )
        if key == ATTRIBUTES:
            self.labels_have_bullets = bool(row.bullet)
        self.seen.add(key)
        self.sections.append(Section(key, label[1], [Entry([label.string[label.end() :].strip()])]))

    def _bullet(self, text: str) -> None:
        """A bullet under a list that was written out in full starts the abilities, unlabelled."""
        section = self.current
        other = _OTHER_LABEL.match(text)
        written_out = bool(section.entries[0].text) and section.key not in (ABILITIES, UNKNOWN)
        if self.labels_have_bullets and other and section.key != ABILITIES and written_out:
            self._start(UNKNOWN, text[other.end() :].strip(), other[1])
        elif section.key == PROSE or (written_out and (other or section.key in NUMBERS)):
            self.sections.append(Section(ABILITIES, "", [Entry([text], bulleted=True)]))
        else:
            section.entries.append(Entry([text], bulleted=True))

    def _line(self, text: str, *, gap: bool, cut: bool) -> None:
        section = self.current
        other = _OTHER_LABEL.match(text) if self.seen else None
        if section.key == ABILITIES and not self._is_bulleted():
            if gap or _opens_ability(text, section.entries[-1]):
                section.entries.append(Entry([text]))
            else:
                section.entries[-1].parts.append(text)
        elif other and (cut or gap or not self._broke_off()):
            if section.key == labels.GEAR and not (cut or section.entries[0].text):
                section.entries.append(Entry([text], bulleted=True))
            else:
                self._start(UNKNOWN, text[other.end() :].strip(), other[1].strip())
        elif self._goes_on(text, gap=gap):
            section.entries[-1].parts.append(text)
        else:
            self._start(PROSE, text)

    def _start(self, key: str, text: str, label: str = "") -> None:
        self.sections.append(Section(key, label, [Entry([text])]))

    def _is_bulleted(self) -> bool:
        return self.current.entries[-1].bulleted

    def _broke_off(self) -> bool:
        """Whether a list has broken off in the middle, and so must go on to the next line."""
        section = self.current
        tail = section.tail
        unclosed = tail.rfind("(") > tail.rfind(")")
        if section.key == ABILITIES:
            return len(tail) > _WRAPS_AT and not FINISHED.search(tail)
        return section.key in LISTS and (tail.endswith(",") or unclosed)

    def _goes_on(self, text: str, *, gap: bool) -> bool:
        key = self.current.key
        tail = self.current.tail
        if not tail or (key in LISTS and self._broke_off()):
            return True
        if (
            key in (ATTRIBUTES, SKILLS)
            and _HAS_DIE.search(text)
            and not (gap and FINISHED.search(text))
        ):
            return True
        if key in NUMBERS:
            return not gap and (not text[0].isupper() or tail.count("(") > tail.count(")"))
        return not gap and not (key in LISTS and tail.endswith(".") and not self._is_bulleted())

    def _pieces(self, row: Row) -> list[str]:
        """A line cut before each label on it. Prose may use a label's word and mean nothing."""
        text = row.text
        known = self._label(text, bulleted=bool(row.bullet))
        wordy = self.current.key in (PROSE, ABILITIES) or self._is_bulleted() or row.bullet
        other = (
            self.seen
            and self.current.key != ABILITIES
            and not row.bullet
            and _OTHER_LABEL.match(text)
        )
        if not (known or other) and wordy:
            return [text]
        masked = outside_brackets(text)
        pieces = []
        start = 0
        while True:
            opening = LABELLED.match(text, start) or _OTHER_LABEL.match(text, start)
            if opening and labels.key_of(opening[1]) == ABILITIES:
                break
            cut = _NEXT_LABEL.search(masked, opening.end() if opening else start)
            if not cut:
                break
            pieces.append(text[start : cut.start()])
            start = cut.end()
        return [piece for piece in (*pieces, text[start:]) if piece]


def _opens_ability(text: str, last: Entry) -> bool:
    """Whether a line starts a new ability, in a block that has no bullets."""
    explained = any(":" in part for part in last.parts[:2])
    ended = not explained or bool(FINISHED.search(last.parts[-1]))
    bare = len(text.split()) <= 3 and not FINISHED.search(text)
    named = bool(_OTHER_LABEL.match(text)) or (ended and ":" in text[:40])
    return text[0].isupper() and (named or (ended and (bare or not explained)))
