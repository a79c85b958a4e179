"""What each section of a stat block puts on the sheet."""

import re
from collections.abc import Iterator
from functools import partial

from tablehand.core.layouts.arrivals import Arrival, Source
from tablehand.core.refusal import Refusal
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.defined.pack import ATTRIBUTES
from tablehand.games.savage.sheet.imports import vocabulary, written
from tablehand.games.savage.sheet.imports.newcomer import Newcomer
from tablehand.games.savage.sheet.imports.phrases import items_in, outside_brackets
from tablehand.games.savage.sheet.imports.stat_blocks import labels
from tablehand.games.savage.sheet.imports.stat_blocks.blocks import Block, blocks_in
from tablehand.games.savage.sheet.imports.stat_blocks.sections import PROSE, Section, sections_of

_TRAIT = re.compile(
    r"(?P<name>.{1,120}?):? ?(?<![a-z0-9])1?(?P<die>d ?\d+(?: ?[-+–] ?\d+)?)"
    r"(?P<close>\))?(?P<rest>.*)",
    re.IGNORECASE,
)
_NO_DIE = re.compile(rf"(?i)({labels.ATTRIBUTE}):? ?(n/?a|none|[-–—]+|0)(?![\w])(.*)")
_SIDES_ONLY = re.compile(rf"(?i)({labels.ATTRIBUTE}):? (\d{{1,2}})(?![\dd])(.*)")
_SEAM = re.compile(r"(?<=\0)\.? (?:(?:and|or) |(?=[A-Z]))")
_BY_START = {attribute[:3].lower(): attribute for attribute in ATTRIBUTES}
_LONGEST_BLOCK = 100_000
_LONGEST_OPENING = 2000


def stat_blocks(play: Play, text: str) -> list[Source]:
    return [
        Source(partial(_read, play, block), block.source, f"Line {block.line}")
        for block in blocks_in(text)
    ]


def _read(play: Play, block: Block) -> Arrival:
    title = block.title
    if title is None:
        raise Refusal(
            "bad_value", "This block has no name. Copy the whole block, from its name on."
        )
    if len(block.source) > _LONGEST_BLOCK:
        raise Refusal("too_large", f"{title.name}'s block runs on for pages. Copy only the block.")
    one = Newcomer(play, title.name, npc=True, wild=title.wild)
    for doubt in title.doubts:
        one.guess(doubt)
    opening = " ".join(row.text for row in block.above if row.text)
    if len(opening) > _LONGEST_OPENING:
        one.warnings.append(f"The text from line {block.above[0].number} to its name is left out.")
    else:
        one.note(opening)
    for section in sections_of(title.name, block.rows):
        _take(one, section)
    return one.arrival()


def _take(one: Newcomer, section: Section) -> None:
    key = section.key
    if key in (labels.ATTRIBUTES, labels.SKILLS):
        for entry in section.entries:
            for item in items_in(entry.text):
                _traits(one, item, section)
    elif key in labels.NUMBERS:
        one.stated(key, section.text.rstrip("."))
    elif key == labels.ABILITIES:
        for name, words in _named(section):
            written.ability(one, name, words)
    elif key == labels.GEAR:
        for name, words in _named(section):
            written.gear(
                one, f"{section.label} {name}" if name.lstrip("+").isdigit() else name, words
            )
    elif key == "powers":
        for name, words in _named(section):
            written.power(one, name, words)
    elif key in labels.LISTS:
        _edges_and_hindrances(one, section)
    elif key == PROSE:
        one.note(section.text)
    else:
        one.labelled(section.label, section.text)


def _named(section: Section) -> Iterator[tuple[str, str]]:
    """Each item of a list, with the words that explain it."""
    for entry in section.entries:
        text = entry.text
        colon = outside_brackets(text).find(":")
        if colon > 0 and (entry.bulleted or section.key == labels.ABILITIES):
            yield text[:colon].strip(" ."), text[colon + 1 :].strip()
        elif dash := entry.bulleted and re.search(
            r" [-–—] (?!\d)|—|\. ", outside_brackets(text)[:40]
        ):
            yield text[: dash.start()], text[dash.end() :]
        else:
            for item in items_in(text):
                yield from ((part, "") for part in _unglued(item, section))


def _unglued(item: str, section: Section) -> Iterator[str]:
    """Gear may have only a line's end, or an `and`, between one bracket and the next item."""
    start = 0
    for seam in _SEAM.finditer(outside_brackets(item)) if section.key == labels.GEAR else ():
        yield item[start : seam.start()]
        start = seam.end()
    yield re.sub("^(?:and|or) ", "", item[start:])


def _edges_and_hindrances(one: Newcomer, section: Section) -> None:
    """Under one label for both, a semicolon parts the two kinds."""
    mixed = section.key == labels.EDGES_AND_HINDRANCES
    cut = outside_brackets(section.text).find(";") if mixed else -1
    halves = section.text[: max(cut, 0)], section.text[cut + 1 :]
    flaws = items_in(halves[section.label[0] in "Ee"]) if cut >= 0 else []
    for name, words in _named(section):
        flaw = name in flaws or (mixed and vocabulary.is_hindrance(one.play, name))
        (one.hindrance if flaw or section.key == "hindrances" else one.edge)(name, words)


def _traits(one: Newcomer, item: str, section: Section) -> None:
    """A lost comma leaves a second trait behind the first."""
    attributes = section.key == labels.ATTRIBUTES
    while item:
        if lacking := attributes and _NO_DIE.fullmatch(item):
            name = _attribute(lacking[1])
            one.trait(name, "d4")
            one.warnings.append(f"{name} is given as {lacking[2]}, and is d4 here.")
            one.note(lacking[2], name)
            item = lacking[3].strip(" .;")
        elif bare := attributes and _SIDES_ONLY.fullmatch(item):
            one.warnings.append(f"{item} is read as d{bare[2]}.")
            item = f"{bare[1]} d{bare[2]}{bare[3]}"
        elif (found := _TRAIT.fullmatch(item)) and (name := _trait_name(found)):
            item = found["rest"].strip()
            remark = re.match(r"\([^()]*\)", item)
            one.trait(
                _attribute(name) if attributes else name,
                found["die"] + (remark[0] if remark else ""),
            )
            item = item[remark.end() if remark else 0 :].strip(" .;")
        else:
            one.unruled(section.label.capitalize(), item)
            return


def _trait_name(found: re.Match[str]) -> str:
    """Empty if the die is only part of a remark. A bracket may close after it: `Lore (Fens d6)`."""
    name = found["name"].strip().removeprefix("and ") + (found["close"] or "")
    return name if name.count("(") == name.count(")") else ""


def _attribute(name: str) -> str:
    """An attribute is known by its first three letters, however it is shortened or misspelt."""
    short = re.fullmatch(rf"(?i)({labels.ATTRIBUTE})\.?(?: ?\(\w\))?", name)
    return _BY_START[short[1][:3].lower()] if short else name
