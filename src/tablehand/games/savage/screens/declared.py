"""Multi-Actions that were declared with a turn's first action hold for the rest of them."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablehand.core.layouts.controls import Button
from tablehand.games.savage.model.character import Character, Play


def as_declared(play: Play, character: Character, moves: Iterable[Button]) -> tuple[Button, ...]:
    declared = max(character.actions, default=0)
    if len(character.actions) >= declared:
        return tuple(moves)
    verbs = {verb.verb for verb in play.game.verbs if "actions" in verb.__struct_fields__}
    option = {"actions": str(declared)}
    return tuple(
        replace(move, line=move.line.having(option)) if move.line.verb in verbs else move
        for move in moves
    )
