"""What is imported works at the table, and counts once."""

import json

import pytest

from tests.exchange.support import ATTRIBUTES, SAMPLES, bring


@pytest.fixture
def rat(sit):
    """Import a block called Rat, and give its sheet after some more commands."""

    def read(rest, *then):
        table = sit("savage")
        sheet = bring(table, f"Rat\n{ATTRIBUTES}{rest}")[0]["Rat"]
        for command in then:
            sheet = table.do(command).characters["Rat"]
        return sheet

    return read


@pytest.mark.parametrize(
    ("ability", "edges"),
    [
        ("Darkvision: Sees far.", ["Darkvision"]),
        ("Flying: Pace 12.", ["Flight"]),
        (
            "Immunities: Frost, acid and poison.",
            ["Immunity (Cold)", "Immunity (Acid)", "Immune to Poison"],
        ),
        ("Immunity: To lightning, but not to fire.", ["Immunity (Electricity)"]),
        ("Immune to fire", ["Immunity (Fire)"]),
        ("Weakness (Salt): It melts.", ["Weakness (Salt)"]),
        (
            "Vulnerability: +4 damage from fire.",
            ["Weakness (Fire)", "Environmental Weakness (Fire)"],
        ),
        ("Resistances: -2 damage from cold.", []),
        ("Fear -2: Its grin.", ["Fear (-2)"]),
        ("Regeneration: Heals every round.", ["Regeneration (Fast)"]),
        ("Toughness: Its hide is like bark.", []),
    ],
)
def test_an_ability_arrives_under_the_name_that_has_a_rule(rat, ability, edges):
    one = rat(f"Special Abilities:\n• {ability}")
    assert (one["edges"], one["not_automated"]) == (edges, [])
    assert ability in one["notes"]


@pytest.mark.parametrize(
    ("abilities", "size"),
    [("Large", 4), ("Large\n• Size +5", 5), ("Small\n• Size -2", -2), ("Gargantuan\n• Size +9", 9)],
)
def test_a_word_for_size_never_adds_to_the_number(rat, abilities, size):
    one = rat(f"Special Abilities:\n• {abilities}")
    assert (one["size"], one["toughness"], one["hindrances"]) == (size, 5 + size, [])


def test_a_stated_number_that_equals_the_sum_stays_automatic(rat):
    block = (
        "Skills: Fighting d6\nPace: 8; Parry: 8; Toughness: 10 (2)\n"
        "Edges: Block, Brawny, Fleet Footed\n"
        "Gear: lid shield (Parry +2), coat (+2)\nSpecial Abilities:\n• Undead"
    )
    one = rat(block)
    assert (one["pace"], one["parry"], one["toughness"]) == (8, 8, 10)
    bare = rat(block, 'item Rat "lid shield" worn=no', "set Rat edges=none")
    assert (bare["pace"], bare["parry"], bare["toughness"]) == (6, 5, 7)


def test_a_shield_that_the_stated_parry_leaves_out_is_stowed(rat):
    block = "Skills: Fighting d6\nParry: 5\nGear: buckler (+1 Parry)"
    assert rat(block, "item Rat buckler worn=yes")["parry"] == 6


def test_a_weapon_edge_is_not_added_to_a_stated_parry(rat):
    block = "Skills: Fighting d6\nParry: 5\nEdges: Trademark Weapon (pin)\nGear: pin (Str+d4)"
    assert rat(block)["parry"] == 5


def test_a_weapons_figures_arrive_and_its_parry_counts_once(rat):
    block = (
        'Skills: Fighting d6\nParry: 6\nGear: pole (Str+d6; Reach 1"; Parry +1), '
        "scattergun (12/24/48, 1–3d6), mortar (20/40/80, 3d8, HW, MBT)"
    )
    one = rat(block)
    pole, gun, mortar = one["weapons"].values()
    assert (one["parry"], pole["reach"], gun["shotgun"]) == (6, 1, True)
    assert (mortar["heavy"], mortar["blast"]) == (True, True)
    assert rat(block, "weapon Rat pole remove=yes")["parry"] == 5


def test_an_ancestry_and_its_listed_abilities_count_once(rat):
    one = rat(
        "Race: Saurians\nToughness: 7 (2)\nSpecial Abilities:\n• Armor +2", "set Rat Vigor=d8"
    )
    assert (one["ancestry"], one["toughness"]) == ("Saurian", 8)


def test_powers_arrive_with_the_tables_costs(rat):
    one = rat("Powers: armor, bolt (sparks), boost/lower trait\nPower Points: 5")
    assert list(one["powers"]) == ["Protection", "Bolt", "Boost/Lower Trait"]
    assert (one["powers"]["Bolt"]["damage"], one["max_pp"]) == ("2d6", 5)


def test_foundrys_effects_of_an_edge_and_the_one_it_replaces_count_once(sit):
    actor = json.loads((SAMPLES / "foundry14-effect.json").read_text(encoding="utf-8"))
    change = {"key": "system.stats.toughness.value", "type": "add", "value": 1}
    effects = [{"name": "Tough", "system": {"changes": [change]}}]
    actor["items"] += [
        {"name": n, "type": "edge", "effects": effects} for n in ("Brawler", "Bruiser")
    ]
    actor["system"]["advances"] = {"value": 0, "list": [{}, {}, {"planned": True}]}
    [one] = bring(sit("savage"), json.dumps(actor))[0].values()
    assert (one["toughness"], one["advances"]) == (10, 2)


def test_a_rosters_number_that_equals_the_sum_stays_automatic(sit):
    table = sit("savage")
    bring(table, "name,Fighting,Parry\nRat,d6,5\nBat,d6,9")
    table.do("set Rat Fighting=d8")
    after = table.do("set Bat Fighting=d8").characters
    assert (after["Rat"]["parry"], after["Bat"]["parry"]) == (6, 9)
