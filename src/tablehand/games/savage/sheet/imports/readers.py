"""Telling which reader a file needs."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from tablehand.core.layouts.arrivals import Arrival, Readers, Source
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.sheet.imports.foundry import is_foundry, read_foundry
from tablehand.games.savage.sheet.imports.nodes import Node
from tablehand.games.savage.sheet.imports.roster import adapt, is_trait
from tablehand.games.savage.sheet.imports.savaged import is_savaged, read_savaged, with_allies
from tablehand.games.savage.sheet.imports.stat_blocks.blocks import has_block
from tablehand.games.savage.sheet.imports.stat_blocks.reader import stat_blocks


class SavageReaders(Readers[Play]):
    marks = ("wild",)
    implied = ("edges", "hindrances", "pace", "running", "parry", "toughness", "max_pp")
    in_play = ("wounds", "fatigue", "shaken", "bennies", "pp")

    def recognises(self, content: Any) -> bool:
        if isinstance(content, str):
            return has_block(content)
        nodes = map(Node, content) if content and isinstance(content, list) else [Node(content)]
        return all(is_savaged(node) or is_foundry(node) for node in nodes)

    def sources(self, play: Play, content: Any) -> list[Source]:
        if isinstance(content, str):
            return stat_blocks(play, content)
        return [source for node in _characters(content) for source in _exported(play, node)]

    def is_trait(self, play: Play, column: str, cell: str) -> bool:
        return is_trait(play, column, cell)

    def adapt(self, play: Play, row: Arrival) -> Arrival:
        return adapt(play, row)


def _characters(content: Any) -> list[Node]:
    return Node(content).each() if isinstance(content, list) else [Node(content)]


def _exported(play: Play, node: Node) -> Iterator[Source]:
    if is_savaged(node):
        for sheet, allied in with_allies(node):
            yield Source(partial(read_savaged, play, sheet, allied=allied), sheet.value)
    else:
        yield Source(partial(read_foundry, play, node), node.value)
