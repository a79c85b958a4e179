"""Portraits on paper, and the sheet to take home."""

import re
from base64 import b64encode
from html import unescape

import pytest

from tablehand.cli.app import run
from tablehand.exchange import printing, rendering
from tablehand.exchange.take_home import to_take_home
from tablehand.games import all_games
from tablehand.table.pictures import as_portrait
from tests.exchange.support import sample_campaign, view
from tests.exchange.test_printing import pdf_pages
from tests.support.pictures import picture

FACE = as_portrait(picture(size=(400, 400)))


def sheets_with_faces(table):
    heroes = [name for name, one in table.state.characters.items() if not one.npc]
    face = table.live.pictures.keep(FACE)
    table.play(*(f'portrait "{name}" picture={face}' for name in heroes))
    return printing.with_portraits(printing.sheets(view(table)), view(table), table.live.pictures)


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
def test_a_sheet_with_its_portrait_still_takes_one_page(sit, game):
    document = sheets_with_faces(sample_campaign(sit, game))
    assert len(pdf_pages(document, "letter")) == len(document.sheets)
    assert FACE in rendering.as_pdf(document)


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
def test_it_needs_nothing_else_and_lists_every_advance(sit, game):
    table = sample_campaign(sit, game)
    document, seen = sheets_with_faces(table), view(table)
    html = unescape(to_take_home(document, seen).decode())
    addresses = set(re.findall(r'(?:href|src)="([^"]*)', html))
    assert addresses == {f"data:image/jpeg;base64,{b64encode(FACE).decode()}"}
    assert "<style>" in html and not re.search(r"<script|url\(|@import", html)
    heroes = (table.state.characters[sheet.name] for sheet in document.sheets)
    offered = [one for hero in heroes for one in game.advances(seen.play, hero)]
    assert offered and all(one.label in html and one.detail in html for one in offered)


def test_the_command_writes_the_skills_and_edges_that_are_open_and_no_secret(sit, tmp_path):
    table = sit("savage", "add Pip Agility=d8 edges=Alertness gm_notes=Cursed")
    path = tmp_path / "pip.html"
    where = ["--campaign", table.record.name, "--db", str(tmp_path / "table.db")]
    assert not run(["sheet", "Pip", "--take-home", "--out", str(path), *where])
    sheet, _, advance = path.read_text(encoding="utf-8").partition("The next advance")
    assert "Alertness" in sheet and "Alertness" not in advance
    assert all(text in advance for text in ("Agility to d10", "Stealth to d6", "Luck"))
    assert "Cursed" not in sheet + advance
    assert run(["sheet", "--blank", "--take-home", *where]) == 2
