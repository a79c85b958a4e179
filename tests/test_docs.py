"""The examples in the README and the docs run, and their links lead somewhere."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

import tablehand
from tests.cases.run import read_cases
from tests.support.cases import check_case

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [
        pytest.param(block, id=f"{page.name} {number}")
        for page in PAGES
        for number, block in enumerate(
            re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)
        )
    ]


@pytest.mark.parametrize("block", blocks("case"))
def test_a_transcript_holds(block, tmp_path):
    file = tmp_path / "example.case"
    file.write_text(block, "utf-8")
    cases = read_cases(file)
    assert cases
    for number, case in enumerate(cases):
        check_case(case, tmp_path / f"{number}.db")


@pytest.mark.parametrize("block", blocks("table"))
def test_a_session_prints_what_the_page_shows(block, tmp_path):
    command, *rest = block.splitlines()
    typed = [line.removeprefix("> ") for line in rest if line.startswith("> ")]
    done = subprocess.run(
        [sys.executable, "-m", *command.removeprefix("$ ").split(), "--db", tmp_path / "table.db"],
        input="\n".join(typed),
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert done.stdout.splitlines() == [line for line in rest if not line.startswith("> ")]


@pytest.mark.parametrize("block", blocks("pycon"))
def test_a_python_example_runs(block, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = doctest.DocTestParser().get_doctest(block, {}, "example", None, 0)
    assert doctest.DocTestRunner().run(example).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_library_page_lists_every_public_name():
    text = (ROOT / "docs" / "library.md").read_text("utf-8")
    assert [name for name in tablehand.__all__ if f"`{name}" not in text] == []
