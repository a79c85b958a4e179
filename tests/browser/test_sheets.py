"""The sheet to read: reminders, fixed numbers, belongings and the shop."""

import pytest
from playwright.sync_api import expect

from tablehand.games import game_names
from tests.browser.building import sheet_of
from tests.browser.looks import LONG, assert_looks_right, scrolls_sideways


def at_the_sheet(evening, hero):
    phone = evening.join(hero)
    phone.go(f"{evening.base}/sheet?who={hero}")
    return phone


def enter(phone, label, text, button):
    phone.page.locator("#dialog").get_by_label(label, exact=True).first.fill(text)
    phone.tap(button, "#dialog")


def test_an_edge_says_what_it_does_and_takes_a_reminder(evening):
    evening.campaign("savage", 'add Wren edges=Alertness,Quick "reminders=Owes Finn"')
    phone = at_the_sheet(evening, "Wren")
    alertness = phone.page.locator(".entries-list li", has_text="Alertness")
    expect(alertness).to_contain_text("+2")
    for text in ("Ask about sounds", "Even asleep: ask"):
        phone.tap("Reminder for Alertness")
        phone.page.get_by_role("textbox").fill(text)
        phone.tap("Save", "#dialog")
        expect(alertness.locator(".reminder")).to_have_text(text)
    assert sheet_of(evening, "Wren")["reminders"] == "Owes Finn\nAlertness: Even asleep: ask"
    phone.shows("Owes Finn", "#notes")

    phone.follow("Edit")
    phone.tap("Done")
    phone.follow("Print")
    phone.shows("Alertness: Even asleep: ask")


def test_a_typed_parry_is_marked_and_goes_back_to_auto_in_one_tap(evening):
    evening.campaign("savage", "add Wren Fighting=d8 parry=9")
    phone = at_the_sheet(evening, "Wren")
    parry = phone.page.locator(".figure-tiles li", has_text="Parry")
    expect(parry).to_have_text("9 Parry Fixed")
    phone.tap("Parry: back to auto")
    expect(parry).to_have_text("6 Parry")


@pytest.mark.parametrize("game", game_names())
def test_items_and_money_pass_between_heroes_and_the_stash(evening, game):
    evening.campaign(game, "add Wren gear=rope", "add Finn", "pay Stash 30")
    phone = at_the_sheet(evening, "Wren")
    for _ in range(3):
        phone.tap("Add an item", "#belongings")
        enter(phone, "Name", "Torch", "Add")
    phone.tap("Torch", "#belongings")
    phone.tap("How many: more")
    phone.tap("stash", "#dialog")
    phone.tap("Torch", "#stash")
    phone.tap("Wren", "#dialog")
    phone.tap("rope", "#belongings")
    phone.tap("Finn", "#dialog")

    phone.tap("Money", "#stash")
    expect(phone.button("Gain", "#dialog")).to_be_hidden()
    enter(phone, "Amount", "20", "Wren")
    phone.tap("Money", "#belongings")
    enter(phone, "Amount", "21", "Spend")
    phone.shows("Wren has only 20", "#dialog")
    enter(phone, "Amount", "5", "Spend")

    state = evening.state()
    wren, stash = state["characters"]["Wren"], state["table"]["stash"]
    assert (wren["items"]["Torch"]["n"], wren["gear"], wren["money"]) == (2, [], 15)
    assert (stash["items"]["Torch"]["n"], stash["money"]) == (1, 10)
    assert state["characters"]["Finn"]["gear"] == ["rope"]


def test_an_item_with_numbers_is_worn_by_a_tap(evening):
    evening.campaign("savage", "add Wren", "item Wren Buckler parry=1")
    phone = at_the_sheet(evening, "Wren")
    phone.tap("Worn: Buckler")
    expect(phone.button("Worn: Buckler")).to_have_attribute("aria-pressed", "true")
    assert sheet_of(evening, "Wren")["items"]["Buckler"]["worn"]
    phone.tap("Buckler +1")
    phone.tap("Drop", "#dialog")
    assert sheet_of(evening, "Wren")["items"] == {}


def test_the_shop_shows_prices_and_sells_only_what_is_owned(evening):
    evening.campaign("pentra", "add Wren resource=d6", packs=["saltglass"])
    phone = at_the_sheet(evening, "Wren")
    phone.follow("Shop")
    buy, sell = '[aria-label="Buy"]', '[aria-label="Sell"]'
    expect(phone.button("Springbow", buy)).to_contain_text("d6×2")
    expect(phone.button("Shell Plate", buy)).to_be_disabled()
    for_sale = phone.page.locator(f"{sell} .choice bdi")
    expect(for_sale).to_have_count(0)
    phone.tap("Springbow", buy)
    phone.shows("Wren buys Springbow", "#receipt")
    expect(for_sale).to_have_text(["Springbow"])
    assert_looks_right(phone)
    phone.tap("Springbow", sell)
    assert sheet_of(evening, "Wren")["weapons"] == {}


@pytest.mark.parametrize("game", game_names())
def test_a_sheet_and_its_printed_page_fit_a_phone(evening, game):
    evening.sample(game)
    hero = next(name for name, one in evening.state()["characters"].items() if not one["npc"])
    evening.run(f'item "{hero}" {LONG} n=999 weight=1.5', f'set "{hero}" notes={LONG}{LONG}')
    phone = at_the_sheet(evening, hero)
    assert_looks_right(phone)
    phone.tap(LONG)
    assert_looks_right(phone)
    phone.tap("Close", "#dialog")
    phone.follow("Print")
    phone.shows(f"{LONG} × 999")
    assert scrolls_sideways(phone) == []
