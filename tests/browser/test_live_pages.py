"""Phones on a bad network, and pages that change while someone is using them."""

import re

from playwright.sync_api import expect

HEROES = "add Mara Thief=Ex Cook=No", "add Finn Cook=Jo", "add Orc template=mook count=12"


def test_an_update_keeps_typed_text_focus_scroll_and_open_panels(evening):
    gm = evening.campaign("five-by-five", *HEROES, "roll Mara Thief dice=1,2").gm
    phone = evening.join("Mara")
    gm.page.locator(".entry summary", has_text="Thief").click()
    box = gm.page.get_by_label("Command")
    box.press_sequentially("set Mar")
    phone.page.locator("#tab-play").evaluate("(panel) => (panel.scrollTop = 120)")
    place = phone.button("Cook").bounding_box()

    evening.run("roll Finn Cook dice=1,2", "attack 'Orc 1' Mara dice=1,2")

    gm.shows("Orc 1 hits Mara", "#feed")
    phone.shows("Defend", "#moment")
    expect(box).to_have_value("set Mar")
    expect(box).to_be_focused()
    expect(gm.page.locator(".entry [open]")).to_contain_text("Thief")
    assert phone.button("Cook").bounding_box() == place


def test_a_phone_that_was_offline_says_so_and_catches_up(evening):
    phone = evening.campaign("five-by-five", *HEROES).join("Mara")
    phone.context.set_offline(True)
    expect(phone.page.locator("#offline")).to_be_visible()
    evening.run("roll Finn Cook dice=1,2")
    phone.context.set_offline(False)
    phone.shows("Finn succeeds at Cook", "#feed")
    expect(phone.page.locator("#offline")).to_be_hidden()


def test_a_tap_whose_answer_is_lost_is_sent_again_and_applied_once(evening):
    phone = evening.campaign("five-by-five", *HEROES).join("Mara")
    before, sent = evening.state()["seq"], []

    def lose_the_first_answers(route):
        sent.append(route.request.post_data)
        if len(sent) > 2:
            route.continue_()
            return
        cookies = {cookie["name"]: cookie["value"] for cookie in phone.context.cookies()}
        with evening.server.client() as client:
            client.cookies.update(cookies)
            path = route.request.url.removeprefix(evening.origin)
            assert client.post(path, content=sent[-1]).json()["ok"]
        route.abort()

    phone.page.route("**/tap", lose_the_first_answers)
    phone.tap("Thief")
    assert (len(sent), evening.state()["seq"]) == (3, before + 1)


def test_a_double_tap_rolls_once(evening):
    phone = evening.campaign("five-by-five", *HEROES).join("Mara")
    before = evening.state()["seq"]
    phone.button("Thief").dblclick(delay=80)
    phone.settle()
    assert evening.state()["seq"] == before + 1


def test_a_phone_that_comes_back_has_its_seat_and_its_question(evening):
    phone = evening.campaign("five-by-five", *HEROES).join_by_tapping("Mara")
    phone.page.goto("about:blank")
    evening.run("attack 'Orc 1' Mara dice=1,2")
    phone.go(evening.link)
    phone.shows("Take the hit", "#moment")
    assert phone.page.title().startswith("● Your move")


def test_the_join_page_follows_new_heroes_and_a_new_phone_needs_the_gms_approval(evening):
    gm = evening.campaign("five-by-five", *HEROES).gm
    old, new = evening.join("Mara"), evening.device()
    new.go(evening.link)
    evening.run("add Kit")
    new.shows("Kit")
    new.tap("Mara")
    new.shows("Waiting for the GM")
    gm.tap("Let it in")
    new.shows("Thief", ".hand")
    old.shows("Mara has moved to another phone")


def test_the_shared_display_follows_the_fight_and_shows_no_secret(evening):
    evening.campaign("five-by-five", *HEROES, "add Ghost npc=yes hidden=yes")
    display = evening.device({"width": 1280, "height": 720})
    display.go(evening.link)
    display.tap("shared display")
    evening.run("start Orc Ghost", "roll Mara Thief secret=yes")
    display.shows("Round 1: Orc 1", "h1")
    assert not re.search("Ghost|Thief", display.page.content())
    assert display.page.locator("#live button").count() == 0


def test_a_first_visit_is_light_and_asks_no_other_host(evening):
    evening.sample("savage")
    phone, finished = evening.device(), []
    phone.page.on("requestfinished", lambda request: finished.append(request))
    phone.go(evening.link)
    phone.tap(phone.page.locator("[data-form=take] button").first)
    assert all(request.url.startswith(evening.origin) for request in finished)
    assert 10_000 < sum(request.sizes()["responseBodySize"] for request in finished) < 200_000


def test_a_name_that_looks_like_markup_stays_text(evening):
    name = "<img src onerror>&amp;"
    gm = evening.campaign("five-by-five", f'add "{name}" "<b>x</b>=Ex"').gm
    phone = evening.join_by_tapping(name)
    phone.tap("<b>x</b>")
    gm.shows(name, ".roll")
    assert gm.page.locator("img").count() == phone.page.locator("img").count() == 0
