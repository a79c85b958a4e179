"""The examples in the README and the docs run, and their links lead somewhere."""

import doctest
import re
import subprocess
import sys
from inspect import Parameter

import pytest

import tablehand
from tablehand.cli.app import app
from tests.cases.run import read_cases
from tests.support import ROOT
from tests.support.cases import check_case

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [
        pytest.param(block, id=f"{page.name} {number}")
        for page in PAGES
        for number, block in enumerate(
            re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)
        )
    ]


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def commands_of(group):
    return [(name, group[name]) for name in group if not name.startswith("-")]


def options_of(group):
    if group.default_command:
        for argument in group.assemble_argument_collection():
            if argument.field_info.kind is Parameter.KEYWORD_ONLY:
                yield argument.name
    for _, command in commands_of(group):
        yield from options_of(command)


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
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    for file, anchor in links:
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors_in(target)


def test_every_command_and_option_is_documented():
    text = " ".join(page.read_text("utf-8") for page in PAGES)
    index = (ROOT / "docs" / "command-line.md").read_text("utf-8")
    assert [name for name, _ in commands_of(app) if f"`{name}`" not in index] == []
    options = set(options_of(app))
    assert {"--dry-run", "--yes"} <= options
    assert [option for option in options if not re.search(rf"{option}\b", text)] == []


def test_the_library_page_lists_every_public_name():
    text = (ROOT / "docs" / "library.md").read_text("utf-8")
    assert [name for name in tablehand.__all__ if f"`{name}" not in text] == []
