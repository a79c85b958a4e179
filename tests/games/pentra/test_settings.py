"""Setting packs: what they can define, and what they are told when it does not fit."""

import pytest

from tablehand.table.packs.verbs import uploaded_line


def pack(body, name="Test"):
    text = f'format = 1\ngame = "pentra"\nname = "{name}"\n{body}'
    return [uploaded_line("test.toml", text.encode())]


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ('[skills]\nremove = ["Hackng"]', ("[skills.remove]", '"Hacking"')),
        ('[skills]\nremove = ["Medicine"]', ("[skills.remove]", "Rename it")),
        ('[skills.add]\nRigging = "Finese"', ("[skills.add]", '"Finesse"')),
        ('[skills.add]\nHealth = "Might"', ("[skills.add]", '"health" is in use')),
        ('[skills.rename]\nRiding = "Driving"', ("[skills.rename]", "in use")),
        ('attributes = ["Power"]', ("[attributes]", "power = true")),
        ('[origins.Elf]\nattribute = "Charn"', ("[origins.Elf]", '"Charm"')),
        ('[talents.Wiry]\nfield = "helth"', ("[talents.Wiry]", '"health"')),
        ('[talents.Wiry]\nfield = "edge"\nrequires = "Luky"', ("[talents.Wiry]", '"Lucky"')),
        ('[talents.Slow]\nfield = "edge"', ("[talents.Slow]", "in use")),
        ('[hindrances."A, B"]\nfield = "edge"', ("[hindrances.A, B]", "list")),
        ('[weapons.Axe]\nprice = "d7"', ("[weapons.Axe]", "d8x2")),
        ('[weapons.Axe]\nskill = "Throwm"', ("[weapons.Axe]", '"Thrown"')),
        ("[weapons.Axe]\nhands = 3", ("weapons.Axe.hands", "1 to 2")),
        ("[weapons.Axe]\n[gear.axe]", ("[gear.axe]", "in use")),
        ("[kits.Armor]", ("[kits.Armor]", "every sheet")),
        ('[powers.Bolt]\nskill = "Shooting"', ("[powers.Bolt]", "Power")),
        ("[threats.Rat]\nsheet = { helth = 2 }", ("[threats.Rat]", '"health"')),
        ('[gear.Rope]\n[threats.Rat]\nitems = ["Rop"]', ("[threats.Rat]", '"Rope"')),
        ("[archetypes.Spy]\nsheet = { hidden = true }", ("[archetypes.Spy]", "hidden")),
    ],
)
def test_what_does_not_fit_is_refused_with_its_place_and_the_way_out(sit, body, said):
    message = sit("pentra").refused(pack(body)).message
    assert message.startswith("test.toml: ")
    assert all(part in message for part in said), message


def test_an_extra_attribute_has_its_skills_and_is_paid_from_the_same_points(sit):
    table = sit("pentra", pack('attributes = ["Nerve"]\n[skills.add]\nVigil = "Nerve"'))
    table.play("rule power=yes", "add Ada Nerve=d8 Charm=d8 Might=d8 Vigil=2")
    reply = table.do("roll Ada Vigil dice=5")
    assert reply.roll["total"] == 11
    assert list(reply.characters["Ada"]["attributes"])[-2:] == ["Nerve", "Power"]
    assert table.do("check Ada").problems[0]["code"] == "attribute_points"


def test_the_rules_follow_a_skill_through_two_renamings(sit):
    table = sit("pentra", "add Ada Medicine=6 Shooting=2", "weapon Ada Bow range=far", "add Bo")
    table.do(pack('[skills.rename]\nMedicine = "Physic"\nShooting = "Archery"', "One"))
    table.play(pack('[skills.rename]\nPhysic = "Leechcraft"', "Two"), "hurt Bo 12")
    reply = table.do("stabilize Ada Bo dice=6")
    assert (reply.roll["trait"], reply.roll["total"]) == ("Leechcraft", 12)
    assert reply.characters["Ada"]["weapons"]["Bow"]["skill"] == "Archery"


def test_a_pack_added_in_play_says_what_it_takes_off_a_sheet_and_can_be_undone(sit):
    table = sit("pentra", "add Ada Hacking=3", "weapon Ada Virus skill=Hacking range=far")
    reply = table.do("pack saltglass")
    assert "Ada: Hacking 3 → none" in reply.text
    assert reply.characters["Ada"]["weapons"]["Virus"]["skill"] == "Shooting"
    assert table.do("undo").characters["Ada"]["skills"]["Hacking"] == 3


def test_a_new_version_of_a_pack_drops_the_options_that_it_no_longer_has(sit):
    table = sit(
        "pentra", pack('[origins.Elf]\nattribute = "Charm"\n[talents.Wiry]\nfield = "edge"')
    )
    table.do("add Ada origin=Elf talents=Wiry,Quick")
    ada = table.do(pack("")).characters["Ada"]
    assert (ada["origin"], ada["talents"]) == (None, ["Quick"])
    assert table.do("check Ada").problems[0]["code"] == "talents"


def test_a_later_pack_builds_on_an_earlier_one_and_can_replace_its_entries(sit):
    table = sit("pentra", packs=["saltglass"])
    table.do(pack('[weapons.sling]\nwounds = 3\n[threats.Imp]\nitems = ["Sling", "Water"]'))
    imp = table.do("add Imp from=Imp").characters["Imp"]
    assert (imp["weapons"]["Sling"]["wounds"], imp["kits"]) == (3, {"Water": "d10"})
    assert table.reopened().state == table.state
