"""The dock says what happened to me, and the feed tells one action as one entry."""

from playwright.sync_api import expect

PARTY = "add Mara Fighting=d8 Strength=d8", "weapon Mara Sword damage=Str+d8", "add Finn parry=3"
ORC = "add Orc npc=yes Fighting=d8", "weapon Orc Axe damage=Str+d6"


def test_a_question_says_who_did_what_and_shows_no_one_elses_dice(evening):
    phone = evening.campaign("savage", *PARTY, *ORC, "setting open_numbers=yes").join("Mara")
    evening.run("roll Finn Notice dice=9,2", "call Notice Mara mod=-2")
    phone.shows("The GM calls for Notice at −2.", "#moment")
    expect(phone.page.locator("#moment .die")).to_have_count(0)
    evening.run("settle", "attack Orc Mara dice=7", "choose Orc damage dice=3,5")
    phone.shows("Orc hits Mara.", "#moment")
    phone.shows("1 Wound about to land.", "#moment")
    expect(phone.page.locator("#moment .die")).to_have_count(0)


def test_an_npcs_reroll_replaces_its_miss_though_its_dice_are_veiled(evening):
    lines = "set Orc wild=yes bennies=1", "attack Orc Mara dice=2,3", "choose Orc reroll dice=7,3"
    phone = evening.campaign("savage", *PARTY, *ORC, *lines).join("Mara")
    expect(phone.page.locator(".entry summary").first).to_have_text("Orc hits Mara.")


def test_an_answer_is_changed_on_its_card(evening):
    phone = evening.campaign("pentra", "add Ada", "add Bo", "call Might Ada").join("Ada")
    phone.tap("Adjust:", "#moment")
    phone.tap("Advantage", "#card", exact=True)
    phone.tap("Bo", "#card")
    phone.shows("Bo's Edge2 → 1", ".sum")
    phone.tap(phone.page.locator("#card-send"))
    expect(phone.page.locator("#moment .die")).to_have_count(3)
    phone.tap("Might", ".hand")
    expect(phone.page.locator("#moment .die")).to_have_count(1)


def test_an_open_card_follows_the_table(evening):
    phone = evening.campaign("savage", *PARTY, *ORC).join("Mara")
    phone.tap("Adjust: Sword")
    phone.tap("Wild Attack", "#card")
    evening.run("set Mara support=2")
    phone.shows("Support+2", ".sum")
    phone.shows("Wild Attack+2", ".sum")


def test_every_benny_gained_comes_with_its_reason(evening):
    phone = evening.campaign("savage", *PARTY, *ORC, packs=["house"]).join("Mara")
    evening.run("start cards=2C,RJ,5H", "benny Mara", "benny GM")
    gains = phone.page.locator("#moment .gains")
    for reason in ("Consolation Benny", "Joker's Wild", "+1 Benny: From the GM"):
        expect(gains).to_contain_text(reason)
    evening.gm.shows("+1 Benny", "#roster .gains")
    expect(evening.gm.page.locator(".deal .playing-card")).to_have_count(3)


def test_five_by_five_says_doubles(evening):
    phone = evening.campaign("five-by-five", "add Ada Cook=Ex").join("Ada")
    evening.run("roll Ada Cook dice=2,2")
    phone.shows("Ada fails at Cook: Doubles.", "#moment")
    phone.shows("+1 Karma: Doubles", "#moment")


def test_a_player_cannot_tap_away_the_cost_of_defending(evening):
    lines = "add Ada action_spent=yes", "effect Ada Blessed roll=1"
    phone = evening.campaign("five-by-five", *lines).join("Ada")
    phone.tap("Loses a turn", ".hero")
    expect(phone.page.get_by_label("End").get_by_role("button")).to_have_text(
        ["Blessed · +1 to rolls"]
    )


