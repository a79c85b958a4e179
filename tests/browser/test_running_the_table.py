"""The table remembers and never waits; and the GM can set anything right."""

import json
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

MARA = "add Mara Fighting=d8 Strength=d8 Notice=d8", "weapon Mara Sword damage=Str+d8"
ORCS = "add Orc npc=yes count=2 Fighting=d6", "weapon Orc Axe damage=Str+d6"


def test_next_offers_to_settle_what_is_in_the_way_but_not_the_gms_own_question(evening):
    lines = "start cards=KS,5H", "claim Mara", "attack Mara 'Orc 1' dice=5,2"
    gm = evening.campaign("savage", *MARA, *ORCS, *lines).gm
    gm.tap("Settle and go on")
    state = evening.state()
    assert state["table"]["turn"] != "Mara"
    assert "claim" in [question["kind"] for question in state["pending"]]


def test_npcs_answer_for_themselves_but_a_wild_cards_soak_is_asked(evening):
    gm = evening.campaign("savage", *MARA, *ORCS, "add Chief npc=yes wild=yes").gm
    gm.tap("Settings")
    gm.page.get_by_label("Answer for NPCs").check()
    gm.settle()
    gm.tap("Close", "#dialog")
    evening.run("set Mara Vigor=d12+99", "attack 'Orc 1' Mara dice=7")
    assert [q["kind"] for q in evening.run("damage Chief 9")["pending"]] == ["soak"]


def test_a_success_shows_as_finished_with_a_small_reroll(evening):
    phone = evening.campaign("savage", *MARA, "roll Mara Notice dice=5,2").join("Mara")
    expect(phone.page.locator("#moment:not(.urgent) .answers.small")).to_contain_text("Reroll")
    evening.run("roll Mara Notice dice=3,2")
    expect(phone.page.locator("#moment.urgent")).to_contain_text("Reroll")


def test_a_tapped_attack_remembers_its_target_and_moves_its_mark(evening):
    phone = evening.campaign("savage", *MARA, *ORCS, "set Orc toughness=99").join("Mara")
    for orc in ("Orc 1", "Orc 2"):
        phone.tap(orc, ".targets")
        phone.tap("Sword", ".hand")
        assert evening.run("settle")["characters"]["Mara"]["threatens"] == [orc]
    phone.go(evening.link)
    expect(phone.button("Orc 2", ".targets")).to_have_attribute("aria-pressed", "true")


def test_the_range_to_each_target_is_remembered(evening):
    bow = "weapon Mara Bow skill=Shooting damage=2d6 range=12/24/48"
    phone = evening.campaign("savage", "add Mara", bow, *ORCS, "set Orc toughness=99").join("Mara")
    phone.tap("Adjust: Bow")
    phone.tap("Long", "#card")
    phone.tap(phone.page.locator("#card-send"))
    phone.shows("long range", ".working")
    evening.run("settle")
    expect(phone.attacks()).to_contain_text("long range −4")
    phone.tap("Orc 2", ".targets")
    expect(phone.attacks()).not_to_contain_text("range")


def test_a_trait_just_failed_by_another_hero_is_offered_as_support(evening):
    lines = *MARA, "add Finn", "roll Mara Notice dice=3,2"
    phone = evening.campaign("savage", *lines, packs=["house"]).join("Finn")
    expect(phone.button("Notice", ".hand")).to_contain_text("Mara")
    assert "after" not in phone.button("Separate attempt").get_attribute("data-send")
    phone.tap("Notice", ".hand")
    phone.shows("Mara", "#moment")


def test_a_hindrance_is_a_one_tap_claim_and_a_benny_one_tap_for_the_gm(evening):
    phone = evening.campaign("savage", "add Mara hindrances=Curious").join("Mara")
    phone.tap("Curious", ".hand")
    evening.gm.tap(evening.gm.page.locator("[data-kind=claim] .key").last)
    evening.gm.tap("+ Benny")
    assert evening.state()["characters"]["Mara"]["bennies"] == 5


def test_after_six_idle_hours_the_gm_is_asked_who_is_here(evening):
    gm = evening.campaign("savage", "add Mara bennies=0", "add Finn").gm
    expect(gm.page.locator("#night")).to_have_count(0)
    evening.server.kill()
    with closing(sqlite3.connect(evening.server.database)) as database, database:
        for seq, body in database.execute("SELECT seq, body FROM entries").fetchall():
            entry = json.loads(body)
            entry["time"] -= 7 * 3600
            database.execute("UPDATE entries SET body = ? WHERE seq = ?", (json.dumps(entry), seq))
    evening.server.start()
    gm.page.locator("#night").get_by_label("Finn").uncheck()
    gm.tap("Begin the night")
    state = evening.state()
    mara, finn = state["characters"].values()
    assert (state["table"]["night"], mara["bennies"], finn["away"]) == (2, 3, True)


def test_a_rest_is_one_button_and_then_offers_the_caster_power_points(evening):
    lines = ["add Wiz Spellcasting=d8 pp=0 max_pp=20"]
    phone = evening.campaign("savage", *lines, packs=["house"]).join("Wiz")
    evening.gm.tap("Scene")
    evening.gm.tap("hour", "#dialog")
    phone.tap(phone.page.locator("#moment .answers .key").first)
    assert evening.state()["characters"]["Wiz"]["pp"] == 10


