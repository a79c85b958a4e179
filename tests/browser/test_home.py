"""Home, and the way to a seat."""

from playwright.sync_api import expect

from tests.browser.looks import LONG, assert_looks_right


def test_home_leads_with_the_campaign_last_played(evening):
    evening.campaign("five-by-five", "add Mara", f"add {LONG}", "add Ogre npc=yes", name="Older")
    evening.campaign("pentra", name=LONG)
    evening.server.run("Older", "start", "settle")
    gm = evening.gm
    gm.go(evening.origin)
    expect(gm.page.locator(".campaign strong")).to_have_text(["Older", LONG])
    older = gm.page.locator(".campaign").first
    expect(older).to_contain_text("In a fight, round 1")
    expect(older).to_contain_text(f"Mara and {LONG}")
    expect(older.locator(".portrait")).to_have_count(2)
    assert_looks_right(gm)


def test_a_phone_is_told_why_it_has_no_seat(evening):
    gm = evening.campaign("five-by-five", "add Mara", f"add {LONG}").gm
    first, second = evening.join("Mara"), evening.device()
    second.go(evening.link)
    assert_looks_right(second)
    second.tap("Mara")
    gm.follow("Players")
    gm.tap(gm.page.locator('[name="answer"]:not([value="approve"], [value="free"])'))
    second.shows("The GM has kept Mara on the other phone")
    gm.tap("Free the seat")
    first.shows("The GM has freed this phone's seat")
