"""Every game joins this test by existing."""

import pytest

from tablehand.core.language.line import line
from tablehand.games import game_names, load_game
from tablehand.table.viewing.viewers import DISPLAY, THE_GM
from tablehand.table.viewing.views import View
from tests.support.random_play import RandomPlayer, sample_sitting
from tests.support.tables import player

SEEDS = range(12)
COMMANDS = 350


def look_at_everything(sitting):
    game, state = sitting.live.game, sitting.state
    for viewer in (THE_GM, player(*state.characters), DISPLAY):
        view = View(game, state, viewer)
        shown = [view.characters(), view.table(), view.pending()]
        shown += [*game.due(view.play), *game.table_meters(view.play)]
        for character in view.seen():
            shown.append(game.status(view.play, character))
            if viewer.runs(character):
                shown.append(game.rolls(view.play, character))
                shown.append(game.controls(view.play, character, view.seen()[-1]))
                shown += [*game.budgets(view.play, character), *game.advances(view.play, character)]
        assert shown


def play_at_random(sitting, seed):
    """Gives the verbs that were carried out."""
    hand, live, carried_out = RandomPlayer(sitting, seed), sitting.live, set()
    sitting.do([hand.switches()])
    for count in range(COMMANDS):
        before, typed = live.present, hand.line()
        reply = live.run([typed])
        assert reply.as_dict()["text"] is not None
        if not reply.ok:
            assert reply.error.message
            assert live.present == before, typed
            continue
        carried_out.add(typed.verb)
        after = live.present
        if after.last.kind in ("command", "amend") and after != before and count % 3 == 0:
            sitting.do([line("undo")])
            assert sitting.state == before.state, typed
            assert list(sitting.state.characters) == list(before.state.characters)
            sitting.do([line("redo")])
            assert sitting.state == after.state, typed
        if count % 25 == 0:
            look_at_everything(sitting)
            assert sitting.reopened().state == sitting.state
    assert sitting.reopened().state == sitting.state
    return carried_out


@pytest.mark.parametrize("game", game_names())
def test_any_commands_never_crash_and_the_log_and_undo_agree_with_the_state(store, game):
    untried = {verb.verb for verb in load_game(game).verbs}
    # A rare verb may need further games, and any new option changes what each seed plays.
    for seed in range(3 * len(SEEDS)):
        untried -= play_at_random(sample_sitting(store, game, seed), seed)
        if seed >= SEEDS[-1] and not untried:
            break
    assert not untried
