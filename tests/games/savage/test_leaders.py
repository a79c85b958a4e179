"""What a leader lends follows every change to a sheet, even within one action."""

from msgspec.structs import replace

from tablehand.core.chance.sources import Chance
from tablehand.core.play import Play
from tablehand.games import load_game
from tablehand.games.savage.model.character import Character
from tablehand.games.savage.model.derived.traits import toughness_of

HOLDING = ("Command", "Hold the Line!")


def test_a_leaders_bonus_comes_and_goes_with_their_edge():
    game = load_game("savage")
    captain = Character(name="Captain", number=1)
    soldier = Character(name="Soldier", number=2, wild=False)
    play = Play(game, game.empty(), Chance())
    play.store_all({"Captain": captain, "Soldier": soldier})
    play.change_table(round=1, roster=("Captain", "Soldier"))
    alone = toughness_of(play, soldier)

    play.change("Captain", edges=HOLDING)
    assert toughness_of(play, soldier) == alone + 1
    play.store(captain)
    assert toughness_of(play, soldier) == alone
    play.store_all({"Captain": replace(captain, edges=HOLDING), "Soldier": soldier})
    assert toughness_of(play, soldier) == alone + 1
    play.remove("Captain")
    assert toughness_of(play, soldier) == alone
