"""A roster's row, as Savage Worlds tables fill one in."""

import re

from msgspec.structs import replace

from tablehand.core.language.values import Items
from tablehand.core.layouts.arrivals import Arrival
from tablehand.core.names import fold
from tablehand.core.refusal import Refusal
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.traits import skill_named
from tablehand.games.savage.sheet.imports import vocabulary
from tablehand.games.savage.sheet.imports.newcomer import Newcomer


def is_trait(play: Play, column: str, cell: str) -> bool:
    if skill_named(play, column):
        return fold(cell) != "none"
    die = re.fullmatch(r"(?i)d ?\d+ ?([-+−–] ?\d+)? ?(\(A\))?", cell)
    return bool(die) and not vocabulary.is_field(play, column)


def adapt(play: Play, row: Arrival) -> Arrival:
    one = Newcomer(play, row.name, row.place)
    for key, cell in row.fields.items():
        if not cell.strip("-–—"):
            continue
        if is_trait(play, key, cell):
            one.trait(key, cell)
        elif fold(key) in ("parry", "toughness") and cell[0].isdigit():
            one.stated(fold(key), cell)
        elif fold(key) in ("edges", "hindrances"):
            for item in _items(row, key):
                (one.edge if fold(key) == "edges" else one.hindrance)(item)
        else:
            one.fields[key] = cell
    fields = one.all_fields() | ({} if one.armor is None else {"armor": str(one.armor)})
    stated = {"parry": one.parry, "toughness": one.toughness}
    try:
        play.game.create(play, row.name, fields)
    except Refusal:
        pass  # The roster's reader goes on to name the cell at fault.
    else:
        one.compare(fields)
    read = one.finished(fields | {key: str(n) for key, n in stated.items() if n is not None})
    notes = read.notes + row.notes
    warnings = read.warnings + row.warnings
    noted = read.noted + row.noted
    return replace(row, fields=read.fields, notes=notes, warnings=warnings, noted=noted)


def _items(row: Arrival, key: str) -> list[str]:
    try:
        return [item for item in Items().read(row.fields[key], key) if item.strip("-–—")]
    except Refusal as refusal:
        raise refusal.at(row.place) from None
