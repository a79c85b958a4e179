"""The Odds screen."""

from fractions import Fraction

import pytest
from playwright.sync_api import expect

from tablehand.games import game_names
from tests.browser.looks import LONG, assert_looks_right
from tests.support.browser import PHONE


def type_dice(device, side, text):
    device.page.locator(f"#{side}-dice").fill(text)
    device.page.keyboard.press("Enter")
    device.settle()


def choose_an_attack(device):
    attack = device.page.locator('#a-roll [label="Attacks"] option').first.get_attribute("value")
    device.page.locator("#a-roll").select_option(attack)


def row(device, side, label):
    heading = device.page.get_by_role("rowheader", name=label, exact=True)
    return device.page.locator(f"#side-{side} tr", has=heading)


def test_two_expressions_are_charted_side_by_side(evening):
    phone = evening.campaign("five-by-five", "add Mara").join("Mara")
    phone.go(f"{evening.base}/odds")
    phone.tap("2d6", exact=True)
    expect(row(phone, "a", "7")).to_have_text("716.7%58.3%")
    expect(phone.page.locator("#side-a .histogram rect")).to_have_count(11)
    phone.tap("Compare two")
    type_dice(phone, "b", "s8t4")
    phone.shows("It reaches 4 in 81.2% of rolls", "#side-b")
    assert_looks_right(phone)
    phone.page.reload()
    phone.shows("averages 7.00", "#side-a")


def test_dice_that_cannot_be_counted_say_why(evening):
    gm = evening.campaign("five-by-five").gm
    gm.follow("Odds")
    for text, why in (("1-d6!", "exploding die"), ("5000d1000kh2500", "dice"), ("2d6[<b>", "<b>")):
        type_dice(gm, "a", text)
        gm.shows(why, "#side-a .warning")


def test_a_characters_odds_are_the_tables_own_and_follow_the_sheet(evening):
    gm = evening.campaign("five-by-five", "add Mara Sword=Ex:attack", "add Rat npc=yes").gm
    gm.follow("Odds")
    gm.page.get_by_label("Roll for").select_option("Mara")
    choose_an_attack(gm)
    gm.page.get_by_label("Against").select_option("Rat")
    for rank in ("Ex", "No"):
        hit = evening.run(f"set Mara Sword={rank}:attack", "odds attack Mara Rat")["odds"]["hit"]
        expect(row(gm, "a", "Hit")).to_contain_text(f"{float(Fraction(hit)):.1%}")


def test_a_player_is_offered_any_hero_but_an_npc_only_when_numbers_are_open(evening):
    lines = ("add Mara", "add Finn", "add Rat npc=yes", "add Ghoul npc=yes hidden=yes")
    phone = evening.campaign("five-by-five", *lines).join("Mara")
    phone.go(f"{evening.base}/odds?compare=yes&a.who=Finn&a.target=Rat&b.who=Rat&b.target=Ghoul")
    expect(row(phone, "a", "Success")).to_be_visible()
    phone.shows("Type any dice", "#side-b")
    choose_an_attack(phone)
    expect(phone.page.locator("#a-target option")).to_have_text(["Mara"])
    evening.run("setting open_numbers=yes")
    expect(phone.page.locator("#a-target option")).to_have_text(["Rat", "Mara"])
    assert "Ghoul" not in phone.page.locator("#live").inner_html()


@pytest.mark.parametrize("game", game_names())
def test_every_roll_on_offer_has_odds_and_the_page_looks_right(evening, game):
    gm, hero = evening.gm, next(iter(evening.sample(game).state()["characters"]))
    evening.run(f"add {LONG}", "start")
    gm.go(f"{evening.base}/odds?compare=yes&a.who={hero}&b.who={LONG}")
    for label in gm.page.locator("#a-roll option").all_inner_texts():
        gm.page.locator("#a-roll").select_option(label)
        gm.settle()
        gm.shows("%", "#side-a table")
    gm.shows("%", "#grid-1")
    assert_looks_right(gm)
    gm.page.set_viewport_size(PHONE)
    assert gm.page.locator(".sideways").evaluate_all(
        "(tables) => tables.every((one) => one.scrollWidth <= one.clientWidth + 1)"
    )


def test_a_roll_takes_a_modifier_and_a_target_number(evening):
    gm = evening.campaign("savage", "add Mara Agility=d8").gm
    gm.go(f"{evening.base}/odds?a.who=Mara&a.roll=Agility")
    gm.tap("Modifier: less")
    gm.tap("Target number: more")
    success = evening.run("odds roll Mara Agility mod=-1 tn=5")["odds"]["success"]
    expect(row(gm, "a", "Success")).to_contain_text(f"{float(Fraction(success)):.1%}")


def test_dice_take_a_target_number_in_place_of_a_comparison(evening):
    gm = evening.campaign("five-by-five").gm
    gm.follow("Odds")
    type_dice(gm, "a", "2d6>=10")
    expect(gm.page.locator("#side-a .warning")).to_have_text(
        "Leave the comparison out of the dice, and type a target number."
    )
    type_dice(gm, "a", "2d6")
    gm.page.get_by_role("spinbutton", name="Target number").fill("10")
    gm.page.keyboard.press("Enter")
    gm.shows("It reaches 10 in 16.7% of rolls", "#side-a")
