"""Games saved by an earlier tablehand keep opening. scripts/make_golden.py wrote these."""

import json
import shutil

import pytest

from tablehand.games import game_names, load_game
from tablehand.store import Store
from tablehand.table.history.exports import restore_campaign
from tablehand.table.history.verification import problems_in
from tests.golden.reading import FOLDER, as_found, plain, rewound, stored_shapes
from tests.support.tables import Sitting

MOVED = {"games.Lore": "core.Lore"}
"""Structs that are stored without their names, and now live in another layer."""


@pytest.fixture(params=[f"{within}{game}" for within in ("", "format-2/") for game in game_names()])
def folder(request):
    """Those of format 1 stand at the top."""
    return FOLDER / request.param


@pytest.fixture
def expected(folder):
    return json.loads((folder / "expected.json").read_bytes())


@pytest.fixture
def from_database(folder, tmp_path):
    with Store(str(shutil.copyfile(folder / "table.sqlite", tmp_path / "copy.db"))) as store:
        yield Sitting(store, store.campaigns()[0])


@pytest.fixture(params=["database", "export"])
def table(request, folder, store, from_database):
    if request.param == "database":
        return from_database
    return Sitting(store, restore_campaign(store, (folder / "export.jsonl").read_bytes()))


def narrowed(actual, expected):
    """`actual` without the keys that have been added since."""
    if isinstance(actual, dict) and isinstance(expected, dict):
        return {key: narrowed(actual[key], expected[key]) for key in actual if key in expected}
    if isinstance(actual, list) and isinstance(expected, list) and len(actual) == len(expected):
        return list(map(narrowed, actual, expected))
    return actual


def assert_holds(actual, expected):
    assert narrowed(actual, expected) == expected
    assert list(actual["characters"]) == list(expected["characters"])


def test_it_opens_as_it_was_left(table, expected):
    assert_holds(as_found(table), expected["found"])
    assert list(problems_in(table.store)) == []
    kinds = {table.live.log.entry(seq + 1).kind for seq in range(table.live.present.last.seq)}
    assert kinds == {"create", "command", "undo", "redo", "amend"}


def test_its_open_questions_can_be_answered_and_the_answers_undone(table, expected):
    assert expected["found"]["pending"]
    assert table.do("settle").pending == []
    table.do("undo")
    assert_holds(as_found(table), expected["found"])
    assert list(problems_in(table.store)) == []


def test_it_can_be_undone_to_its_beginning(table, expected):
    assert_holds(rewound(table), expected["rewound"])


def test_a_command_retried_across_an_upgrade_is_not_run_again(from_database):
    before = from_database.live.present
    assert from_database.do("start", key="golden").text
    assert from_database.live.present == before


def test_its_pack_still_means_the_same(folder, expected, sit):
    [pack] = sit(folder.name, packs=[folder / "pack.toml"]).state.packs
    assert narrowed(plain(pack), expected["pack"]) == expected["pack"]


def breaks(was, now):
    """The ways in which data stored in the shapes `was` would be misread in the shapes `now`."""
    for name, fields in was.items():
        if name not in now:
            yield f"{name} is gone"
            continue
        old, new = ([field.rstrip("?") for field in each] for each in (fields, now[name]))
        yield from (f"{name} has lost {field}" for field in old if field not in new)
        needed = [field for field in now[name] if not field.endswith("?")]
        yield from (f"{name}.{field} needs a default" for field in needed if field not in fields)
        if name.endswith("[]") and new[: len(old)] != old:
            yield f"{name} has its fields in another order"


def test_no_stored_shape_has_changed_under_the_games_that_hold_it(folder):
    listed = json.loads((folder / "shapes.json").read_bytes())
    was = {MOVED.get(name, name): fields for name, fields in listed.items()}
    assert list(breaks(was, stored_shapes(load_game(folder.name)))) == []


@pytest.mark.parametrize(
    ("now", "broken"),
    [
        ({"Hit": ["actor", "mod?", "raised?"], "Pair[]": ["a", "b", "c?"], "New": ["x"]}, []),
        ({"Strike": ["actor", "mod?"], "Pair[]": ["a", "b"]}, ["Hit is gone"]),
        ({"Hit": ["actor"], "Pair[]": ["a", "b"]}, ["Hit has lost mod"]),
        ({"Hit": ["actor", "to", "mod?"], "Pair[]": ["a", "b"]}, ["Hit.to needs a default"]),
        (
            {"Hit": ["actor", "mod?"], "Pair[]": ["b", "a"]},
            ["Pair[] has its fields in another order"],
        ),
    ],
)
def test_only_additions_with_defaults_are_safe(now, broken):
    assert list(breaks({"Hit": ["actor", "mod?"], "Pair[]": ["a", "b"]}, now)) == broken
