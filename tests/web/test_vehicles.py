"""A Savage Worlds vehicle on the GM's screens."""


def test_a_vehicle_is_added_by_form_and_drawn_with_its_own_numbers(server, lay):
    gm = lay(server, "add Orc npc=yes", game="savage").gm
    assert gm.form("add", name="Dray", **{"o.npc": "no", "o.vehicle": "yes"}).json()["ok"]
    picked = gm.get("table", who="Dray", at="0 None").text
    assert "Top speed" in picked
    assert "Unarmed" not in picked
    builder = gm.get("builder", who="Dray").text
    assert "Handling" in builder
    assert "Hindrance points" not in builder
