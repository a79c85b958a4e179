"""Renaming, tried on every table that the cases set up."""

import pytest
from msgspec import to_builtins

from tablehand.core.chance.sources import Chance
from tablehand.core.play import Play
from tablehand.core.rules.renaming import Rename
from tablehand.games import game_names, load_game
from tests.support.examples import examples_of


def places_of(names, data, path=""):
    if isinstance(data, dict):
        path = data.get("=", path)
        for key, value in data.items():
            if key in names:
                yield f"a key of {path}"
            yield from places_of(names, value, f"{path}.{key}")
    elif isinstance(data, list | tuple):
        for item in data:
            yield from places_of(names, item, path)
    elif data in names:
        yield path


@pytest.mark.parametrize("game", [*map(load_game, game_names())], ids=game_names())
def test_no_old_name_is_left_and_renaming_back_restores_all(game):
    """Each place that this lists holds a name, and must be declared `Who` or `Mention`."""
    left = set()
    for state in (example.after for example in examples_of(game.name)):
        if not (state.pending or state.table.round) and len(state.characters) < 2:
            continue
        play = Play(game, state, Chance())
        names = {name: f"Stranger{place}" for place, name in enumerate(state.characters)}
        for old, new in names.items():
            play.perform(Rename(old, new))
        left |= set(places_of(names, to_builtins((play.characters, play.table, play.pending))))
        for old, new in names.items():
            play.perform(Rename(new, old))
        assert play.state() == state
    assert not left, "\n".join(sorted(left))
