import pytest

from tablehand.exchange.characters import character_file
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View
from tests.exchange.support import planned
from tests.support.tables import player


@pytest.fixture
def table(sit):
    return sit("five-by-five", "add Mara Sword=Ex:attack Cook=No trouble=Lying", "add Bo")


def test_a_reworded_trait_keeps_its_place_rank_use_and_rolls(table):
    table.play("attack Mara Bo dice=4,5", "trait Mara was=sword name=Sabre")
    mara = table.state.characters["Mara"]
    assert list(mara.traits) == ["Sabre", "Cook"]
    assert (mara.best("attack"), mara.rank("Sabre"), mara.uses) == ("Sabre", 5, {"Sabre": 1})


def test_a_new_trait_named_for_a_combat_roll_is_used_for_it(table):
    table.do("trait Bo name=Defend rank=Adept", player("Bo"))
    bo = table.state.characters["Bo"]
    assert (bo.best("defend"), bo.rank("Defend")) == ("Defend", 4)


@pytest.mark.parametrize("name", ["cook", "Lying", "none"])
def test_a_trait_cannot_take_a_name_that_is_on_the_sheet(table, name):
    assert table.refused(f"trait Mara name={name}").code == "bad_value"


def test_a_player_names_only_their_own_traits(table):
    assert table.refused("trait Mara name=Fool", player("Bo")).code == "forbidden"


@pytest.mark.parametrize("name", ["Armor", "Money", "Notes", "Force", "down", "trait:Odd"])
def test_a_trait_may_share_its_name_with_a_field_and_travel_in_a_file(table, sit, name):
    table.play("set Mara armor=2 money=7", f"trait Mara name={name} rank=Adept")
    file = character_file(View(table.live.game, table.state, THE_GM), "Mara")
    other = sit("five-by-five")
    mara = other.do(planned(other, file).lines).characters["Mara"]
    assert (mara["traits"][name]["rank"], mara["armor"], mara["money"]) == ("Adept", 2, 7)
    assert name not in other.do(f"trait Mara was={name} name=none").characters["Mara"]["traits"]


def test_a_use_picked_just_after_rewording_goes_to_the_reworded_trait(table):
    table.do("trait Mara was=Cook name=Dodge")
    traits = table.do("trait Mara was=Cook use=defend").characters["Mara"]["traits"]
    assert {name: trait["use"] for name, trait in traits.items()} == {
        "Sword": "attack",
        "Dodge": "defend",
    }


def test_all_other_tasks_is_not_taken_for_a_misspelling(table):
    table.do("set Bo Thief=Ex")
    assert "not on the sheet" not in table.do("roll Bo other dice=4,5").text
    assert "Did you mean Thief?" in table.do("roll Bo Theif dice=4,5").text


def test_an_assist_says_which_rolls_it_helps(table):
    assert "Bo's next task or attack" in table.do("roll Mara Cook assist=Bo dice=0,1").text
