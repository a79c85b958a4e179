"""A stat block's labels and what stands after them."""

import re
from collections.abc import Callable, Iterator

from tablehand.core.layouts.arrivals import Arrival
from tablehand.core.names import fold
from tablehand.core.refusal import Refusal
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.sheet.imports.blocks import (
    FINISHED,
    LABELLED,
    LABELS,
    Block,
    Row,
    blocks_in,
)
from tablehand.games.savage.sheet.imports.newcomer import Newcomer
from tablehand.games.savage.sheet.imports.phrases import items_in, outside_brackets

_ABILITIES = "special abilities"
_PROSE = ""
_TRAITS = ("attributes", "skills")
_NUMBERS = ("pace", "parry", "toughness", "power points", "charisma")
_LISTS = (*_TRAITS, "hindrances", "edges", "powers", "gear")

_ANY_LABEL = r"[A-Z][\w'’/ ]{0,28}"
_OTHER_LABEL = re.compile(rf"({_ANY_LABEL}):")
_NEXT_LABEL = re.compile(rf"(?:[;,.|] ?| )(?=(?i:{LABELS}) ?:)|[;|] ?(?={_ANY_LABEL}:)")
_TRAIT = re.compile(
    r"(?P<name>.{1,120}?):? ?(?<![a-z])(?P<die>d ?\d+(?: ?[-+–] ?\d+)?)(?P<close>\))?(?P<rest>.*)",
    re.IGNORECASE,
)


def read_stat_blocks(play: Play, text: str) -> list[Arrival]:
    return [_read(play, block) for block in blocks_in(text)]


def _read(play: Play, block: Block) -> Arrival:
    one = Newcomer(play, block.name, npc=True, wild=block.wild)
    for label, entries in _sections(block):
        text = " ".join(entries).strip(" ;,|")
        key = _key(label)
        if key == _ABILITIES:
            for entry in _abilities(entries):
                name, _, words = entry.partition(":")
                one.ability(name.strip(" ."), words.strip())
        elif key in _LISTS:
            for item in items_in(text):
                _take(one, key, item)
        elif key in ("parry", "toughness", "power points"):
            one.stated(key, text.rstrip("."))
        elif key == _PROSE:
            one.note(text)
        else:
            one.unruled(label, text.rstrip(".") if key in _NUMBERS else text)
    return one.arrival()


def _key(label: str) -> str:
    return {"edge": "edges", "hindrance": "hindrances"}.get(fold(label), fold(label))


def _take(one: Newcomer, key: str, item: str) -> None:
    if key not in _TRAITS:
        takers: dict[str, Callable[[str], None]] = {
            "hindrances": one.hindrance,
            "edges": one.edge,
            "powers": one.written_power,
        }
        takers.get(key, one.written_gear)(item)
        return
    # A lost comma leaves a second trait behind the first.
    while found := _TRAIT.fullmatch(item):
        name = found["name"].strip() + (found["close"] or "")
        item = found["rest"].strip()
        remark = re.match(r"\([^()]*\)", item)
        one.trait(name, found["die"] + (remark[0] if remark else ""))
        item = item[remark.end() if remark else 0 :].strip(" .;")
    if item:
        one.unruled(key.capitalize(), item)


def _abilities(entries: list[str]) -> Iterator[str]:
    for entry in filter(None, entries):
        yield from [entry] if ":" in entry else items_in(entry)


def _sections(block: Block) -> list[tuple[str, list[str]]]:
    """Each label with its lines, in order. Of abilities, each entry is one ability."""
    sections: list[tuple[str, list[str]]] = [(_PROSE, [])]
    seen: set[str] = set()
    gap = bulleted = False
    for row in block.rows:
        if not row.text:
            gap = True
            continue
        gap = gap and not row.text[0].islower()  # A page may end in mid-sentence.
        for at, text in enumerate(_pieces(row, sections[-1][0])):
            label, entries = sections[-1]
            key = _key(label)
            known = LABELLED.match(text)
            if known and _key(known[1]) in seen and not (key == _ABILITIES and row.bullet):
                raise Refusal(
                    "bad_value",
                    f"Line {row.number}: {block.name} has {known[1]} twice. If another block "
                    'starts above it, give that one its name and "Attributes:" line.',
                )
            if known and _key(known[1]) not in seen:
                seen.add(_key(known[1]))
                sections.append((known[1], [text[known.end() :].strip()]))
            elif key == _ABILITIES:
                bulleted |= bool(row.bullet)
                if row.bullet or gap or (not bulleted and _opens_ability(text, entries[-1])):
                    entries.append(text)
                else:
                    entries[-1] = f"{entries[-1]} {text}".strip()
            elif seen and (other := _OTHER_LABEL.match(text)) and (at or not _open(key, entries)):
                sections.append((other[1].strip(), [text[other.end() :].strip()]))
            elif _goes_on(key, entries, text, gap=gap):
                comma = row.bullet and key in _LISTS
                entries.append(f", {text}" if comma else text)
            else:
                sections.append((_PROSE, [text]))
            gap = False
    return sections


def _pieces(row: Row, under: str) -> list[str]:
    """A line cut before each label on it. Prose may use a label's word and mean nothing by it."""
    if not LABELLED.match(row.text) and (under == _PROSE or _key(under) == _ABILITIES):
        return [row.text]
    pieces = []
    start = 0
    for cut in _NEXT_LABEL.finditer(outside_brackets(row.text)):
        pieces.append(row.text[start : cut.start()])
        start = cut.end()
        if fold(row.text[start : start + len(_ABILITIES)]) == _ABILITIES:
            break
    whole = fold(row.text).startswith(_ABILITIES)
    return [row.text] if whole else [*filter(None, pieces), row.text[start:]]


def _opens_ability(text: str, last: str) -> bool:
    """Whether a line starts a new ability, in a block that has no bullets."""
    ended = ":" not in last or bool(FINISHED.search(last))
    bare = len(text.split()) <= 3 and not FINISHED.search(text)
    return ended and text[0].isupper() and (bare or ":" in text[:40] or ":" not in last)


def _open(key: str, entries: list[str]) -> bool:
    """Whether a list has broken off in the middle, and so must go on to the next line."""
    tail = " ".join(entries[-4:])
    unclosed = tail.rfind("(") > tail.rfind(")")
    return key in _LISTS and (not tail or tail.endswith(",") or unclosed)


def _goes_on(key: str, entries: list[str], text: str, *, gap: bool) -> bool:
    last = entries[-1] if entries else ""
    if not last or _open(key, entries) or (key in _TRAITS and _TRAIT.fullmatch(f"x {text}")):
        return True
    if key in _NUMBERS:
        return not gap and (not text[0].isupper() or last.count("(") > last.count(")"))
    return not gap and not (key in _LISTS and last.endswith("."))