def test_a_secret_call_for_a_roll_is_seen_by_the_gm_alone(evening):
    phone, gm = evening.campaign("savage", *MARA, "add Finn").join("Mara"), evening.gm
    gm.tap("Call for a roll")
    gm.page.locator("#dialog").get_by_label("Secretly").check()
    gm.tap("Notice", "#dialog")
    expect(gm.page.locator(".roll", has_text="GM only")).to_have_count(2)
    phone.catch_up()
    assert phone.page.locator(".roll, #moment .key").count() == 0


def test_ending_a_fight_offers_to_clear_the_fallen(evening):
    gm = evening.campaign("savage", *MARA, *ORCS, "start", "damage 'Orc 1' 20").gm
    gm.tap(gm.page.locator("#end"))
    gm.tap("Clear them")
    assert list(evening.state()["characters"]) == ["Mara", "Orc 2"]


def test_the_gm_keys_in_real_cards_and_a_damage_total(evening):
    gm = evening.campaign("savage", *MARA, *ORCS).gm
    gm.tap("Settings")
    gm.tap(gm.page.get_by_label("Real cards"))
    gm.tap("Close", "#dialog")
    gm.tap("Start a fight")
    gm.shows("Mara", "#asking")
    gm.tap("9♠", "#asking")
    gm.tap("K♥", "#asking")
    assert evening.state()["table"]["order"] == ["Orc 1", "Orc 2", "Mara"]
    gm.tap("Orc 2", ".members")
    gm.tap("Damage", ".band.picked")
    gm.page.locator("#card-amount").fill("9")
    gm.tap(gm.page.locator("#card-send"))
    gm.shows("2", ".member.fallen")
    assert evening.state()["characters"]["Orc 2"]["incapacitated"]


def test_with_real_cards_a_phone_keys_in_its_redraw_and_leaves_the_deal_to_the_gm(evening):
    lines = "setting real_cards=yes", "start cards=3S,5H"
    gm = evening.campaign("savage", *MARA, *ORCS, *lines).gm
    phone = evening.join("Mara")
    phone.tap("New card")
    phone.tap("4♦", "#asking")
    assert evening.state()["characters"]["Mara"]["card"] == "4D"
    evening.run("next", "next")
    phone.tap("End turn")
    phone.shows("the GM begins the next", "#toast")
    gm.tap("Next turn")
    gm.tap("A♠", "#asking")
    gm.tap("K♥", "#asking")
    phone.tap("End turn")
    table = evening.state()["table"]
    assert (table["round"], table["turn"]) == (2, "Orc 1")


def test_a_toggle_changes_the_odds_is_named_in_the_working_and_lasts_one_roll(evening):
    gm = evening.campaign("savage", *MARA, *ORCS).gm
    gm.tap("Mara", ".roster")
    plain = gm.attacks().inner_text()
    gm.tap("Adjust: Sword")
    send = gm.page.locator("#card-send")
    odds = send.inner_text()
    gm.tap("The Drop", "#card")
    gm.shows("the Drop+4", ".sum")
    assert send.inner_text() != odds
    gm.tap(send)
    gm.shows("Drop", ".working")
    gm.tap("Undo")
    assert gm.attacks().inner_text() == plain


def test_what_the_rules_forbid_can_be_allowed_by_the_gm(evening):
    gm = evening.campaign("five-by-five", "add Mara Thief=Ex wounds=4").gm
    gm.tap("Thief", ".hand")
    gm.shows("Mara is down", "#asking")
    gm.tap("Allow it anyway")
    gm.shows("Overruled", "#feed")


def test_the_gm_can_run_a_turn_from_the_keyboard(evening):
    gm = evening.campaign("five-by-five", "add Mara Attack=Ex", "add Orc template=boss").gm

    def press(key):
        gm.page.keyboard.press(key)
        gm.settle()

    press("?")
    gm.shows("Undo", "#dialog")
    for key in ("Escape", "n", "1", "a"):
        press(key)
    assert gm.page.locator(".roll").count() == 2
    press("u")
    assert gm.page.locator(".roll").count() == 1
    press("/")
    gm.page.keyboard.type("set Ma")
    # Until the last keystroke is answered, the list may hold what an earlier one was offered.
    expect(gm.page.locator('#offers option[value="set Mara"]:only-child')).to_be_attached()
    gm.page.keyboard.type("ra karma=7\n")
    gm.shows("to 7", "#feed")


def test_the_dice_tray_rolls_for_all_to_see(evening):
    phone = evening.campaign("pentra", "add Ada").join("Ada")
    phone.tap("Dice", ".tabs")
    phone.page.get_by_label("Dice to roll").fill("3d1+4")
    phone.tap("Roll", "#tray", exact=True)
    evening.gm.shows("7", ".roll .total")
    phone.page.get_by_label("Dice to roll").fill("3x2d6")
    phone.tap("Roll", "#tray", exact=True)
    phone.shows("*", "#toast")


def test_the_feed_pages_back_to_the_beginning(evening):
    gm = evening.campaign("five-by-five", "add Mara", *["roll Mara other"] * 170).gm
    gm.follow("Earlier")
    gm.follow("Earlier")
    gm.shows("Mara joins the table")
