"""The Story screen, handouts and portraits."""

from playwright.sync_api import expect

from tests.browser.looks import LONG, assert_looks_right, downloaded, scrolls_sideways
from tests.support.browser import LAPTOP
from tests.support.pictures import picture


def choose(device, label, data):
    file = {"name": "photo.png", "mimeType": "image/png", "buffer": data}
    device.page.locator("#dialog").get_by_label(label).first.set_input_files(file)


def assert_drawn(image):
    expect(image).to_be_visible()
    expect(image).not_to_have_js_property("naturalWidth", 0)


def test_the_gm_writes_a_handout_and_shows_it_when_the_moment_comes(evening):
    gm, phone = evening.gm, evening.campaign("pentra", f"add {LONG}").join(LONG)
    display = evening.device(LAPTOP)
    display.go(evening.link)
    display.tap("display")
    gm.follow("Story")
    gm.tap("Handouts")
    gm.tap("New handout")
    gm.page.get_by_label("Title").fill("The letter")
    gm.page.get_by_label("Text").fill("Come **alone**.")
    choose(gm, "Picture", b"no picture")
    gm.shows("Use a JPEG", "#dialog")
    choose(gm, "Picture", picture())
    assert_drawn(gm.page.get_by_alt_text("The chosen picture"))
    assert_looks_right(gm)
    gm.tap("Save", exact=True)
    phone.catch_up()
    assert "The letter" not in phone.page.content()
    for _ in range(2):
        gm.tap("Show The letter")
        for device in (phone, display):
            device.shows("Come alone.", "#shown")
            assert_drawn(device.page.locator("#shown img"))
        phone.tap("Close", "#shown")
        phone.go(f"{evening.base}/story?shelf=handout")
        expect(phone.page.locator("#shown")).to_be_hidden()
        gm.tap("Put away", "#shown")
        expect(display.page.locator("#shown")).to_have_count(0)
    phone.shows("Come alone.", "#articles")
    assert_looks_right(phone)


def test_the_gm_keeps_a_journal_and_a_player_takes_a_portrait(evening):
    gm, phone = evening.gm, evening.campaign("savage", f"add {LONG}").join(LONG)
    for device in (gm, phone):
        device.go(f"{evening.base}/story")
    for text, button in (("They land.", "Add"), ("The mate lies.", "Add hidden")):
        gm.page.get_by_label("A line of story").fill(text)
        gm.tap(button, exact=True)
    gm.tap("Notes on game night 1")
    gm.page.locator("#dialog textarea").fill("# Landfall\nIt rained.")
    gm.tap("Save")
    phone.shows("It rained.")
    phone.shows("They land.")
    assert "The mate lies." not in phone.page.content()
    assert_looks_right(gm)
    phone.tap("People")
    phone.tap(f"Portrait of {LONG}")
    assert_looks_right(phone)
    choose(phone, "Choose a picture", picture())
    assert_drawn(phone.page.locator("#heroes img"))
    phone.tap(f"Portrait of {LONG}")
    phone.tap("Go back to the letter")
    expect(phone.page.locator("#heroes img")).to_have_count(0)


def test_a_sheet_taken_home_opens_alone_and_a_file_updates_it_in_place(evening):
    gm, phone = evening.gm, evening.campaign("savage", "add Pip Fighting=d6").join("Pip")
    phone.go(f"{evening.base}/sheet?who=Pip")
    name, html = downloaded(phone, "Take home")
    home = evening.device()
    home.context.set_offline(offline=True)
    home.page.set_content(html.decode())
    home.shows("Fighting to d8")
    assert name == "Pip.html" and scrolls_sideways(home) == []
    gm.follow("Prep")
    gm.page.get_by_label("Paste here").fill("name,Fighting\nPip,d10")
    gm.page.get_by_label("Update those").check()
    gm.tap("Preview")
    evening.run("set Pip Fighting=d8")
    gm.tap("Update", "#dialog")
    gm.shows("out of date", "#dialog")
    gm.tap("Close", "#dialog")
    gm.tap("Preview")
    gm.shows("Fighting: d8 → d10", "#dialog")
    assert_looks_right(gm)
    gm.tap("Update", "#dialog")
    ((name, pip),) = evening.state()["characters"].items()
    assert (name, pip["traits"]["Fighting"]) == ("Pip", "d10")
