"""The builder, for the GM and for players."""

import pytest
from playwright.sync_api import expect

from tablehand.games import game_names
from tests.browser.building import (
    LEGAL,
    choose,
    done,
    newcomer,
    pick,
    sheet_of,
    step,
    turn_to,
    write,
)
from tests.browser.looks import scrolls_sideways, serious_findings, small_targets

LONG = "Wolfeschlegelsteinhausenbergerdorffsenio"


def open_sheet(evening, name):
    evening.gm.go(f"{evening.base}/builder?who={name}")
    return evening.gm


def test_the_gm_adds_a_hidden_group_and_edits_it_as_one(evening):
    gm = evening.campaign("pentra", packs=["saltglass"]).gm
    gm.tap("Add a character")
    gm.page.get_by_label("Name", exact=True).fill("Raider")
    choose(gm, "Start from", "Well Raider")
    gm.tap("How many: more", "#dialog")
    gm.tap(gm.page.get_by_label("Hidden"))
    gm.tap("Add, and open the sheet")
    gm.shows("Changes go to all 2", ".builder .top")
    step(gm, "Might", "d4+8")
    turn_to(gm, "Gear")
    pick(gm, "a weapon", "Sun Lens")
    gm.tap("Edit Sun Lens")
    gm.tap(gm.page.get_by_label("Heavy It deals"))
    gm.tap("Save")
    for name in ("Raider 1", "Raider 2"):
        raider = sheet_of(evening, name)
        lens = raider["weapons"]["Sun Lens"]
        assert (raider["npc"], raider["hidden"]) == (True, True)
        assert (raider["attributes"]["Might"], lens["heavy"], lens["burning"]) == (
            "d4+8",
            False,
            True,
        )

    turn_to(gm, "Dice")
    gm.tap("Raider 2")
    turn_to(gm, "Gear")
    gm.tap("Drop Sun Lens")
    assert "Sun Lens" in sheet_of(evening, "Raider 1")["weapons"]
    assert "Sun Lens" not in sheet_of(evening, "Raider 2")["weapons"]


def test_an_npc_is_added_as_a_wild_card_and_may_pass_a_d12(evening):
    gm = evening.campaign("savage").gm
    gm.tap("Add a character")
    gm.page.get_by_label("Name", exact=True).fill("Troll")
    gm.tap(gm.page.get_by_label("Wild Card"))
    gm.tap("Add, and open the sheet")
    step(gm, "Strength", "d12+1")
    step(gm, "Strength", "d12+2")
    troll = sheet_of(evening, "Troll")
    assert (troll["npc"], troll["wild"], troll["group"]) == (True, True, None)
    assert troll["traits"]["Strength"] == "d12+2"


def test_a_player_gets_no_other_sheet_and_none_of_the_gms_fields(evening):
    evening.campaign("five-by-five", "add Wren gm_notes=Cursed", "add Ogre template=boss")
    phone = evening.join("Wren")
    phone.go(f"{evening.base}/builder?who=Wren&part=Notes")
    expect(phone.page.get_by_label("Private notes")).to_have_count(0)
    assert "Cursed" not in phone.page.content()
    phone.go(f"{evening.base}/builder?who=Ogre")
    phone.shows("not at the table, or is not yours")
    assert "Grand Master" not in phone.page.content()
    gm = open_sheet(evening, "Wren")
    turn_to(gm, "Notes")
    expect(gm.page.get_by_label("Private notes")).to_have_value("Cursed")


def test_what_is_still_being_typed_survives_an_update_and_is_saved_by_done(evening):
    evening.campaign("five-by-five", "add Wren gear=rope")
    phone = evening.join("Wren")
    phone.go(f"{evening.base}/builder?who=Wren&part=Gear")
    phone.page.get_by_label("Add to gear").fill("lamp (oil, wick)")
    evening.run("set Wren gear=rope,map")
    phone.shows("map", "#list-gear")
    phone.tap("Add", "#list-gear", exact=True)
    phone.tap("Drop rope")
    turn_to(phone, "Notes")
    phone.page.get_by_role("textbox", name="Notes").fill("Owes the ferryman.")
    done(phone)
    wren = sheet_of(evening, "Wren")
    assert (wren["gear"], wren["notes"]) == (["map", "lamp (oil, wick)"], "Owes the ferryman.")


def test_a_pentra_hero_starts_from_an_archetype_and_changes_armor(evening):
    evening.campaign("pentra", packs=["saltglass"])
    phone = newcomer(evening, "Wren")
    phone.tap("Start from an archetype")
    phone.tap("Outrider")
    phone.shows(LEGAL, "#audit summary")
    turn_to(phone, "Gear")
    phone.tap("Drop Sailcloth Coat", "#list-armor")
    pick(phone, "armor", "Shell Plate")
    wren = sheet_of(evening, "Wren")
    assert (wren["origin"], wren["skills"]["Shooting"]) == ("Wreckborn", 3)
    assert (wren["armor"], wren["bulk"], wren["gear"]) == (2, 1, ["Smoked Goggles", "Shell Plate"])


def test_a_slot_is_named_reworded_and_emptied(evening):
    evening.campaign("five-by-five")
    phone = newcomer(evening, "Wren")
    write(phone, "Adept trait", "Sailr")
    write(phone, "Adept trait", "Sailor")
    assert list(sheet_of(evening, "Wren")["traits"]) == ["Sailor"]
    choose(phone, "Rank of Sailor", "Expert")
    expect(phone.page.get_by_label("Expert trait")).to_have_value("Sailor")
    expect(phone.page.get_by_label("Adept trait")).to_have_value("")
    write(phone, "Expert trait", "")
    assert sheet_of(evening, "Wren")["traits"] == {}


@pytest.mark.parametrize("game", game_names())
def test_every_chapter_fits_a_phone_and_passes_axe(evening, game):
    evening.sample(game)
    hero = next(name for name, one in evening.state()["characters"].items() if not one["npc"])
    evening.run(f'set "{hero}" gear={LONG}')
    phone = evening.join(hero)
    page = phone.page

    def look():
        assert not serious_findings(phone)
        assert not scrolls_sideways(phone)
        assert not small_targets(phone)

    phone.go(f"{evening.base}/builder?who={hero}")
    for chapter in page.locator(".chapters button").all():
        phone.tap(chapter)
        for summary in page.locator("details.card > summary").all()[:1]:
            phone.tap(summary)
        look()
        for adding in page.locator(".held > button").all()[:1]:
            phone.tap(adding)
            look()
            phone.tap("Close", "#dialog")

    phone = newcomer(evening, LONG)
    page = phone.page
    phone.tap(page.locator("#audit summary"))
    look()
    evening.gm.tap("Add a character")
    assert not serious_findings(evening.gm)


def test_what_goes_in_an_abilitys_brackets_is_typed_as_it_is_added(evening):
    gm = evening.campaign("savage", "add Drake npc=yes").gm
    gm.go(f"{evening.base}/builder?who=Drake")
    gm.tap(gm.page.get_by_text("Edges", exact=True).first)
    taken = ("Breath weapon", "Fire"), ("Fear", ""), ("Immunity", "Fire"), ("Immunity", "Cold")
    for ability, typed in taken:
        gm.tap("Add an Edge")
        gm.page.get_by_role("group", name=ability, exact=True).get_by_role("textbox").fill(typed)
        gm.tap(f"Add {ability}", exact=True)
    edges = evening.state()["characters"]["Drake"]["edges"]
    assert edges == ["Breath weapon (Fire)", "Fear", "Immunity (Fire)", "Immunity (Cold)"]
