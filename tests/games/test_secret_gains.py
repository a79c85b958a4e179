"""What a secret roll or a hidden card earns must not show on the players' screens."""

import pytest

from tablehand.core.model.facts import Audience
from tests.support.tables import Sitting, player

EARNING = {
    "savage": (["rule crit_benny=yes", "add Ana"], "roll Ana Notice dice=1,1", "bennies"),
    "five-by-five": (["add Ana Climb=Ex"], "roll Ana Climb dice=2,2", "karma"),
    "pentra": (["add Ana", "set Ana edge=0"], "roll Ana Athletics dice=1", "edge"),
}


def seen(sitting):
    shown = sitting.do("show", player("Ana")).as_dict()
    return shown["characters"], shown["table"]


@pytest.mark.parametrize("game", EARNING)
def test_a_secret_rolls_gain_waits_until_the_gm_releases_it(store, game):
    setup, roll, resource = EARNING[game]
    sitting = Sitting.new(store, game).play(*setup)
    before = getattr(sitting.state.characters["Ana"], resource)

    assert "waits until you release it" in sitting.do(f"{roll} secret=yes").text
    assert seen(sitting)[0]["Ana"][resource] == before

    sitting = sitting.reopened()
    assert sitting.refused("release", player("Ana")).code == "forbidden"
    sitting.do("release")
    assert seen(sitting)[0]["Ana"][resource] == before + 1
    assert sitting.refused("release").code == "bad_value"


def test_a_new_game_night_releases_what_waits(store):
    setup, roll, _ = EARNING["five-by-five"]
    sitting = Sitting.new(store, "five-by-five").play(*setup, f"{roll} secret=yes", "session")
    assert sitting.state.characters["Ana"].karma == 1


@pytest.mark.parametrize("numbers", ["no", "yes"])
def test_a_hidden_npcs_joker_looks_like_any_other_card(store, numbers):
    def watched(card):
        sitting = Sitting.new(store, "savage").play(f"setting open_numbers={numbers}", "add Ana")
        sitting.play("add Baron npc=yes wild=yes", "add Lurker npc=yes hidden=yes")
        sitting.play(f"start Ana Baron Lurker cards=5S,3S,{card}", "next", "next")
        reply = sitting.do("next cards=6S,4S,7H")
        facts = sitting.live.present.last.acts[0].facts
        told = [fact.text for fact in facts if fact.audience < Audience.GM]
        return told, seen(sitting), reply.text

    *plain, _ = watched("KS")
    *joker, for_the_gm = watched("RJ")
    assert joker == plain
    assert "shuffled" in for_the_gm


def test_an_open_joker_is_still_followed_by_a_shuffle_that_all_hear(store):
    sitting = Sitting.new(store, "savage").play("add Ana", "start cards=RJ")
    assert "shuffled" in sitting.do("next", player("Ana")).text
