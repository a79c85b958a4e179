"""The acceptance transcripts in `cases/`."""

import sys
from pathlib import Path

import pytest

from tests.cases.run import failure, read_cases
from tests.support.cases import check_case

FILES = sorted(Path(__file__).parent.rglob("*.case"))
CASES = [case for file in FILES for case in read_cases(file)]


def name_of(case):
    return f"{case.file.parent.name}/{case.file.stem}: {case.title}"


@pytest.mark.rules
@pytest.mark.parametrize("case", CASES, ids=name_of)
def test_a_case_holds_through_the_library(case, tmp_path):
    check_case(case, tmp_path / "table.db")


@pytest.mark.parametrize("case", [read_cases(file)[-1] for file in FILES], ids=name_of)
def test_a_case_holds_through_the_command_line(case):
    assert failure(case, [sys.executable, "-m", "tablehand"], None) is None
