import pytest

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


@pytest.mark.parametrize("name", ["cook", "Lying", "Karma", "Notes", "down", "none"])
def test_a_trait_cannot_take_a_name_that_the_sheet_has_a_use_for(table, name):
    assert table.refused(f"trait Mara name={name}").code == "bad_value"


def test_a_player_names_only_their_own_traits(table):
    assert table.refused("trait Mara name=Fool", player("Bo")).code == "forbidden"
