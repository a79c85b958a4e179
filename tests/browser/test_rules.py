"""The Rules screen."""

import pytest
from playwright.sync_api import expect

from tablehand.games import game_names
from tests.browser.looks import assert_looks_right, downloaded, status_of


def upload(gm, name, data):
    gm.page.set_input_files("[name=file]", {"name": name, "mimeType": "text/plain", "buffer": data})
    gm.tap("Add this pack")


def test_each_kind_of_switch_saves_as_it_changes_and_players_read_it(evening):
    gm, phone = evening.gm, evening.campaign("five-by-five", "add Mara").join("Mara")
    for device in (gm, phone):
        device.go(f"{evening.base}/rules")
    gm.tap(gm.page.get_by_label("NPC Karma"))
    gm.tap("Spell cost: more")
    gm.page.get_by_label("Interrupt").select_option(label="Every round")
    gm.shows("3 switches changed")
    rules = evening.state()["table"]["rules"]
    assert (rules["npc_karma"], rules["spell_cost"], rules["interrupt"]) == (True, 2, "round")
    for words in ("Every round", "Base game: Once a fight", "Our reconstruction"):
        phone.shows(words, "#changed #rule-interrupt-row")
    expect(phone.page.locator("[data-change], [data-upload]")).to_have_count(0)
    evening.run("undo")
    expect(gm.page.get_by_label("Interrupt")).to_have_value("fight")


def test_a_value_out_of_range_is_refused_and_put_back(evening):
    gm = evening.campaign("five-by-five").gm
    gm.follow("Rules")
    cost = gm.page.locator("#rule-spell_cost")
    cost.fill("77")
    cost.press("Enter")
    gm.shows("0 to 9", "#toast")
    expect(cost).to_have_value("1")


def test_switches_saved_as_a_pack_are_taken_on_by_another_campaign(evening):
    gm = evening.campaign("five-by-five", "rule spell_cost=3").gm
    gm.follow("Rules")
    name, pack = downloaded(gm, "Save these switches as a pack")
    assert name == "Friday rules.toml"
    evening.campaign("five-by-five", name="Sunday")
    gm.follow("Rules")
    upload(gm, "wrong.toml", pack.replace(b"spell_cost", b"spel_cost"))
    gm.shows('wrong.toml: In [switches]: There is no switch "spel_cost"', "#toast")
    upload(gm, name, pack.decode().replace("\n", "\r\n").encode("utf-16"))
    gm.shows("Friday rules", "#packs")
    assert evening.state()["table"]["rules"]["spell_cost"] == 3


def test_a_built_in_pack_is_added_and_its_secrets_never_reach_a_phone(evening):
    gm, phone = evening.gm, evening.campaign("pentra", "add Mara").join("Mara")
    for device in (gm, phone):
        device.go(f"{evening.base}/rules")
    gm.tap("Add The Saltglass Road")
    gm.tap("Change the rules")
    phone.tap(phone.page.locator("#lore summary", has_text="Mast Law"))
    expect(phone.page.get_by_text("no one may draw a blade")).to_be_visible()
    for secret in ("What the Glass Holds", "Pane Crab"):
        gm.shows(secret)
        assert secret not in phone.page.content()
    assert status_of(phone, f"{evening.base}/pack-file", "POST") == 403


def test_drafts_are_marked_and_a_wordy_choice_is_spelled_out(evening):
    gm = evening.campaign("savage").gm
    gm.follow("Rules")
    gm.shows("Draft", "#rule-mook_cap-row")
    after_rest = gm.page.get_by_role("radio", name="After eight hours")
    gm.tap(after_rest)
    gm.shows("1 switch changed")
    evening.run("undo")
    expect(after_rest).not_to_be_checked()


@pytest.mark.parametrize("game", game_names())
def test_the_rules_look_right(evening, game):
    hero = next(iter(evening.sample(game).state()["characters"]))
    for device in (evening.gm, evening.join(hero)):
        device.go(f"{evening.base}/rules")
        assert_looks_right(device)


def test_a_switch_or_pack_that_would_change_a_sheet_asks_first(evening):
    gm = evening.campaign("savage", "add Ada Occult=d10").gm
    gm.follow("Rules")
    gm.tap("Add house")
    gm.shows("Occult: d10 → none", "dialog[open]")
    gm.tap("Cancel")
    assert evening.state()["table"]["packs"] == []
    rules = b'switches.skills = "house"\nawards.joker.bennies = 0'
    upload(gm, "mine.toml", b'format = 1\ngame = "savage"\nname = "Mine"\n' + rules)
    gm.tap("Change the rules")
    gm.shows("Replaced by a pack", "#rule-jokers_wild-row")
    assert evening.state()["characters"]["Ada"]["traits"]["Knowledge"] == "d10"
    gm.tap("Remove Mine")
    gm.tap("Change the rules")
    gm.shows("None.", "#packs")
    assert evening.state()["characters"]["Ada"]["traits"]["Occult"] == "d10"


def test_an_old_campaign_is_offered_full_automation_with_what_it_alters(evening):
    lines = ("rule automation=1", "add Mara edges=Brawler,Alertness,Healer")
    gm, phone = evening.gm, evening.campaign("savage", *lines).join("Mara")
    for device in (gm, phone):
        device.go(f"{evening.base}/rules")
    offer = gm.page.locator("#upgrade")
    expect(offer).to_contain_text("Toughness: 4 → 5")
    expect(offer).to_contain_text("+2 Healing")
    expect(offer).not_to_contain_text("Alertness")
    expect(phone.page.locator("#upgrade")).to_have_count(0)
    assert_looks_right(gm)
    gm.tap("Change to full automation")
    gm.tap("Change the rules", "#asking")
    expect(offer).to_have_count(0)
    assert evening.state()["characters"]["Mara"]["toughness"] == 5
