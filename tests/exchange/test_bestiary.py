"""Keeping a file's creatures in Prep."""

import pytest

from tablehand.exchange.review import Review
from tablehand.table.prep.bestiary import Bestiary
from tablehand.table.prep.encounters import Encounter, bring_in
from tests.exchange.support import ATTRIBUTES, SAMPLES, bring, view


@pytest.fixture
def table(sit):
    return sit("savage")


@pytest.fixture
def bestiary(table):
    return Bestiary(table.live.store, table.live.game, table.live.id)


def creatures(table, *names, rest=""):
    text = "".join(f"# {name}\n{ATTRIBUTES}{rest}\n" for name in names)
    return Review(table.live.game, table.state, text.encode()).creatures


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("", ["100% Rat", "Dire Rat", "Rat", "Wraith"]),
        ("RA", ["Rat", "100% Rat", "Dire Rat"]),
        ("rait", ["Wraith"]),
        ("rat di", ["Dire Rat"]),
        ("rat %", ["100% Rat"]),
        ("_\0", []),
    ],
)
def test_search_takes_parts_of_a_name_in_any_order(table, bestiary, typed, found):
    bestiary.add("fens", creatures(table, "Wraith", "Dire Rat", "Rat", "100% Rat"))
    assert [one.foe.name for one in bestiary.search(typed, 9)] == found


def test_a_second_import_replaces_nothing_and_repeats_nothing(table, bestiary):
    bestiary.add("fens", creatures(table, "Rat", "Bat"))
    bestiary.add("again", creatures(table, "Rat", "Bat"))
    bestiary.add("hills", creatures(table, "Rat", rest="Edges: Quick"))
    assert [one.foe.name for one in bestiary.search("", 9)] == ["Bat", "Rat", "Rat (2)"]
    assert bestiary.books() == {"fens": 2, "hills": 1}
    bestiary.discard_book("fens")
    assert bestiary.books() == {"hills": 1}


@pytest.mark.parametrize("name", ["pdf-three-blocks.txt", "web-markdown.md", "foundry-data.json"])
def test_a_creature_comes_to_the_table_as_a_direct_import_would(sit, table, bestiary, name):
    data = (SAMPLES / name).read_bytes()
    for one in bestiary.add(name, Review(table.live.game, table.state, data).creatures):
        foe = bestiary.named(one.foe.name).foe
        table.do(bring_in(Encounter(foe.name, (foe,)), view(table).play))
    assert view(table).characters() == bring(sit("savage"), data)[0]
