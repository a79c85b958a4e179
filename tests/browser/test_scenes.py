"""The scenes that are not fights, from the GM's menu, from Prep, and as the sample's adventure."""

import pytest
from playwright.sync_api import expect

from tests.browser.looks import assert_looks_right
from tests.browser.test_tap_budgets import within

PARTY = "add Mara Repair=d8 Athletics=d8", "add Finn Repair=d4", "add Ogre npc=yes wild=yes"


def move(device, label):
    return device.page.locator(".hand .does", has_text=label).first


def fits(device):
    return device.page.evaluate(
        """[...document.querySelectorAll(".scene, .scene *")].every((part) =>
            part.getBoundingClientRect().right <= innerWidth)"""
    )


def answer_all(evening):
    """The GM takes the first answer to each question."""
    gm = evening.gm
    gm.catch_up()
    while (answers := gm.page.locator("#asked [data-kind] .key")).count():
        gm.tap(answers.first)


def test_the_sample_plays_from_its_first_scene_to_its_last(evening):
    gm = evening.sample("savage").gm
    phone = evening.join("Odile")
    display = evening.device({"width": 1280, "height": 720})
    display.go(f"{evening.origin}/gm/{evening.server.token}")
    display.go(f"{evening.base}/display")
    everyone = gm, phone, display

    gm.tap("Begin: A chain across the road")
    for left in "3 rounds left", "2 rounds left", "1 round left":
        for device in everyone:
            device.shows(left, ".scenes")
        phone.tap(move(phone, "Argue with Social"))
        answer_all(evening)
    assert evening.state()["table"]["social"]["result"]

    gm.tap("Next: Spears on the bridge")
    answer_all(evening)
    assert evening.state()["table"]["social"] is None
    phone.catch_up()
    phone.tap(move(phone, "Spark"))
    answer_all(evening)
    assert evening.state()["characters"]["Odile"]["pp"] == 9
    gm.tap("End fight")

    assert "The Thing Below" not in phone.page.content() + display.page.content()
    gm.tap("Next: The ward fails")
    answer_all(evening)
    gm.tap("Fear check", "#asked")
    expect(phone.page.locator("#moment")).to_have_attribute("data-kind", "fear")
    answer_all(evening)
    display.shows("0 of 6", ".scenes")
    while not evening.state()["table"]["task"]["result"]:
        if (work := move(gm, "Work on it with Athletics")).count():
            gm.tap(work)
        answer_all(evening)
        if evening.state()["table"]["round"]:
            gm.tap(gm.page.locator("#next"))
            answer_all(evening)
    phone.shows(evening.state()["table"]["task"]["result"].capitalize(), ".scenes")

    gm.tap("Next: The last mile")
    answer_all(evening)
    for device in everyone:
        expect(device.page.locator(".course .playing-card")).to_have_count(9)
        device.shows("Marsh Hound ×3", ".standings")
    # A fright may have left her unable to run.
    evening.run("set Odile shaken=no stunned=no incapacitated=no", "bump Odile by=8")
    phone.shows("12 Odile", ".standings")
    assert fits(phone)
    assert_looks_right(phone)
    assert_looks_right(gm)
    phone.tap(move(phone, "Flee"))
    phone.shows("get away", "#feed")
    answer_all(evening)
    gm.tap("End chase")
    gm.shows("Scene 4 of 4", "#adventure")
    expect(gm.page.locator("#next-scene")).to_have_count(0)


@pytest.mark.parametrize(
    ("kind", "choice", "told"),
    [
        ("Dramatic Task", "Difficult", "6 tokens in 4 rounds"),
        ("Fear check", "Sickening", "A Fear check for Mara and Finn"),
        ("Chase", "Their foes", "Chase"),
    ],
)
def test_a_scene_starts_in_four_taps_with_one_thing_changed(evening, kind, choice, told):
    gm = evening.campaign("savage", *PARTY).gm
    with within(4, gm):
        gm.tap("Scene")
        gm.tap(kind, "#dialog")
        gm.tap(choice, "#setup")
        gm.tap("Start", "#setup")
        gm.shows(told, "#feed")


def test_a_task_shows_its_chance_and_is_saved_in_prep_and_started_there(evening):
    gm = evening.campaign("savage", *PARTY).gm
    gm.follow("Prep")
    gm.tap("Prepare a scene")
    gm.tap("Dramatic Task", "#dialog")
    gm.tap("Finn", "#setup")
    gm.tap("Repair", "#setup")
    gm.shows("% to win 4 in 3, if each rolls Repair", "#setup-chance")
    assert_looks_right(gm)
    gm.page.get_by_role("textbox", name="Called").fill("Mend the <sluice>")
    gm.tap("Save in Prep")
    gm.tap("Save", "#dialog", exact=True)
    gm.tap("Start", ".encounter")
    gm.shows("Mend the <sluice>", ".scenes")
    assert evening.state()["table"]["order"] == ["Mara"]
    phone = evening.join("Mara")
    expect(phone.page.locator(".hand .does").first).to_contain_text("Work on it with Repair")
