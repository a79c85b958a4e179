"""Making a fight fair from its page, whatever is done to the fight meanwhile."""

import pytest

from tests.web.support import eventually


@pytest.fixture
def den(server, lay):
    table = lay(server, "add Mara Attack=Ex", "add Rat template=mook count=12")
    assert table.gm.form("save-encounter", who="Rat", name=table.name).json()["ok"]
    yield table
    table.gm.form("discard-encounter", name=table.name)


def tuned(table, encounter):
    """The tap that the page offers, once the tuning has finished."""
    asked = {"encounter": encounter, "tuning": "yes", "group": "Rat", "win": 75, "fights": 10}
    table.gm.http.post(f"{table.base}/simulate", params=asked).raise_for_status()
    eventually(lambda: "Use Rat" in page(table, encounter), seconds=120)
    return table.gm.tap_on("Use Rat", "danger", encounter=encounter)


def page(table, encounter):
    return table.gm.get("danger", encounter=encounter).text


def test_a_count_is_for_its_own_encounter_and_says_when_that_has_changed(den):
    use = tuned(den, den.name)
    assert "Rat ×" not in page(den, "")
    den.gm.form("encounter-notes", name=den.name, notes="They flee from fire.")
    for _ in range(2):
        assert den.gm.tap(**use).json()["ok"]
    assert "now has" in page(den, den.name)
    assert "has changed" not in page(den, den.name)
    assert "They flee from fire." in den.gm.get("prep").text

    den.gm.form("discard-encounter", name=den.name)
    assert den.gm.tap(**use).json()["error"]["code"] == "unknown_name"
    den.gm.do("add Ogre template=boss")
    den.gm.tap(form="save-encounter", values={"who": ["Rat", "Ogre"], "name": [den.name]})
    assert "The fight has changed since this was played" in page(den, den.name)


def test_a_count_that_is_undone_at_the_table_can_be_used_again(den):
    use = tuned(den, "")
    [count] = use["values"]["count"]
    for _ in range(2):
        assert den.gm.tap(**use).json()["ok"]
        assert len(den.gm.do("show")["characters"]) == 1 + int(count) < 13
        assert "now has" in page(den, "")
        den.gm.do("undo")
        assert "Use Rat" in page(den, "")
