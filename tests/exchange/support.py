"""Importing into a campaign as the command line and the pages do."""

from pathlib import Path

import pytest

from tablehand.core.refusal import Refusal
from tablehand.exchange.imports import plan_of
from tablehand.exchange.reading import read
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View

SAMPLES = Path(__file__).parent / "samples"
ATTRIBUTES = "Attributes: Agility d6, Smarts d6, Spirit d6, Strength d6, Vigor d6\n"


def view(table, viewer=THE_GM):
    return View(table.live.game, table.state, viewer)


def planned(table, data):
    game = table.live.game
    reading = read(game, table.state, data.encode() if isinstance(data, str) else data)
    return plan_of(game, table.state, reading.whole())


def bring(table, data):
    """Import, and give every character by name and the warnings as one text."""
    made = planned(table, data)
    return table.do(made.lines).characters, "\n".join(made.warnings)


def refusal(table, data):
    with pytest.raises(Refusal) as refused:
        planned(table, data)
    return refused.value.code, refused.value.message


def sample_campaign(sit, game):
    lines = (game.folder / "sample.txt").read_text(encoding="utf-8").splitlines()
    commands = [text for text in lines if text.strip() and not text.startswith("#")]
    return sit(game.name, *commands, packs=game.sample_packs)
