"""An edit and its reverse leave the sheet as it was.

Each edit is one that the builder can send. Half are then made again and kept, so that later ones
meet odd sheets.
"""

from random import Random

import pytest

from tablehand.core.language.line import as_text, line
from tablehand.core.language.values import Items, Number, Switch
from tablehand.core.refusal import Refusal
from tablehand.games import game_names
from tablehand.table.history.acts import state_after
from tablehand.table.language.completion import values_for
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View
from tests.support.random_play import sample_sitting

EDITS = 600
EVENTS = {
    "five-by-five": (),
    "pentra": ("health", "state"),
    "savage": ("stunned", "incapacitated", "dead"),
}
"""Harm, whose consequences the rules do not take back when it ends."""


def other_texts(play, character, field, text):
    kind = field.kind
    if isinstance(kind, Switch):
        return ["no" if text == "yes" else "yes"]
    if isinstance(kind, Number):
        return [n for n in range(int(text) - 2, int(text) + 3) if kind.least <= n <= kind.most]
    offered = list(values_for(play, field, character))
    if isinstance(kind, Items):
        held = kind.read(text, field.key)
        return ["none", *(as_text((*held, one)) for one in offered if one not in held)]
    return offered


def an_edit(view, character, random):
    """A line, and the line that reverses it."""
    game = view.game
    fields = [f for f in game.fields(view.play, character) if f.key not in EVENTS[game.name]]
    field = random.choice(fields)
    text = game.sheet(view.play, character).get(field.key) or "none"
    other = random.choice(other_texts(view.play, character, field, text) or [text])
    return (line(field.about.verb, character.name, **{field.key: one}) for one in (other, text))


def sheet(game, state, name):
    view = View(game, state, THE_GM)
    return game.sheet(view.play, state.characters[name])


def cut_off(before, between):
    """What a lowered limit has cut off stays lost: Wounds past the most, and Bennies below 0."""
    fewer_wounds = int(between.get("wounds", 0)) < int(before.get("wounds", 0))
    cut = {"wounds": fewer_wounds, "bennies": between.get("bennies") == "0"}
    return {key for key, was_cut in cut.items() if was_cut}


@pytest.mark.parametrize("game_name", game_names())
def test_an_edit_and_its_reverse_leave_the_sheet_as_it_was(store, game_name):
    table = sample_sitting(store, game_name, 1)
    game, state, random = table.live.game, table.state, Random(1)
    changed = 0
    for _ in range(EDITS):
        name = random.choice(list(state.characters))
        there, back = an_edit(View(game, state, THE_GM), state.characters[name], random)
        try:
            edited = state_after(game, state, [there])
        except Refusal:
            continue
        restored = state_after(game, edited, [back.having({"force": "yes"})])
        before, between, after = (sheet(game, one, name) for one in (state, edited, restored))
        for key in cut_off(before, between) - set(there.options):
            del before[key], after[key]
        assert after == before, str(there)
        changed += between != before
        state = random.choice([edited, restored])
    assert changed > EDITS / 2
