"""What a tap is told when real dice or cards must be keyed in."""

import pytest


@pytest.fixture
def fight(server, lay):
    cast = "add Mara", "add Lurker npc=yes hidden=yes"
    return lay(
        server, *cast, "setting real_cards=yes", "start Lurker Mara cards=KS,5H", game="savage"
    )


def test_a_retry_asks_for_the_same_dice_and_cards(fight):
    mara = fight.player("Mara")
    roll = {"key": "roll", "lines": [["roll", ["Mara", "Notice"], {}]], "real_dice": True}
    redraw = {"key": "redraw", "lines": [["spend", ["Mara", "card"], {}]]}
    asked = [mara.tap(**tap).json() for tap in (roll, redraw)]
    assert [die["sides"] for die in asked[0]["dice"]] == [4, 6]
    assert asked[1]["card_for"] == "Mara"
    assert [mara.tap(**tap).json() for tap in (roll, redraw)] == asked


def test_a_player_who_ends_a_round_of_real_cards_is_not_told_who_is_dealt_to(fight):
    mara = fight.player("Mara")
    before = fight.gm.do("next")["seq"]
    for answer in mara.tap(lines=[["next", [], {}]]), mara.send("next cards="):
        assert answer.json()["error"]["code"] == "forbidden"
        assert "Lurker" not in answer.text
    assert fight.gm.do("show")["seq"] == before
    assert fight.gm.tap(lines=[["next", [], {}]]).json()["card_for"] == "Lurker"


def test_a_retry_still_offers_the_gm_to_overrule(fight):
    tap = {"key": "odd", "lines": [["set", ["Mara"], {"Notise": "d8"}]]}
    refused = fight.gm.tap(**tap).json()
    assert refused["may_force"]
    assert refused["error"]["message"].endswith('Did you mean "Notice"?')
    assert fight.gm.tap(**tap).json() == refused
    assert not fight.player("Mara").tap(**tap).json()["may_force"]


def test_the_pad_for_a_fate_die_starts_at_minus_one(fight):
    tap = {"key": "fate", "lines": [["dice", ["dF"], {}]], "real_dice": True}
    for _ in range(2):
        assert [die["lowest"] for die in fight.gm.tap(**tap).json()["dice"]] == [-1]
