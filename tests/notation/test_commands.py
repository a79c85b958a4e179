import doctest
import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.tables import player


def run(*arguments, stdin=b"", python=()):
    command = [sys.executable, *python, "-m", "tablehand", *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, timeout=60, check=False)


def test_roll_takes_an_expression_that_starts_with_a_sign():
    reply = json.loads(run("roll", "-dF+7", "--dice", "-1", "--json").stdout)
    assert (reply["ok"], reply["reading"], reply["total"]) == (True, "-dF+7", 8)


def test_odds_gives_an_exact_fraction():
    reply = json.loads(run("odds", "--json", "s8", "--at-least=4").stdout)
    assert (reply["min"], reply["max"], reply["at_least"]) == (1, None, "13/16")


def test_odds_draws_a_histogram_for_people():
    lines = run("odds", "2d6", "--at-least", "7").stdout.decode().splitlines()
    assert lines[:2] == ["2d6: 2 to 12, mean 7", "At least 7: 58.3% (7/12)"]
    assert lines[9].split() == ["7", "16.7%", "58.3%", "█" * 36]


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (("roll", "d6r1"), "syntax"),
        (("roll",), "syntax"),
        (("roll", "d6", "--dice", "x"), "bad_dice"),
        (("roll", "d6", "--seed"), "syntax"),
        (("roll", "d6", "--at-least", "3"), "syntax"),
        (("odds", "d6", "--at-least", "x"), "bad_value"),
        (("odds", "d6", "--at-least", "9" * 5000), "too_large"),
    ],
)
def test_a_refusal_is_json_and_exits_with_2(arguments, code):
    done = run(*arguments, "--json")
    assert (done.returncode, json.loads(done.stdout)["error"]["code"]) == (2, code)


def test_a_stream_has_one_reply_for_each_line_however_bad():
    bad = [b"", b"d6", b"[]", b"{}", b'{"expr":6}', b'{"expr":"d6","dice":[true]}', b"\xff"]
    lines = [*bad, b"[" * 100_000, b'{"expr":"2d6","dice":[3,4]}']
    done = run("roll", "-", stdin=b"\n".join(lines))
    *refused, last = map(json.loads, done.stdout.splitlines())
    assert [reply["error"]["code"] for reply in refused] == ["syntax"] * 8
    assert (done.returncode, last["total"]) == (0, 7)


@pytest.mark.parametrize("command", ["roll", "odds"])
def test_dice_do_not_wait_for_the_rest_of_the_program_to_load(command):
    imports = run(command, "s8", python=("-X", "importtime")).stderr.decode()
    assert "tablehand.notation" in imports
    assert not any(name in imports for name in ("cyclopts", "msgspec", "tablehand.games"))
    assert "EXPRESSION" in run(command, "--help").stdout.decode()


@pytest.fixture
def table(sit):
    return sit("five-by-five", "add Mara")


def test_a_player_rolls_real_dice_for_the_whole_table(table):
    reply = table.do("dice 3d6ro=1kh2 + dF # for luck dice=1,4,2,5,-1", player("Mara"))
    assert (reply.roll["total"], reply.roll["reading"]) == (8, "3d6ro1kh2+dF")
    assert "1→5, 4, 2 dropped" in reply.text and "for luck" in reply.text


def test_a_free_roll_is_logged_and_can_be_amended(table):
    table.do("dice 2d6+dF")
    assert table.reopened().do("amend dice=6,6,1").roll["total"] == 13


def test_a_secret_roll_is_kept_from_players(table):
    assert table.do("dice d20 secret=yes").roll is not None
    assert table.refused("dice d20 secret=yes force=yes", player("Mara")).code == "forbidden"
    assert table.do("dice d20 secret=yes", player("Mara")).roll is None


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("dice", "syntax"),
        ("dice 5d10>=8", "syntax"),
        ("dice 2d6 dice=3", "bad_dice"),
        ("dice d6 dice=3,3", "bad_dice"),
        ("dice 10000d6ro1", "too_large"),
        ("odds dice 2d6", "bad_value"),
    ],
)
def test_the_table_refuses_as_the_command_does(table, line, code):
    assert table.refused(line).code == code


MANUAL = Path(__file__).parents[2] / "docs" / "dice.md"


def test_the_manuals_examples_print_what_it_says():
    session = MANUAL.read_text(encoding="utf-8").split("```console\n")[1].split("```")[0]
    for example in session.split("$ tablehand ")[1:]:
        arguments, *printed = example.splitlines()
        assert run(*shlex.split(arguments)).stdout.decode().splitlines() == printed
    assert doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8") == (0, 3)
