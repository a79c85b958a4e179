"""Paper, read back as text."""

import subprocess
import sys
from html import unescape

import pytest

from tablehand.core.language.line import line
from tablehand.core.refusal import Refusal
from tablehand.exchange import printing, rendering
from tablehand.games import all_games
from tests.exchange.support import sample_campaign, view
from tests.support.tables import player

GAMES = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)


def pdf_pages(document, paper="a4"):
    data = rendering.as_pdf(document, paper)
    try:
        read = subprocess.run(["pdftotext", "-", "-"], input=data, capture_output=True, check=True)
    except FileNotFoundError:
        pytest.skip("pdftotext is not installed")
    return read.stdout.decode().split("\f")[:-1]


@GAMES
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_each_hero_the_blank_sheet_and_the_handout_take_one_page(sit, game, paper):
    seen = view(sample_campaign(sit, game))
    heroes = [one.name for one in seen.seen() if not one.npc]
    pages = pdf_pages(printing.sheets(seen), paper)
    assert len(pages) == len(heroes)
    assert all(name in page for name, page in zip(heroes, pages, strict=True))
    assert len(pdf_pages(printing.blank_sheet(seen), paper)) == 1
    assert len(pdf_pages(printing.handout(seen), paper)) == 1


@GAMES
@pytest.mark.parametrize(
    "name", ["<script>alert(1)</script>", '#panic("x") *b* $x$ ]', "+SUM(A1) {{ 7*7 }}"]
)
def test_a_name_that_looks_like_markup_is_text(sit, game, name):
    table = sit(game.name)
    table.do([line("add", name, notes=name, gear=name)])
    for document in (printing.sheets(view(table)), printing.cards(view(table), [name])):
        html = rendering.as_html(document)
        assert "<script" not in html
        assert " style=" not in html
        assert unescape(html).count(name) >= 3
        assert "".join("".join(pdf_pages(document)).split()).count(name.replace(" ", "")) == 3


def test_a_long_card_goes_on_and_loses_nothing(sit):
    table = sit("savage")
    notes = "\n".join(f"Rumour {number}." for number in range(200))
    table.do([line("add", "Oracle", npc=True, notes=notes)])
    assert "".join(pdf_pages(printing.cards(view(table)))).count("Rumour") == 200


def test_members_of_a_group_who_are_alike_share_a_card(sit):
    table = sit("savage", "add Orc npc=yes count=3", 'set "Orc 3" Vigor=d12')
    assert [card.name for card in printing.cards(view(table)).sheets] == ["Orc ×2", "Orc 3"]


def test_a_player_prints_only_what_they_may_see(sit):
    table = sit(
        "savage",
        *("add Mara notes=homesick gm_notes=cursed", "add Tam notes=smitten"),
        *("add Orc npc=yes", "add Spy npc=yes hidden=yes"),
    )
    theirs = view(table, player("Mara"))
    html = rendering.as_html(printing.sheets(theirs))
    html += rendering.as_html(printing.cards(theirs, ["Mara", "Tam"]))
    assert "homesick" in html
    assert not any(secret in html for secret in ("cursed", "smitten", "Orc", "Spy"))
    for names, code in ((["Orc"], "forbidden"), (["Spy"], "unknown_name"), ([], "bad_value")):
        with pytest.raises(Refusal) as refused:
            printing.cards(theirs, names)
        assert refused.value.code == code


def test_the_handout_lists_only_the_switches_that_differ(sit):
    def blocks(table):
        return printing.handout(view(table)).sheets[0].bands[0][0]

    assert [block.title for block in blocks(sit("savage"))] == ["By the book"]
    (changed,) = blocks(sit("savage", "rule wound_cap=yes jokers_wild=yes"))
    assert "Wounds" in changed.lines[0]


def test_the_handout_leaves_out_what_a_pack_keeps_for_the_gm(sit, tmp_path):
    pack = tmp_path / "foes.toml"
    pack.write_text(
        'format = 1\ngame = "five-by-five"\nname = "foes"\n[npcs.lurker]\nAttack = "Ex"'
    )
    assert "lurker" not in rendering.as_html(
        printing.handout(view(sit("five-by-five", packs=[pack])))
    )


def test_without_the_extra_pdf_says_what_to_install(sit, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    with pytest.raises(Refusal, match=r'pip install "\.\[pdf\]"'):
        rendering.as_pdf(printing.blank_sheet(view(sit("savage"))))


def test_a_savage_worlds_sheet_says_what_everything_on_it_does(sit):
    table = sit("savage").play(
        'add Odile ancestry=Dwarf "edges=Arcane Background (Magic)" hindrances=Slow:major',
        "power Odile Bolt",
        "item Odile Coat armor=1 worn=yes",
    )
    (page,) = pdf_pages(printing.sheets(view(table)))
    printed = " ".join(page.split())
    for words in (
        "Dwarf",
        "Pace",
        "Low Light Vision:",
        "Arcane Background (Magic): Studied spells",
        "Slow (Major):",
        "Bolt (1 PP, 2d6):",
        "Coat (worn, +1 armor)",
    ):
        assert words in printed
