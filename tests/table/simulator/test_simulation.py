import json
from collections import Counter
from random import Random
from threading import Event, Timer

import pytest

from tablehand import Refusal
from tablehand.core.chance.sources import Sampled
from tablehand.core.drivers.odds import default
from tablehand.core.drivers.simulation import fight, tactics_for
from tablehand.core.language.line import line
from tablehand.core.model.steps import Question
from tablehand.core.play import Play
from tablehand.games import game_names, load_game
from tablehand.table.history.acts import state_after
from tablehand.table.language.odds import odds_of
from tablehand.table.language.permissions import permitted
from tablehand.table.prep.encounters import Prep, encounter_of
from tablehand.table.simulator.batches import Cancelled, Job, Runner
from tablehand.table.simulator.setups import party_of, state_with_encounter
from tablehand.table.simulator.simulation import MOST_FIGHTS, simulate
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View
from tests.support.commands import tablehand
from tests.support.random_play import sample_sitting

STALEMATES = {
    "savage": ("add Ash armor=999", "add Oak npc=yes armor=999"),
    "five-by-five": (
        "rule critical_wounds=0",
        "add Ash max_wounds=99",
        "add Oak npc=yes max_wounds=99",
    ),
    "pentra": ("add Ash health=900 max_health=900", "add Oak npc=yes health=900 max_health=900"),
}
DUEL = ("add Ash Sword=Ex:attack", "add Oak npc=yes Club=Ap:attack")


@pytest.fixture(params=game_names())
def sample(store, request):
    return sample_sitting(store, request.param, seed=1)


def simulated(sitting, fights, *changes, **options):
    game, state = sitting.live.game, sitting.state
    states = {"now": state} | {str(c): state_after(game, state, [c]) for c in changes}
    return simulate(game, states, fights, **{"seed": 1} | options)


def view(sitting):
    return View(sitting.live.game, sitting.state, THE_GM).play


def foes(sitting):
    party = party_of(sitting.live.game, sitting.state)
    return [name for name in view(sitting).roster(()) if name not in party]


def test_a_seed_gives_the_same_report_on_any_number_of_cores(sample):
    assert simulated(sample, 41, cores=1) == simulated(sample, 41, cores=2)


def test_the_report_counts_the_fights_that_were_played(sample):
    done = []
    [report] = simulated(sample, 40, progress=lambda so_far: done.append(so_far.fights)).reports
    fights = [
        fight(tactics_for(sample.live.game, sample.state), Random(f"1/{n}")) for n in range(40)
    ]
    assert report.won.value == sum(each.result == "won" for each in fights) / 40
    assert report.rounds.value == sum(each.rounds for each in fights) / 40
    for hero in report.heroes:
        assert hero.down.value == sum(hero.name in each.down for each in fights) / 40
        assert hero.dead.value == sum(hero.name in each.dead for each in fights) / 40
        assert hero.down.low <= hero.down.value <= hero.down.high
    spent = sum(sum(each.spent.values()) for each in fights)
    assert sum(each.mean.value for each in report.spent) == pytest.approx(spent / 40)
    assert sum(share for _, share in report.lengths) == pytest.approx(1)
    assert done == sorted(done) and 0 < done[0] <= 40


def test_a_simulation_is_cancelled_from_another_thread(sample):
    cancel = Event()
    options = {"cancel": cancel, "progress": lambda done: Timer(0, cancel.set).start()}
    with pytest.raises(Cancelled):
        simulated(sample, MOST_FIGHTS, **options)


@pytest.mark.parametrize("game", STALEMATES)
def test_a_fight_that_cannot_end_is_stopped_and_reported(sit, game):
    result = simulated(sit(game, *STALEMATES[game]), 4, cores=1)
    [report] = result.reports
    assert (report.stalled.value, report.rounds.value) == (1, result.round_limit)
    # Wilson's interval for 0 of 4.
    assert (report.won.low, report.won.high) == (0, pytest.approx(0.4899, abs=1e-4))


