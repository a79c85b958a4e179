"""The Recap screen."""

from playwright.sync_api import expect

from tests.browser.looks import LONG, assert_looks_right, downloaded

DOUBLES = f"roll {LONG} Climb dice=2,2"


def test_the_recap_fills_as_the_night_is_played_and_keeps_its_secrets(evening):
    lines = (f"add {LONG} Climb=Jo", "add Rat npc=yes count=2", "add Ghoul npc=yes hidden=yes")
    gm, phone = evening.gm, evening.campaign("five-by-five", *lines).join(LONG)
    for device in (gm, phone):
        device.go(f"{evening.base}/recap?night=x&until=-1")
        device.shows("Nothing has been played yet")
    interrupt = f"choose {LONG} roll dice=1,2"
    evening.run(DOUBLES, "set Ghoul wounds=2", "start", interrupt, "set Rat wounds=2", "end")
    for device in (gm, phone):
        device.shows("Rat ×2 fell.")
        device.shows("Doubles (+1)", "#ledger")
        assert_looks_right(device)
    name, markdown = downloaded(gm, "Download as Markdown")
    assert name == "Friday game night 1.md" and b"- Ghoul fell." in markdown
    _, public = downloaded(phone, "Download as Markdown")
    assert "- Rat ×2 fell." in public.decode()
    assert "Ghoul" not in public.decode() + phone.page.content()
    assert downloaded(gm, "without secrets")[1] == public


def test_an_earlier_night_is_chosen_and_follows_a_correction(evening):
    gm = evening.campaign("five-by-five", f"add {LONG} Climb=Jo", DOUBLES, DOUBLES, "session").gm
    gm.follow("Recap")
    gm.shows("None gained or spent", "#ledger")
    gm.tap("Earlier night")
    gm.shows("Doubles (+2)", "#ledger")
    expect(gm.button("Earlier night")).to_have_count(0)
    gm.tap("Latest night")
    gm.shows("Game night 2", "h1")
    gm.page.get_by_text("Choose a game night").click()
    gm.tap("Game night 1")
    evening.run(DOUBLES)
    gm.catch_up()
    gm.shows("Doubles (+2)", "#ledger")
    evening.run("undo entry=4 confirm=yes")
    gm.shows("Doubles (+1)", "#ledger")
    assert b"Game night 1" in downloaded(gm, "Download as Markdown")[1]
    assert_looks_right(gm)
