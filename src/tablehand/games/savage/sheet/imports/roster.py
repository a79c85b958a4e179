"""A roster's row, as Savage Worlds tables fill one in."""

import re
from contextlib import suppress

from msgspec.structs import replace

from tablehand.core.language.values import Items
from tablehand.core.layouts.arrivals import Arrival
from tablehand.core.names import fold
from tablehand.core.refusal import Refusal
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.derived.traits import skill_named
from tablehand.games.savage.sheet.imports import vocabulary
from tablehand.games.savage.sheet.imports.newcomer import Newcomer
from tablehand.games.savage.sheet.imports.sums import fixed_numbers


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
    figures = one.figures
    fields = one.all_fields() | ({} if figures.armor is None else {"armor": str(figures.armor)})
    numbers = {"parry": figures.parry, "toughness": figures.toughness}
    stated = {key: str(number) for key, number in numbers.items() if number is not None}
    with suppress(Refusal):  # The roster's reader goes on to name the cell at fault.
        made = play.game.create(play, row.name, fields)
        fixed = fixed_numbers(play, made, figures, one.warnings.append)
        # A file that says auto where it means that, as ours do, means its numbers to stay.
        stated = stated if "auto" in row.fields.values() or row.outfit else fixed
    read = one.finished(fields | stated)
    notes = read.notes + row.notes
    warnings = read.warnings + row.warnings
    noted = read.noted + row.noted
    return replace(row, fields=read.fields, notes=notes, warnings=warnings, noted=noted)


def _items(row: Arrival, key: str) -> list[str]:
    try:
        return [item for item in Items().read(row.fields[key], key) if item.strip("-–—")]
    except Refusal as refusal:
        raise refusal.at(row.place) from None
