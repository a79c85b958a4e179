"""The verbs that write the story."""

import pytest

from tests.support import ROOT
from tests.support.tables import player


@pytest.fixture
def table(sit):
    return sit("five-by-five", "add Mara", "handout Letter text=Come", "handout Map text=North")


def showing(table):
    shown = table.do("show", player("Mara")).as_dict()["table"]["showing"]
    return shown and shown["title"]


def test_one_thing_is_shown_at_a_time_and_hiding_puts_it_away(table):
    assert showing(table) is None
    assert showing(table.play("handout letter show=yes")) == "Letter"
    assert showing(table.play("handout Map show=yes")) == "Map"
    assert showing(table.play("undo")) == "Letter"
    assert showing(table.play("handout Letter hidden=yes")) is None


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("handout Leter show=yes", "unknown_name", 'Did you mean "Letter"?'),
        ("lore Letter remove=yes", "unknown_name", "Letter"),
        ("handout Letter show=yes hidden=yes", "bad_value", "Leave out show= or hidden="),
        ("handout Letter text=none", "bad_value", "Give it some text or a picture"),
        ("journal Rain night=2", "bad_value", "It is game night 1"),
        ("portrait Mara", "syntax", "picture= or remove=yes"),
    ],
)
def test_a_refusal_says_what_to_do(table, line, code, words):
    error = table.refused(line)
    assert error.code == code and words in error.message


def test_the_guides_lines_are_carried_out(table):
    guide = (ROOT / "docs" / "story.md").read_text(encoding="utf-8")
    table.play(*(text.strip() for text in guide.splitlines() if text.startswith("    ")))
    assert showing(table) == "The letter"
