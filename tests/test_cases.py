"""The acceptance transcripts in `cases/`."""

import sys
from pathlib import Path

import pytest

from tablehand import open_campaign
from tests.cases.run import compare, failure, read_cases

FILES = sorted((Path(__file__).parent / "cases").rglob("*.case"))
CASES = [case for file in FILES for case in read_cases(file)]


def name_of(case):
    return f"{case.file.parent.name}/{case.file.stem}: {case.title}"


@pytest.mark.parametrize("case", CASES, ids=name_of)
def test_a_case_holds_through_the_library(case, tmp_path):
    assert any(line[0] in "=!" for _, line in case.lines)
    database, replies = tmp_path / "table.db", []
    campaign = open_campaign("Case", db=database, game=case.game, packs=case.packs)
    for _, line in case.lines:
        if line == "restart":
            campaign.close()
            campaign = open_campaign("Case", db=database)
        elif line.startswith(">"):
            replies.append(campaign.run(line[1:].strip()).as_dict())
    campaign.close()
    compare(case.lines, replies)


@pytest.mark.parametrize("case", [read_cases(file)[-1] for file in FILES], ids=name_of)
def test_a_case_holds_through_the_command_line(case):
    assert failure(case, [sys.executable, "-m", "tablehand"], None) is None