def test_a_fight_needs_someone_on_each_side(sample):
    game, state = sample.live.game, sample.state
    for side, word in ((foes(sample), "foe"), (party_of(game, state), "hero")):
        emptied = state_after(game, state, [line("remove", name) for name in side])
        with pytest.raises(Refusal, match=f"No {word} is standing"):
            simulate(game, {"now": emptied})


def test_a_refusal_within_a_fight_is_passed_on(sit):
    empty = sit("five-by-five").state
    runner = Runner(game=load_game("five-by-five"), party=(), seed=1)
    with pytest.raises(Refusal, match="cannot be simulated"):
        list(runner.play([Job((empty,), range(1))]))


def test_a_prepared_encounter_takes_the_place_of_the_present_fight(sample):
    game = sample.live.game
    party = party_of(game, sample.state)
    encounter = encounter_of(view(sample), "Ambush", foes(sample)[-1:])
    before = sample.play("start").state
    state = state_with_encounter(game, before, encounter)
    assert list(state.characters) == [*party, encounter.foes[0].name]
    assert fight(tactics_for(game, state), Random(1)).result in ("won", "lost")
    assert sample.reopened().state == before


def test_a_comparison_tells_a_real_difference_from_noise(sit):
    changes = line("rule", hit_wounds=4), line("rule", rest_wounds=5)
    _, deadlier, no_matter = simulated(sit("five-by-five", *DUEL), 200, *changes).reports
    rounds = next(change for change in deadlier.differences if change.label == "Rounds")
    assert rounds.more_than_noise and rounds.after < rounds.before
    assert no_matter.differences
    assert not any(change.more_than_noise for change in no_matter.differences)


def test_the_command_plays_an_encounter_and_compares_rules(sit, store, tmp_path):
    table = sit("five-by-five", *DUEL)
    prep = Prep(store, table.live.game, table.live.id)
    prep.keep(encounter_of(view(table), "Ambush", ["Oak"]))
    table.do("remove Oak")

    def run(*options):
        where = table.record.name, "--db", tmp_path / "table.db"
        return tablehand("simulate", *where, "--fights", 50, "--seed", 3, *options).stdout.decode()

    assert json.loads(run("--json"))["error"]["code"] == "bad_value"
    options = "--encounter", "ambush", "--compare", "hit_wounds=4"
    reply = json.loads(run(*options, "--json"))
    assert reply["reports"][1]["label"] == "With hit_wounds=4"
    assert f"{reply['reports'][0]['won']['value']:.1%}" in run(*options)


def played_out(game, state, typed, chance):
    """The outcomes of a line that is played to its end, with every question on its default."""
    play = Play(game, state, chance, policy=default)
    verb = permitted(play, typed, THE_GM).verb
    forecast = verb.forecast(play)
    play.run(verb)
    while ready := [
        p for p in play.pending if isinstance(p.step, Question) or not p.step.waits(play)
    ]:
        play.withdraw(ready[0])
        play.run(ready[0].step, *ready[0].then)
    return forecast.outcomes(play)


def test_play_comes_out_as_often_as_the_odds_on_its_buttons_say(sample):
    game, state, plays = sample.live.game, sample.state, 1500
    hero, foe = (state.characters[side[-1]] for side in (party_of(game, state), foes(sample)))
    chance, lines = Sampled(Random(1)), []
    for one, other in ((hero, foe), (foe, hero)):
        controls = game.controls(view(sample), one, other)
        buttons = (*game.rolls(view(sample), one)[0].buttons[:2], *controls.attacks[:2])
        lines += [button.line for button in buttons if not button.ask]
    assert len(lines) >= 4
    for typed in lines:
        sums, squares = Counter(), Counter()
        for _ in range(plays):
            outcomes = played_out(game, state, typed, chance)
            sums.update(outcomes)
            squares.update({name: value**2 for name, value in outcomes.items()})
        for name, exact in odds_of(game, state, typed, THE_GM).outcomes.items():
            mean = sums[name] / plays
            error = float((squares[name] / plays - mean**2) / plays) ** 0.5
            assert abs(mean - exact) <= 4 * error + 4 / plays, f"{typed}: {name}"
