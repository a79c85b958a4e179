"""Who fights, how soon the estimate stops, and tuning a group."""

import json
from random import Random

import pytest

from tablehand.core.drivers.simulation import fight, tactics_for
from tablehand.core.play import Play
from tablehand.games import game_names
from tablehand.table.simulator.lineup import lineup_of
from tablehand.table.simulator.setups import state_with_hidden
from tablehand.table.simulator.simulation import FIGHTS_TO_BE_SHARP, SHARP, simulate
from tablehand.table.simulator.tuning import applying, tune
from tests.support.commands import tablehand
from tests.support.random_play import sample_sitting

RATS = ("add Ash Sword=Ex:attack", "add Rat npc=yes count=2 Bite=Jo:attack max_wounds=1")


def win_rate(sitting, fights=300):
    tactics = tactics_for(sitting.live.game, sitting.state)
    return sum(fight(tactics, Random(n)).result == "won" for n in range(fights)) / fights


def test_the_lineup_names_who_was_left_out_and_hidden_foes_can_be_counted(sit):
    table = sit("five-by-five", *RATS, "add Bo away=yes Climb=Ex", "set Ash Climb=Ap", "start")
    table.do("add Ogre npc=yes hidden=yes count=3")
    game = table.live.game
    lineup = lineup_of(game, table.state)
    assert [(str(one), one.reason) for one in lineup.left_out] == [
        ("Bo", "away"),
        ("Ogre ×3", "hidden"),
    ]
    assert [(one.name, one.unused) for one in lineup.party] == [("Ash", ("Climb",))]
    revealed = lineup_of(game, state_with_hidden(game, table.state))
    assert [str(one) for one in revealed.foes] == ["Rat ×2", "Ogre ×3"]


def test_it_stops_once_sure_and_at_the_same_fight_on_any_number_of_cores(sit):
    table = sit("five-by-five", "add Ash Sword=Le:attack max_wounds=9", "add Rat template=peon")
    one, two = (
        simulate(table.live.game, {"now": table.state}, None, 1, cores=cores) for cores in (1, 2)
    )
    assert one == two
    assert one.fights < FIGHTS_TO_BE_SHARP / 4
    assert one.reports[0].won.margin <= SHARP


def test_tuning_finds_the_count_that_trying_each_would(sit):
    table = sit("five-by-five", *RATS)
    game = table.live.game
    estimates = {}
    tuned, _ = tune(
        game, table.state, "rat", 0.4, fights=300, seed=1, progress=estimates.__setitem__
    )
    first = min(played for played, so_far in estimates.items() if so_far)
    assert first < max(estimates) / 2
    assert abs(estimates[first].count - tuned.count) <= 2
    assert estimates[max(estimates)] == tuned
    rates = {}
    for count in (tuned.count - 1, tuned.count, tuned.count + 1):
        table.do(applying(Play(game, table.state, None), "Rat", count))
        assert len(table.state.characters) == count + 1
        rates[count] = win_rate(table)
    assert min(rates, key=lambda count: abs(rates[count] - 0.4)) == tuned.count
    assert tuned.reached
    assert set(rates) <= {trial.count for trial in tuned.trials}


@pytest.mark.parametrize("game", game_names())
def test_a_group_is_resized_in_the_middle_of_a_fight(store, game):
    table = sample_sitting(store, game, seed=1).play("start")
    group = next(one.group for one in table.state.characters.values() if one.group)
    table.do(applying(Play(table.live.game, table.state, None), group, 7))
    assert {f"{group} {n}" for n in range(1, 8)} <= set(table.state.table.roster)


def test_the_command_tunes_and_gives_the_nearest_of_what_it_cannot_find(sit, tmp_path):
    table = sit("five-by-five", "add Ash max_wounds=1", "add Ogre npc=yes Club=Le:attack")

    def run(*options):
        where = table.record.name, "--db", tmp_path / "table.db"
        done = tablehand("simulate", *where, "--json", "--fights", 40, "--seed", 3, *options)
        return json.loads(done.stdout)

    assert 'Did you mean "Ogre"?' in run("--tune", "Orge", "--win", "50")["error"]["message"]
    hopeless = run("--tune", "Ogre", "--win", "90")
    assert "The nearest is Ogre ×1" in hopeless["error"]["message"]
    assert hopeless["tuned"]["count"] == 1
    assert run("--tune", "Ogre", "--win", "0")["ok"]


def test_a_five_by_five_caster_gives_first_aid_to_a_fallen_friend(sit):
    lines = "add Ash max_wounds=2 wounds=2", "add Bo Mend=Ex:magic Fists=Le:attack", RATS[1]
    table = sit("five-by-five", *lines, "start Ash Bo Rat")
    assert any(
        fight(tactics_for(table.live.game, table.state), Random(n)).spent.get(
            ("Bo", "Magic Points")
        )
        for n in range(5)
    )


def test_a_pentra_casters_powers_help_the_party(store):
    def wins(*lines):
        table = sample_sitting(store, "pentra", seed=1)
        return win_rate(table.play('add Horror like="Captain Marl" count=2', *lines))

    assert wins() > wins("rule power=no") + 0.05
