"""The acceptance transcripts in `cases/`."""

import json
import sys

import pytest

from tablehand.games import game_names
from tests.cases.run import compare, failure, read_cases, sittings_of
from tests.support.cases import CASES, FILES, check_case
from tests.support.commands import tablehand

RESTARTING = {case.game: case for case in CASES if len(sittings_of(case)) > 1}


def name_of(case):
    return f"{case.file.parent.name}/{case.file.stem}: {case.title}"


@pytest.mark.rules
@pytest.mark.parametrize("case", CASES, ids=name_of)
def test_a_case_holds_through_the_library(case, shared_store):
    check_case(case, shared_store.location)


@pytest.mark.parametrize("case", [read_cases(file)[-1] for file in FILES], ids=name_of)
def test_a_case_holds_through_the_command_line(case, shared_store):
    creating = ["--game", case.game, *(word for pack in case.packs for word in ("--pack", pack))]
    replies = []
    for lines in sittings_of(case):
        where = "--db", shared_store.location
        typed = "\n".join(lines).encode()
        done = tablehand("play", "Case", *where, "--json", *creating, stdin=typed)
        assert (done.returncode, len(done.stdout.splitlines())) == (0, len(lines))
        replies += map(json.loads, done.stdout.splitlines())
        creating = []
    compare(case.lines, replies)


@pytest.mark.parametrize("game", game_names())
def test_a_case_holds_when_each_sitting_is_a_new_process(game):
    assert failure(RESTARTING[game], [sys.executable, "-m", "tablehand"], None) is None
