from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View
from tests.support.tables import Sitting


def offers(sitting):
    play = View(sitting.live.game, sitting.state, THE_GM).play
    lines = (str(button.line) for prompt in play.game.due(play) for button in prompt.buttons)
    return [line for line in lines if line.startswith("use")]


def test_whoever_shot_is_offered_one_check_of_ammo_after_the_fight(store):
    sitting = Sitting.new(store, "pentra").play(
        *("add Ada", "add Bo", "add Wolf npc=yes", "weapon Ada Bow range=far"),
        *("kit Ada Ammo", "kit Bo Ammo", "start", "attack Ada Wolf dice=2"),
        "attack Bo Wolf dice=2",
    )
    assert offers(sitting) == []
    assert offers(sitting.play("end")) == ["use Ada Ammo"]
    assert offers(sitting.play("use Ada Ammo")) == []
