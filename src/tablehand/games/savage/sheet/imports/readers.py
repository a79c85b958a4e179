"""Telling which reader a file needs."""

from itertools import islice
from typing import Any

from tablehand.core.layouts.arrivals import SHEET_LIMIT, Arrival, Readers
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.sheet.imports.blocks import has_block
from tablehand.games.savage.sheet.imports.foundry import is_foundry, read_foundry
from tablehand.games.savage.sheet.imports.nodes import Node
from tablehand.games.savage.sheet.imports.rows import adapt, is_trait
from tablehand.games.savage.sheet.imports.savaged import is_savaged, read_savaged
from tablehand.games.savage.sheet.imports.stat_blocks import read_stat_blocks


class SavageReaders(Readers[Play]):
    def recognises(self, source: Any) -> bool:
        if isinstance(source, str):
            return has_block(source)
        nodes = _characters(source)
        return bool(nodes) and all(is_savaged(node) or is_foundry(node) for node in nodes)

    def read(self, play: Play, source: Any) -> list[Arrival]:
        if isinstance(source, str):
            return read_stat_blocks(play, source)
        arrivals = (
            arrival
            for node in _characters(source)
            for arrival in (
                read_savaged(play, node) if is_savaged(node) else [read_foundry(play, node)]
            )
        )
        return list(islice(arrivals, SHEET_LIMIT + 1))

    def is_trait(self, play: Play, column: str, cell: str) -> bool:
        return is_trait(play, column, cell)

    def adapt(self, play: Play, row: Arrival) -> Arrival:
        return adapt(play, row)


def _characters(source: Any) -> list[Node]:
    return Node(source).each() if isinstance(source, list) else [Node(source)]
