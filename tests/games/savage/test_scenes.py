"""The scenes under random play, as players see them, and in the recap."""

import pytest

from tablehand.core.model.facts import Audience
from tablehand.table.reports.nights import nights
from tablehand.table.reports.recap import recap_of
from tablehand.table.viewing.viewers import DISPLAY, THE_GM
from tablehand.table.viewing.views import View
from tests.games.test_random_play import play_at_random
from tests.support.random_play import sample_sitting
from tests.support.scenes import VERBS, ScenePlayer, setting_out
from tests.support.tables import Sitting, player

SECRET = "Zzyzx"


@pytest.fixture
def table(store):
    return Sitting.new(store, "savage").play(
        "add Ila Battle=d8 Athletics=d8 bennies=0", "add Bram bennies=0", "add Hound npc=yes"
    )


def test_random_play_in_every_scene_never_crashes_and_can_be_undone(store):
    carried_out = set()
    for seed in range(6):
        sitting = sample_sitting(store, "savage", seed)
        sitting.play(*([one] for one in setting_out(sitting.state)))
        play_at_random(ScenePlayer(sitting, seed), 300)
        carried_out |= {move.line.verb for _, act in sitting.live.story() for move in act.moves}
    assert carried_out >= set(VERBS)


def test_no_scene_names_someone_hidden_to_the_players(table):
    table.play(
        f"add {SECRET} npc=yes hidden=yes Athletics=d8", f"add {SECRET}ian npc=yes hidden=yes"
    )
    lines = (
        f"draw {SECRET}",
        f"interlude Ila {SECRET}",
        f"social Toll vs={SECRET}",
        f"quick Marsh Ila {SECRET} danger=yes",
        f"fear Ila {SECRET} by={SECRET}",
        f"hazard fire Ila {SECRET} size=1",
        f"ride Hound {SECRET}ian",
        f"battle Ila {SECRET} tokens=1,10",
        f"chase Ila {SECRET} at=1,9",
        f"evade {SECRET} force=yes",
        f"move {SECRET} force=yes",
        f"flee {SECRET} mod=20 dice=3 force=yes",
        "clash",
        "roll Ila Spirit social=yes mod=9",
    )
    for line in (each for one in lines for each in (one, "settle")):
        table.play(f"set Ila,{SECRET} incapacitated=no wounds=0", line)
        for viewer in (player("Ila"), DISPLAY):
            view = View(table.live.game, table.state, viewer)
            assert SECRET not in repr((view.table(), view.characters(), view.pending())), line
    facts = [fact for _, act in table.live.story() for fact in act.facts]
    assert [fact for fact in facts if SECRET in str(fact.seen_by(Audience.NUMBERS))] == []
    assert table.do("show").table["chase"]["result"] == "fled"
    assert table.do("show", DISPLAY).table["chase"]["result"] is None


def test_a_hidden_pursuer_does_not_stop_a_player_from_fleeing(table):
    table.play(f"add {SECRET} npc=yes hidden=yes", f"chase Ila Hound {SECRET} at=9,1,8", "settle")
    table.play("set Ila fatigue=0")
    assert table.refused("odds flee Ila").code == "against_rules"
    assert table.do("odds flee Ila", player("Ila")).odds["success"] > 0


def test_only_the_commanders_player_rolls_the_clash(table):
    table.do("battle Ila Hound tokens=10,10")
    assert table.refused("clash", player("Bram")).code == "forbidden"
    assert table.do("clash dice=5,2", player("Ila")).roll["total"] == 5


def test_a_player_neither_boards_a_foe_nor_drives_from_the_back_seat(table):
    table.play("add Cart vehicle=yes", "ride Ila Cart")
    assert table.refused("ride Bram Hound", player("Bram")).code == "forbidden"
    assert table.refused("ride Bram Ila", player("Bram")).code == "forbidden"
    table.do("ride Bram Cart", player("Bram"))
    table.do("chase cards=KS,QS,5H")
    assert table.refused("move Bram", player("Bram")).code == "forbidden"


def test_the_gm_is_offered_a_fear_check_once_when_a_creature_appears(table):
    def offers(viewer=THE_GM):
        play = View(table.live.game, table.state, viewer).play
        return [str(button.line) for due in play.game.due(play) for button in due.buttons]

    table.do('add Wight npc=yes hidden=yes edges="Fear (-2)"')
    assert offers() == []
    table.do("set Wight hidden=no")
    assert (offers(), offers(player("Ila"))) == (["fear by=Wight"], [])
    table.do("fear by=Wight")
    assert offers() == []


def test_the_recap_calls_each_scene_by_its_own_name(table):
    table.play("task Sluice Ila tokens=1 rounds=2 cards=5H", "roll Ila Athletics task=yes dice=5,2")
    table.play("chase Ila Hound at=9,1 cards=KS,6H", "flee Ila dice=5,2", "end")
    table.play("task Gate Ila tokens=4 rounds=2 cards=7H", "start Hound cards=8H", "end")
    night = next(nights(table.live, table.live.present, Audience.TABLE))
    scenes = recap_of(table.live.game, night, Audience.TABLE).scenes
    assert [scene.title for scene in scenes] == [
        *("Dramatic Task: Sluice", "Chase", "Dramatic Task: Gate", "Fight 1: against Hound")
    ]
    assert scenes[0].lines[-1].text == "The Dramatic Task “Sluice” is won, with 1 of 1 token."


def test_the_gm_brings_a_latecomer_into_a_chase_beside_their_own_side(table):
    def moves(viewer):
        play = View(table.live.game, table.state, viewer).play
        controls = play.game.controls(play, play.characters["Bram"], None)
        return {button.label: str(button.line) for button in controls.scene}

    table.do("chase Ila Hound at=4,1 cards=KS,5H")
    assert moves(player("Bram")) == {}
    assert table.do(moves(THE_GM)["Join the chase"]).table["chase"]["at"]["Bram"] == 4
    assert "Move" in moves(player("Bram"))


def test_the_recap_tells_of_an_injury(table):
    table.play("set Ila injury_due=permanent", "injury Ila dice=1,2")
    night = next(nights(table.live, table.live.present, Audience.TABLE))
    (scene,) = recap_of(table.live.game, night, Audience.TABLE).scenes
    assert [line.text for line in scene.lines] == ["Ila has an injury for good: Injured arm."]
