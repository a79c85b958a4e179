"""The odds of added dice, and the Edges' moves as a phone offers them."""

import pytest

from tablehand.core.language.line import line
from tablehand.table.language.lines import read_line
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View
from tests.games.test_unlumped_odds import compare

CAST = (
    "rule conviction=yes",
    "add Ana Fighting=d6 Persuasion=d6 conviction=1 wounds=1 edges=Frenzy",
    "add Guard wild=no",
    "add Cob",
    "add Orc npc=yes Fighting=d6",
)


@pytest.mark.parametrize(
    "asked", ["roll Ana Notice", "roll Ana Notice tn=9 mod=-2", "attack Ana Orc frenzy=yes"]
)
def test_the_odds_with_conviction_are_those_of_trying_every_face(sit, asked):
    table = sit("savage")
    table.play(*CAST, "spend Ana conviction")
    assert compare(table.live.game, table.state, read_line(asked))


@pytest.mark.parametrize(
    ("edge", "before", "wanted"),
    [
        ("Luck", (), line("spend", "Ana", "conviction")),
        (
            "Luck",
            ("spend Ana conviction", "start cards=KS,9S,8S,7S"),
            line("spend", "Ana", "extend"),
        ),
        ("Berserk", (), line("rage", "Ana")),
        ("Berserk", ("rage Ana",), line("calm", "Ana")),
        ("Feint", (), line("test", "Ana", "Orc", "Fighting", resist="Smarts")),
        ("Inspire", (), line("inspire", "Ana", "Fighting")),
        ("Tactician", ("start cards=KS,9S,8S,7S",), line("tactics", "Ana")),
        ("Common Bond", (), line("share", "Ana", "Cob")),
        ("Beast Bond", (), line("bond", "Ana", "Guard")),
        ("Chi", ("attack Orc Ana dice=11",), line("foil", "Ana", "Orc")),
        ("Jack-of-all-Trades", (), line("study", "Ana", "Academics")),
        ("Liquid Courage", (), line("drink", "Ana")),
        ("Fast Regeneration", (), line("regenerate", "Ana")),
        ("Greater Regeneration", ("set Ana injuries=arm", "time hours=168"), line("regrow", "Ana")),
        ("Poisonous Touch (Strong)", (), line("poison", "Ana", "Orc", type="lethal")),
    ],
)
def test_a_move_is_a_tap_away_and_can_be_made(sit, edge, before, wanted):
    table = sit("savage")
    table.play(*CAST, f'set Ana edges="{edge}"', *before)
    game = table.live.game
    play = View(game, table.state, THE_GM).play
    moves = game.controls(play, play.characters["Ana"], play.characters["Orc"]).actions
    prompted = (button for prompt in game.due(play) for button in prompt.buttons)
    assert wanted in [button.line for button in (*moves, *prompted)]
    assert table.do([wanted]).ok
