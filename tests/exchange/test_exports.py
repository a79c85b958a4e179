"""Characters exported from Savaged.us and Foundry."""

import json

import pytest

from tablehand.core.refusal import Refusal
from tests.exchange.support import SAMPLES, bring, planned, refusal


def sample(name):
    return json.loads((SAMPLES / f"{name}.json").read_text(encoding="utf-8"))


def first(sit, source):
    characters, _ = bring(sit("savage"), json.dumps(source))
    return next(iter(characters.values()))


def effect(name, stat, value, **more):
    change = {"key": f"system.stats.{stat}", "mode": 2, "value": value}
    return {"name": name, "disabled": False, "changes": [change], **more}


def test_a_savaged_hero_brings_powers_gear_and_allies(sit):
    characters, _ = bring(sit("savage"), json.dumps(sample("savaged-hero")))
    hero, heron = characters.values()
    assert (hero["npc"], heron["npc"], heron["side"]) == (False, True, hero["side"])
    assert (list(hero["weapons"]), hero["powers"]["Bolt"]["damage"]) == (["Surveyor's Pole"], "2d6")
    assert (hero["max_pp"], hero["hindrances"]) == (10, ["Loyal", "Wanted:major"])
    assert "Rain Gauge" in hero["gear"]
    assert all(text in hero["notes"] for text in ("almanac", "Hailstones", "Dented", "printers"))


def test_a_savaged_parry_of_0_is_worked_out(sit):
    assert first(sit, sample("savaged-bestiary") | {"parryTotal": 0})["parry"] == 8


def test_foundrys_html_becomes_text(sit):
    notes = first(sit, sample("foundry-system"))["notes"]
    assert "Guards a lighthouse forty miles inland & will not say why." in notes


def test_foundrys_item_types_match_in_any_case(sit):
    actor = sample("foundry-data")
    for item in actor["items"]:
        item["type"] = item["type"].title()
    assert first(sit, actor) == first(sit, sample("foundry-data"))


def test_a_second_layer_of_armor_counts_half(sit):
    actor = sample("foundry-system")
    next(i for i in actor["items"] if i["name"] == "Parade Plate")["system"]["equipStatus"] = 3
    one = first(sit, actor)
    assert (one["armor"], one["toughness"]) == (5, 11)


def test_an_effect_adds_unless_it_is_disabled(sit):
    actor = sample("foundry-system")
    actor["effects"][0]["disabled"] = False
    assert first(sit, actor)["toughness"] == 10


def test_an_edge_and_its_effect_count_once_wherever_the_effect_sits(sit):
    actor = sample("foundry-system")
    actor["items"] += [
        {"name": "Brawny", "type": "edge", "effects": [effect("Big", "size", "1")]},
        {"name": "Sly", "type": "edge", "effects": [effect("Sly", "parry.value", "1")]},
    ]
    actor["effects"] += [effect("Block", "parry.value", "1"), effect("Sly", "parry.value", "1")]
    one = first(sit, actor)
    assert (one["parry"], one["toughness"], one["size"]) == (9, 9, 1)


@pytest.mark.parametrize(
    ("change", "what"),
    [
        ({"type": "group"}, "group"),
        ({"type": "weapon"}, "item"),
        ({"_stats": {"systemId": "dnd5e"}}, "export from another game (dnd5e)"),
    ],
)
def test_only_foundrys_savage_worlds_actors_are_read(sit, change, what):
    code, message = refusal(sit("savage"), json.dumps(sample("foundry-system") | change))
    assert (code, message.partition(". ")[0]) == ("bad_value", f"This is a Foundry {what}")


def places(value):
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("name", ["savaged-bestiary", "foundry-data"])
def test_a_value_of_the_wrong_kind_anywhere_never_crashes(sit, name):
    table, source, codes = sit("savage"), sample(name), set()
    for holder, key in list(places(source)):
        kept = holder[key]
        for holder[key] in (None, "x\ud800=", [[]], -1e300):
            try:
                planned(table, json.dumps(source))
            except Refusal as refused:
                codes.add(refused.code)
        holder[key] = kept
    assert codes == {"syntax", "bad_value"}
