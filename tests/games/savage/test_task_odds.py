"""The chance of a Dramatic Task, against a sum by hand and against playing it many times."""

from fractions import Fraction
from math import sqrt
from random import Random

import pytest

from tablehand.core.chance.cards import DECK
from tablehand.core.chance.sources import Sampled
from tablehand.core.drivers.odds import default
from tablehand.core.play import Play
from tablehand.games.savage.scenes.hooks.rounds import NextInScene
from tablehand.games.savage.scenes.hooks.verbs import RollInScene
from tablehand.games.savage.scenes.task_odds import task_chance
from tablehand.games.savage.scenes.tasks import StartTask
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View
from tests.support.tables import Sitting

PARTY = ("add Ila Repair=d10", "add Bram Repair=d6 wounds=1", "add Cato", "add Hound npc=yes")
TRIALS = 4000
NEARLY_SPENT = f"draw n=47 cards={','.join(DECK[:47])}"


def chance(table, names, **size):
    return task_chance(View(table.live.game, table.state, THE_GM).play, names, "Repair", **size)


def played(table, names, source, **size):
    play = Play(table.live.game, table.state, source, policy=default)
    play.perform(StartTask(names, task="Sluice", **size))
    while not play.table.task.result:
        this_round = play.table.round
        for name in names:
            if not play.table.task.result:
                play.perform(RollInScene(name, "Repair", task=True))
        while play.table.round == this_round and not play.table.task.result:
            play.perform(NextInScene())
    return play.table.task.result == "won"


def test_one_roll_for_one_token_is_the_chance_of_success_on_each_kind_of_card(store):
    table = Sitting.new(store, "savage").play("add Ila Repair=d8")
    club, joker, other = Fraction(23, 48), Fraction(47, 48), Fraction(13, 16)
    assert chance(table, ["Ila"], tokens=1, rounds=1) == (13 * club + 2 * joker + 39 * other) / 54


@pytest.mark.parametrize(
    ("names", "tokens", "rounds", "first"),
    [
        (("Ila",), 4, 3, "show"),
        (("Ila", "Bram", "Cato"), 6, 3, "show"),
        (("Ila", "Bram"), 5, 5, NEARLY_SPENT),
        (("Ila", "Bram"), 4, 3, "start Ila Bram Hound cards=RJ,5C,9H"),
    ],
    ids=["alone", "a party", "a deck that runs out", "in a fight"],
)
def test_it_agrees_with_playing_the_task(store, names, tokens, rounds, first):
    table = Sitting.new(store, "savage").play(*PARTY, first)
    exact = chance(table, names, tokens=tokens, rounds=rounds)
    source = Sampled(Random(1))
    won = sum(played(table, names, source, tokens=tokens, rounds=rounds) for _ in range(TRIALS))
    assert 0.05 < exact < 0.95
    assert abs(won / TRIALS - exact) < 3.5 * sqrt(exact * (1 - exact) / TRIALS)


def test_a_task_too_long_to_count_has_no_figure(store):
    table = Sitting.new(store, "savage").play("add Ila")
    assert chance(table, ["Ila"], tokens=4, rounds=1000) is None
