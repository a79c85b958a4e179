import pytest

from tablehand.games import game_names
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View
from tests.support.tables import Sitting, player


@pytest.mark.parametrize("game", game_names())
def test_a_player_can_take_each_piece_of_everyday_gear(store, game):
    sitting = Sitting.new(store, game).play("add Ana")
    play = View(sitting.live.game, sitting.state, THE_GM).play
    bare = play.characters["Ana"]
    sections = list(play.game.everyday_gear(play, bare))
    assert len(sections) >= 2
    for button in (button for section in sections for button in section.buttons):
        sitting.do([button.line], player("Ana"))
        assert sitting.state.characters["Ana"] != bare, button.label
        sitting.do("undo")
