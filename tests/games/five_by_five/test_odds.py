"""The exact odds, which lump throws that read alike, against trying all 36 of each."""

from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablehand.core.chance.dice import Throw
from tablehand.games.five_by_five.model.dice import RANKS, FiveByFiveThrow

RANK = st.sampled_from([name[:2] for name in RANKS[1:]])


@pytest.fixture
def table(sit):
    return sit("five-by-five", "add Mara trouble=Lying", "add Bo", "add Ash")


def fighters(styles):
    fields = dict.fromkeys(("Thief", "Attack", "Defend", "Resist"), RANK) | {
        "karma": st.integers(0, 6),
        "wounds": st.integers(0, 3),
        "weapon": st.integers(0, 4),
        "armor": st.integers(0, 2),
        "shaken": st.booleans(),
        "style": st.sampled_from(styles),
    }
    return st.fixed_dictionaries(fields).map(
        lambda sheet: " ".join(f"{key}={value}" for key, value in sheet.items())
    )


@settings(max_examples=15)
@given(fighters(["plain", "dual", "all-out"]), fighters(["plain", "board"]), st.integers(-3, 3))
def test_lumping_throws_changes_no_odds(table, mara, bo, mod):
    table.play(f"set Mara {mara}", f"set Bo {bo}")
    tasks = ("Thief", "Lying", "other", "Thief vs=Bo:Thief", "Thief assist=Ash")
    lines = [
        f"odds {one} mod={mod}" for one in ("attack Mara Bo", *map("roll Mara {}".format, tasks))
    ]
    lumped = [table.do(one).odds for one in lines]
    with patch.object(FiveByFiveThrow, "readings", lambda throw: Throw(throw.dice).readings()):
        assert [table.do(one).odds for one in lines] == lumped
