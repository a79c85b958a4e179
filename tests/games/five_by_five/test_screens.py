"""What the pages are given to draw."""

import pytest

from tablehand.table.buttons.hands import hand_of
from tablehand.table.buttons.questions import questions_for
from tablehand.table.buttons.roll_cards import roll_card
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View
from tests.support.tables import player

MARA = player("Mara")


@pytest.fixture
def table(sit):
    return sit(
        "five-by-five",
        "add Mara Fire=Ex:magic Thief=Ad Defend=Jo Resist=Ap trouble=Lying karma=1",
        "add Bo",
        "add Ogre npc=yes Attack=Ex",
    )


def view(table, viewer=THE_GM):
    return View(table.live.game, table.state, viewer)


def hand(table):
    return hand_of(view(table, MARA), table.state.characters["Mara"])


def odds_on_answers(table, viewer):
    (question,) = questions_for(view(table, viewer))
    return {answer.label: answer.odds for answer in question.answers}


def test_an_open_challenge_is_a_move_that_counts_toward_it(table):
    (move,) = hand(table.play("challenge Vault")).scene
    reply = table.do([move.line.having({"dice": "1,5"})], MARA)
    assert (reply.roll["trait"], reply.table["challenges"]["Vault"]["successes"]) == ("Thief", 1)
    assert hand(table.play("start")).scene == []


def test_the_gm_can_put_a_challenge_away_while_a_roll_for_it_waits_on_karma(table):
    table.play("challenge Vault", "roll Mara Thief challenge=Vault dice=2,3")
    (panel,) = table.live.game.panels(view(table).play)
    table.do([panel.gm_buttons[0].line])
    reply = table.do("choose Mara spend")
    assert (reply.roll["success"], reply.table["challenges"]) == (True, {})
    assert table.refused("challenge Vault remove=yes").code == "unknown_name"


def test_a_player_sees_the_odds_of_their_own_defend_and_resist(table):
    table.do("attack Ogre Mara dice=1,2")
    assert odds_on_answers(table, MARA) == {"Defend": "44%", "Take the hit": ""}
    table.play("choose Mara take", "choose Ogre roll dice=4,5")
    assert odds_on_answers(table, MARA) == {"Resist": "39%"}
    assert odds_on_answers(table, THE_GM) == {"Resist": "61% Shaken"}


def test_the_card_of_an_assist_offers_no_trouble(table):
    (assist,) = (one for one in hand(table).others if one.label == "Assist")
    (traits,) = roll_card(view(table, MARA), assist.line).leading
    assert [one.label for one in traits.choices] == ["Fire", "Thief", "All Other Tasks"]


def test_xp_falls_due_once_someone_has_rolled_that_night(table):
    def due():
        return list(table.live.game.due(view(table).play))

    assert not due()
    table.do("roll Mara Thief dice=1,2")
    (prompt,) = due()
    assert table.do([prompt.buttons[0].line]).characters["Bo"]["xp"] == 2
    table.do("session")
    assert not due()


def test_an_edit_is_told_in_the_sheets_words(table):
    assert "Weapon from none to light" in table.do("set Mara weapon=1").text
    assert "for defending" in table.do("trait Mara was=Thief use=defend").text
