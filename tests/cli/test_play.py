"""`tablehand play` and the installed package, as a user runs them."""

import io
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.plain_text import PlainTextOutput

from tablehand.cli.terminal.prompt import run_prompt
from tablehand.cli.terminal.reply_text import answers_text
from tests.support import ROOT
from tests.support.commands import tablehand


@pytest.fixture
def run(tmp_path):
    def run(*arguments):
        database = ["--db", tmp_path / "table.db"] if arguments[0] == "play" else []
        return tablehand(*arguments, *database)

    return run


def test_json_gives_one_reply_a_command_whatever_the_input_holds(tmp_path):
    typed = b"\xef\xbb\xbfadd Mara\r\n\r\n# a comment\nadd \xff\nshow"
    command = [sys.executable, "-m", "tablehand", "play", "Friday", "--game", "pentra", "--json"]
    command += ["--db", tmp_path / "table.db"]
    done = subprocess.run(command, input=typed, capture_output=True, check=False)
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert [reply["ok"] for reply in replies] == [True, False, True]
    assert replies[1]["error"]["code"] == "syntax"
    assert list(replies[1]["characters"]) == ["Mara"]
    assert done.returncode == 0


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["Frday"], 'Did you mean "Friday"?'),
        (["Friday", "--game", "savage"], "plays Pentra"),
        (["Saturday", "--game", "savge"], 'Did you mean "savage"?'),
        (["Saturday", "--game", "savage", "--pack", "hous"], 'Did you mean "house"?'),
        (["Saturday", "--game", "savage", "--pack", "lost.toml"], "cannot be read"),
    ],
)
def test_a_campaign_that_cannot_be_opened_says_what_to_do(run, arguments, advice):
    run("play", "Friday", "--game", "pentra")
    done = run("play", *arguments)
    assert (done.returncode, advice in done.stderr.decode()) == (2, True)


@pytest.mark.parametrize("wrong", [["--bogus"], ["--seed", "many"], ["Saturday"]])
def test_a_mistyped_command_is_refused_like_anything_else(run, wrong):
    done = run("play", "Friday", *wrong, "--json")
    error = json.loads(done.stdout)["error"]
    assert (done.returncode, error["code"]) == (2, "syntax")
    assert wrong[-1] in error["message"]


@pytest.mark.parametrize(
    "command",
    [
        "roster --campaign Friday",
        "import - --campaign Friday",
        "pack add house --campaign Friday",
        "simulate Friday",
    ],
)
def test_a_mistyped_database_is_not_created(run, command, tmp_path):
    done = run(*command.split(), "--db", tmp_path / "typo.db")
    assert (done.returncode, "Check --db" in done.stderr.decode()) == (2, True)
    assert list(tmp_path.iterdir()) == []


def test_help_lists_every_command(run):
    text = run("--help").stdout.decode()
    assert all(name in text for name in ("serve", "play", "roll", "import", "verify", "recap"))


def test_the_prompt_labels_each_answer_with_its_odds(sit):
    table = sit("savage", "add Mara Notice=d6", "roll Mara Notice dice=1,2")
    assert answers_text(table.live).splitlines() == [
        "  Keep it: choose Mara keep",
        "  Reroll for a Benny (75%): choose Mara reroll",
    ]


def test_the_prompt_plays_numbers_entries_and_keeps_its_history(sit, tmp_path, monkeypatch):
    monkeypatch.setattr("tablehand.cli.terminal.prompt.user_state_path", lambda *_, **__: tmp_path)
    table = sit("five-by-five")
    screen = io.StringIO()
    with create_pipe_input() as keys, create_app_session(keys, PlainTextOutput(screen)):
        keys.send_text("add Mara\rnonsense\rshow\rquit\r")
        run_prompt(table.live, "Friday")
    assert re.findall(r"\S.*\(entry .*\)", screen.getvalue()) == [
        "Mara joins the table.  (entry 2)"
    ]
    assert list(table.state.characters) == ["Mara"]
    assert "add Mara" in (tmp_path / "history").read_text()


def test_the_wheel_holds_every_file_and_plays_from_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    source = tmp_path / "source"
    shutil.copytree(ROOT / "src", source, ignore=shutil.ignore_patterns("__pycache__"))
    files = [path.relative_to(source) for path in source.rglob("*") if path.is_file()]
    assert [file for file in files if not (site / file).exists()] == []
    script = (
        "import tablehand\n"
        "table = tablehand.open_campaign('Friday', db='t.db', game='savage', packs=['house'])\n"
        "print(tablehand.__file__, table.run('show').table['rules']['wound_cap'])"
    )
    said = subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(site)}
    )
    assert said.decode().strip() == f"{site / 'tablehand' / '__init__.py'} True"
