"""What every game shares: lines, names, questions, undo and retries."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablehand.games import game_names
from tablehand.table.language.completion import complete
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View

GAME = "five-by-five"


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ('add "Red Mara"', "Red Mara"),
        ("add 'Red Mara'", "Red Mara"),
        ("add “Red Mara”", "Red Mara"),
        ("add ‘Red Mara’", "Red Mara"),
        ("add D'Arcy", "D'Arcy"),
        ("add 'D'Arcy the Bold'", "D'Arcy the Bold"),
        ("add Back\\slash", "Back\\slash"),
        ("\ufeffADD\tМара\r", "Мара"),
    ],
)
def test_a_line_splits_as_people_type_it(sit, line, name):
    assert list(sit(GAME).do(line).characters) == [name]


def test_names_match_in_any_case_and_replies_keep_the_first_spelling(sit):
    table = sit(GAME, "add D'Arcy Thief=Ex")
    roll = table.do("ROLL d’arcy THIEF DICE=1,2").roll
    assert (roll["actor"], roll["trait"]) == ("D'Arcy", "Thief")


@pytest.mark.parametrize("game", game_names())
@pytest.mark.parametrize(
    ("line", "code"),
    [
        ('add "Mara', "syntax"),
        ('add ""', "syntax"),
        ("add", "syntax"),
        ("add Red Mara", "syntax"),
        ("add Ma\x00ra", "syntax"),
        ("add Ma\udcffra", "syntax"),
        ("add Finn money=1 MONEY=2", "syntax"),
        ("remove Mara mod=1", "syntax"),
        ("undo now", "syntax"),
        ("odds", "syntax"),
        ("fly Mara", "unknown_verb"),
        ("set Marra money=1", "unknown_name"),
        ("rule nonsense=yes", "unknown_name"),
        ("add mara", "bad_value"),
        ("add gm", "bad_value"),
        ("add Orc count=0", "bad_value"),
        ("set Mara money=", "bad_value"),
        ("set Mara money=lots", "bad_value"),
        ("set Mara hidden=maybe", "bad_value"),
        ("next", "bad_value"),
        ("end", "bad_value"),
        ("amend mod=1", "bad_value"),
        ("odds show", "bad_value"),
        ("choose Mara keep", "no_question"),
        ("redo", "nothing_to_undo"),
        ("set Mara money=1000001", "too_large"),
        ("set Mara money=" + "9" * 3000, "too_large"),
        ("add " + "x" * 81, "too_large"),
        ("set Mara notes=" + "x" * 4000, "too_large"),
        ("add Orc count=2000", "too_large"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_bad_input_is_refused_with_its_code_and_changes_nothing(sit, game, line, code):
    assert sit(game, "add Mara").refused(line).code == code


def test_an_unknown_name_suggests_the_nearest(sit):
    assert '"Mara"' in sit(GAME, "add Mara").refused("roll Marra other").message


_PIECES = ["roll", "add", "set", "attack", "odds", "amend", "dice", "Mara", "Orc", "mod", "npc"]
_PIECES += [" ", " ", " ", "=", ",", ":", '"', "'", "1", "-", "d6", "yes", "#", "\\", "é", "\t"]


@pytest.mark.parametrize("game", game_names())
def test_no_text_crashes_the_table(sit, game):
    table = sit(game, "add Mara", "add Orc npc=yes count=2")

    @given(st.lists(st.sampled_from(_PIECES) | st.text(max_size=3), max_size=12).map("".join))
    def check(text):
        reply = table.live.run(text).as_dict()
        assert reply["ok"] or reply["error"]["message"]

    check()


def test_a_group_is_numbered_and_its_name_means_its_members(sit):
    table = sit(GAME, "add Orc npc=yes count=2")
    assert [one["karma"] for one in table.do("set Orc karma=2").characters.values()] == [2, 2]
    assert table.refused("add orc").code == "bad_value"
    assert table.do("remove Orc").characters == {}


def test_an_empty_value_clears_a_list_and_brackets_keep_an_item_whole(sit):
    table = sit(GAME, 'add Mara gear="rope, pike (long, sharp)"')
    assert table.do("show").characters["Mara"]["gear"] == ["rope", "pike (long, sharp)"]
    assert table.do("set Mara gear=").characters["Mara"]["gear"] == []


def test_gear_and_money_are_handed_over(sit):
    table = sit(GAME, "add Mara gear=rope,lamp money=5", "add Finn")
    finn = table.do("give Mara Finn item=Rope money=2").characters["Finn"]
    assert (finn["gear"], finn["money"]) == (["rope"], 2)
    assert table.refused("give Mara Finn money=4").code == "cannot_afford"


@pytest.mark.parametrize("game", game_names())
def test_the_hidden_and_the_absent_fight_only_when_named(sit, game):
    table = sit(game, "add Mara", "add Finn away=yes", "add Ghost npc=yes hidden=yes", "start")
    assert table.do("settle").table["order"] == ["Mara"]
    assert set(table.do("start Ghost").table["order"]) == {"Mara", "Ghost"}


def test_a_double_tap_on_a_question_is_stale(sit):
    table = sit(GAME, "add Mara Thief=Ex karma=4")
    first = table.do("roll Mara Thief dice=2,4").pending[0]["id"]
    table.play(f"choose Mara spend id={first}", "roll Mara Thief dice=2,4")
    assert table.refused(f"choose Mara spend id={first}").code == "stale"
    assert table.refused("choose Mara flee").code == "bad_option"


def test_a_question_asked_after_an_undo_has_a_new_id(sit):
    table = sit(GAME, "add Mara Thief=Ex karma=4")
    old = table.do("roll Mara Thief dice=2,4").pending[0]["id"]
    assert table.play("undo").do("roll Mara Thief dice=2,5").pending[0]["id"] != old


def test_overruling_is_logged(sit):
    table = sit(GAME, "add Mara wounds=4")
    assert "force=yes" in table.refused("roll Mara other").message
    assert "Overruled" in table.do("roll Mara other force=yes").text


def test_undo_skips_what_changed_nothing_and_a_new_command_ends_redo(sit):
    table = sit(GAME, "add Mara", "add Finn", "show", "settle", "check Mara", "set Mara karma=0")
    assert list(table.do("undo").characters) == ["Mara"]
    assert list(table.reopened().do("redo").characters) == ["Mara", "Finn"]
    table.play("undo", "undo", "redo", "add Kit")
    assert table.refused("redo").code == "nothing_to_undo"
    assert table.play("undo", "undo").refused("undo").code == "nothing_to_undo"


def test_undoing_a_removal_puts_the_character_back_in_their_place(sit):
    table = sit(GAME, "add Mara", "add Finn", "add Kit", "remove Finn", "undo")
    assert list(table.do("show").characters) == ["Mara", "Finn", "Kit"]


def test_a_retry_key_gets_the_first_result_even_after_a_restart(sit):
    table = sit(GAME, "add Mara Thief=Ex")
    first = table.do("roll Mara Thief", key="tap")
    again = table.reopened().do("roll Mara Thief", key="tap")
    assert (again.seq, again.roll) == (first.seq, first.roll)


def test_odds_are_fractions_and_refuse_what_the_command_would(sit):
    table = sit(GAME, "add Mara Thief=Ex", "add Finn wounds=4")
    assert table.do("odds roll Mara Thief").odds["success"] == Fraction(5, 9)
    assert table.refused("odds roll Finn other").code == "against_rules"


def test_automatic_answers_belong_to_the_command_that_caused_them(sit):
    table = sit(GAME, "setting auto_npcs=yes", "add Mara Attack=Ex auto=yes")
    table.do("add Ogre npc=yes max_wounds=9")
    reply = table.do("attack Mara Ogre dice=1,2")
    assert (reply.pending, reply.roll["trait"]) == ([], "Attack")
    assert "critical" in reply.text
    assert "Resist" in reply.text
    assert table.do("undo").characters["Ogre"]["wounds"] == 0


def test_a_half_finished_soak_survives_a_restart(sit):
    table = sit("savage", "add Mara Vigor=d6 bennies=1", "damage Mara 13").reopened()
    assert table.do("show").pending[0]["kind"] == "soak"
    assert table.do("choose Mara soak dice=4,2").characters["Mara"]["wounds"] == 1


@pytest.mark.parametrize(
    ("typed", "offers"),
    [
        ("att", ["attack"]),
        ("attack r", ['"Red Mara"']),
        ('roll "Red Mara" th', ["Thief"]),
        ('odds roll "Red Mara" Thief bo', ["borderline="]),
        ('attack "Red Mara" Orc style=a', ["style=all-out", "style=area"]),
        ("rule interrupt=r", ["interrupt=round"]),
    ],
)
def test_completion_comes_from_the_verbs(sit, typed, offers):
    table = sit(GAME, 'add "Red Mara" Thief=Ex', "add Orc npc=yes")
    assert complete(View(table.live.game, table.state, THE_GM).play, typed)[1] == offers


@pytest.mark.parametrize("game", game_names())
def test_every_verb_has_help(sit, game):
    table = sit(game)
    for row in table.do("help").text.splitlines()[:-1]:
        verb, purpose = row.split(maxsplit=1)
        assert purpose in table.do(f"help {verb}").text


def test_a_gift_cannot_take_a_purse_past_what_a_sheet_can_spell(sit):
    table = sit("pentra", "add Ada money=10", "add Bo money=999995")
    assert table.refused("give Ada Bo money=6").code == "too_large"
    assert table.do("give Ada Bo money=5").characters["Bo"]["money"] == 1_000_000
