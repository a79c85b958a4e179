"""Every game joins these tests by existing, and every verb by being used in a case."""

from functools import cache

import pytest

from tablehand.core.language.line import Line, line
from tablehand.games import game_names, load_game
from tablehand.table.language.lines import read_line
from tablehand.table.language.verbs import verbs_of
from tablehand.table.viewing.viewers import DISPLAY, THE_GM
from tablehand.table.viewing.views import View
from tests.support.examples import examples_of
from tests.support.random_play import RandomPlayer, sample_sitting
from tests.support.tables import player

SEEDS = range(12)
COMMANDS = 350
VARIATIONS = 6
COMMANDS_AFTER_A_VERB = 10
VERBS = [(game, verb.verb) for game in game_names() for verb in load_game(game).verbs]


def buttons_in(view):
    """Asks the game for everything that it puts on this viewer's screens."""
    game, play = view.game, view.play
    list(game.table_meters(play))
    for prompt in game.due(play):
        yield from prompt.buttons
    for character in view.seen():
        yield from game.status(play, character).gm_buttons
        if view.viewer.runs(character):
            list(game.budgets(play, character))
            controls = game.controls(play, character, view.seen()[-1])
            yield from (*controls.moves, *game.advances(play, character))
            for section in game.rolls(play, character):
                yield from section.buttons


@cache
def check_spelling(verb, words, *options):
    """Most buttons stay the same from one look to the next, and are checked once."""
    sent = Line(verb, words, dict(options))
    assert read_line(str(sent)) == sent


def look_at_everything(sitting):
    """Each viewer sees whom they should, any button could be typed, and looking changes nothing."""
    game, state = sitting.live.game, sitting.state
    for viewer in (THE_GM, player(*state.characters), DISPLAY):
        view = View(game, state, viewer)
        known = [name for name, one in state.characters.items() if viewer.is_gm or not one.hidden]
        assert list(view.characters()) == known
        assert view.table()["order"] == [name for name in state.table.order if name in known]
        for question in view.pending():
            assert question["actor"] in (*known, "GM")
            assert question["options"] and question["prompt"]
        for button in buttons_in(view):
            assert button.label
            assert button.line.verb in verbs_of(game)
            check_spelling(button.line.verb, button.line.words, *button.line.options.items())
        assert view.play.state() == state


def attempt(sitting, typed):
    """Gives whether it made an entry that can be undone. A refusal must change nothing."""
    live, before = sitting.live, sitting.live.present
    reply = live.run([typed])
    if reply.ok:
        assert reply.as_dict()["seq"] == live.present.last.seq
    else:
        assert reply.text
        assert live.present == before, typed
    return live.present != before and live.present.last.kind in ("command", "amend")


def undo_and_redo(sitting, before, typed):
    after = sitting.state
    sitting.do([line("undo")])
    assert sitting.state == before, typed
    assert list(sitting.state.characters) == list(before.characters)
    sitting.do([line("redo")])
    assert sitting.state == after, typed


def play_at_random(hand, commands):
    """Gives how many of the commands made an entry."""
    sitting, made = hand.sitting, 0
    for count in range(commands):
        before, typed = sitting.state, hand.line()
        if attempt(sitting, typed):
            made += 1
            if count % 3 == 0:
                undo_and_redo(sitting, before, typed)
        if count % 25 == 0:
            look_at_everything(sitting)
            assert sitting.reopened().state == sitting.state
    assert sitting.reopened().state == sitting.state
    return made


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", game_names())
def test_any_commands_never_crash_and_the_log_and_undo_agree_with_the_state(store, game, seed):
    hand = RandomPlayer(sample_sitting(store, game, seed), seed)
    hand.sitting.do([hand.switches()])
    assert play_at_random(hand, COMMANDS) > COMMANDS // 3


@pytest.mark.parametrize(("game", "verb"), VERBS)
def test_a_verb_is_varied_carried_out_and_played_on_from(store, game, verb):
    examples = [example for example in examples_of(game) if example.line.verb == verb]
    assert examples, f"Write a case that uses {verb}."
    example = examples[0]
    sitting = example.sitting(store)
    hand, before = RandomPlayer(sitting, verb), sitting.state
    for _ in range(VARIATIONS):
        typed = hand.variation(example.line)
        if attempt(sitting, typed):
            undo_and_redo(sitting, before, typed)
            look_at_everything(sitting)
            sitting.do([line("undo")])
    sitting.do([example.line])
    play_at_random(hand, COMMANDS_AFTER_A_VERB)