def test_an_attack_its_reroll_its_damage_and_the_soak_are_one_entry(evening):
    lines = "attack Mara Finn dice=1,2", "roll Orc Notice", "choose Mara reroll dice=3,2"
    more = "choose Mara damage dice=4,4", "choose Mara keep", "choose Finn soak dice=5,2", "settle"
    gm = evening.campaign("savage", *PARTY, *ORC, *lines, *more).gm
    gist = gm.page.locator(".entry summary").first
    expect(gist.locator(".total")).to_have_text(["3", "8", "5"])
    expect(gist.locator(".lead")).to_contain_text("Mara hits Finn")
    expect(gist.get_by_role("img", name="Real dice")).to_have_count(3)
    expect(gm.page.locator(".entry", has_text="Mara misses")).to_have_count(1)


def test_a_correction_is_announced_and_brings_the_feed_back_to_the_top(evening):
    lines = "add Ada Cook=Ex", "add Bo", "roll Ada Cook dice=2,4", *["roll Bo other dice=4,5"] * 25
    phone = evening.campaign("five-by-five", *lines).join("Ada")
    gm = evening.gm
    gm.correct("Ada fails")
    assert gm.page.locator("#feed").evaluate("(feed) => feed.scrollTop") > 0
    gm.tap("Ranks: more", "#dialog")
    gm.tap("Correct it")
    expect(gm.page.locator("#notice")).to_be_in_viewport()
    phone.shows("Corrected: Ada succeeds at Cook.", "#moment")


def test_the_gms_feed_keeps_what_a_player_took_back(evening):
    phone = evening.campaign("savage", *PARTY).join("Mara")
    phone.tap("Effect", ".hero")
    phone.tap("+2 to the next roll")
    phone.tap("Undo", "#moment")
    evening.gm.shows("The player of Mara took back", ".entry >> nth=0")


def test_npcs_who_are_not_in_the_scene_wait_off_the_phones(evening):
    phone = evening.campaign("savage", *PARTY, *ORC, "add Innkeeper npc=yes").join("Mara")
    evening.run("start Mara Finn Orc")
    evening.gm.shows("Innkeeper", "#wings")
    phone.shows("Round 1", "#tab-table h2")
    expect(phone.page.locator(".roster")).not_to_contain_text("Innkeeper")


def test_healing_is_offered_before_a_rest_forfeits_it(evening):
    gm = evening.campaign("savage", "add Mara Healing=d6", "add Finn wounds=1").gm
    gm.shows("Mara heals", "#asked")
    gm.tap("Scene")
    expect(gm.button("Rest the night")).to_contain_text("too late then to heal Finn")
    gm.tap("Rest the night")
    gm.shows("Heals naturally in 4 days and 16 hours", "#roster")


def test_the_displays_join_code_shrinks_once_everyone_is_seated(evening):
    gm = evening.campaign("savage", "add Mara").gm
    gm.go(f"{evening.base}/display")
    large = gm.page.locator(".qr").bounding_box()["width"]
    evening.join("Mara")
    expect(gm.page.locator(".shrunk")).to_be_visible()
    assert gm.page.locator(".qr").bounding_box()["width"] < large / 2


def test_the_display_has_room_for_everyone_under_a_chase(evening):
    gm = evening.sample("savage").gm
    evening.run("chase Mara Finn Odile Tobin Tollman at=4,4,4,4,1")
    gm.page.set_viewport_size({"width": 1280, "height": 720})
    gm.go(f"{evening.base}/display")
    expect(gm.page.locator(".band").nth(4)).to_be_in_viewport(ratio=1)


def test_a_refusal_on_a_phone_is_told_clear_of_the_dock(evening):
    phone = evening.campaign("savage", "add Mara", "damage Mara 9").join("Mara")
    phone.page.locator(".trait").first.click()
    phone.shows("must first answer", "#toast")
    toast, dock = (phone.page.locator(one).bounding_box() for one in ("#toast", ".dock"))
    assert toast["y"] + toast["height"] < dock["y"]
