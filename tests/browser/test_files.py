"""Files in and out of the browser, and pages to print."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tablehand.games import game_names
from tests.browser.looks import downloaded, serious_findings, status_of


def give(gm, data):
    gm.page.set_input_files("[name=file]", {"name": "a", "mimeType": "text/plain", "buffer": data})


def printed(device, button):
    with device.page.expect_popup() as opening:
        device.button(button).click()
    opening.value.wait_for_load_state()
    return opening.value


def test_a_campaign_is_exported_and_restored_but_never_overwritten(evening):
    gm = evening.campaign("five-by-five", "add Mara", "roll Mara Climb").gm
    before = evening.state()
    gm.follow("Prep")
    name, export = downloaded(gm, "The whole campaign, with this prep")
    assert name == "Friday.jsonl"
    gm.go(evening.origin)
    for data, why in ((export[:-200], "cut short"), (export, "Friday")):
        give(gm, data)
        gm.tap("Restore")
        gm.shows(why, "#toast")
    gm.page.get_by_label("Under another name").fill("Again")
    gm.tap("Restore")
    gm.shows("Again", ".top")
    assert evening.server.run("Again", "show") == before


@pytest.mark.parametrize("link", ["File of Mara", "The roster"])
def test_a_character_moves_to_another_campaign_as_a_file(evening, link):
    gm = evening.campaign("five-by-five", "add Mara Sword=Ex:attack gm_notes=Cursed").gm
    before = evening.state()["characters"]
    gm.follow("Prep")
    gm.page.get_by_text("One character").click()
    _, file = downloaded(gm, link)
    evening.campaign("five-by-five", name="Sunday")
    gm.follow("Prep")
    give(gm, file)
    gm.tap("Preview")
    gm.tap("Import", "dialog", exact=True)
    assert evening.state()["characters"] == before


def test_a_name_stays_text_in_a_files_name(evening):
    name = '../長谷川"; x%0d'
    gm = evening.campaign("five-by-five", f"add '{name}'").gm
    header = gm.page.evaluate(
        "(url) => fetch(url).then((answer) => answer.headers.get('content-disposition'))",
        f"{evening.base}/character-file?who={quote(name)}",
    )
    full = quote("長谷川 ; x%0d")
    assert header == f"attachment; filename=\"___ _ x_0d.json\"; filename*=UTF-8''{full}.json"


@pytest.mark.parametrize("game", game_names())
def test_sheets_cards_and_the_handout_print_as_pages_and_as_pdf(evening, game):
    gm, characters = evening.sample(game).gm, evening.state()["characters"]
    hero, *_, npc = characters
    gm.follow("Prep")
    gm.page.get_by_label("Paper").select_option("letter")
    for button, words in (
        ("Heroes’ sheets", hero),
        ("A blank sheet", "Notes"),
        ("NPC cards", characters[npc]["group"] or npc),
        ("House rules", "House rules"),
    ):
        page = printed(gm, button)
        expect(page.locator("html.letter main")).to_contain_text(words)
        assert page.evaluate("document.styleSheets[0].cssRules.length")
        page.close()
    gm.page.locator("#print-as").select_option("pdf")
    name, pdf = downloaded(gm, "NPC cards", "button")
    assert name == "NPC cards.pdf" and pdf.startswith(b"%PDF")
    gm.go(f"{evening.base}/print?who={hero}")
    assert serious_findings(gm) == []


def test_a_player_gets_their_own_sheet_and_the_handout_and_nothing_else(evening):
    lines = ("add Mara gm_notes=Cursed", "add Finn", "add Rat npc=yes", "add Ghoul hidden=yes")
    phone = evening.campaign("five-by-five", *lines).join("Mara")
    phone.go(f"{evening.base}/rules")
    expect(printed(phone, "Print the handout").locator("h1")).to_have_text("House rules")
    phone.go(f"{evening.base}/print?who=Mara")
    phone.shows("Mara", "h1")
    assert "Cursed" not in phone.page.content()
    phone.go(f"{evening.base}/rules")
    refused = ["export", "roster-file", "pack-file", "character-file?who=Finn", "print"]
    refused += ["print?who=Finn", "print?who=Rat", "print?what=cards", "print?what=blank"]
    assert {status_of(phone, f"{evening.base}/{path}") for path in refused} == {403}
    for name in ("Ghoul", "Nobody"):
        assert status_of(phone, f"{evening.base}/print?who={name}") == 404
    assert status_of(phone, f"{evening.base}/print?who=Mara&paper=A9") == 400
    assert status_of(phone, f"{evening.origin}/restore", "POST") == 401
