"""The acceptance transcripts in `cases/`."""

import sys

import pytest

from tests.cases.run import failure, read_cases
from tests.support.cases import CASES, FILES, check_case


def name_of(case):
    return f"{case.file.parent.name}/{case.file.stem}: {case.title}"


@pytest.mark.rules
@pytest.mark.parametrize("case", CASES, ids=name_of)
def test_a_case_holds_through_the_library(case, tmp_path):
    check_case(case, tmp_path / "table.db")


@pytest.mark.parametrize("case", [read_cases(file)[-1] for file in FILES], ids=name_of)
def test_a_case_holds_through_the_command_line(case):
    assert failure(case, [sys.executable, "-m", "tablehand"], None) is None
