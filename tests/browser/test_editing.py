"""Edits made on a page, which change what they say and nothing else."""

from playwright.sync_api import expect


def test_a_player_renames_their_hero_and_keeps_the_seat(evening):
    phone = evening.campaign("pentra", "add Mara").join("Mara")
    phone.go(f"{evening.base}/sheet?who=Mara")
    phone.tap("Rename")
    phone.page.get_by_label("New name").fill("Red Mara")
    phone.tap("Save")
    phone.shows("Red Mara", "h1")
    phone.go(f"{evening.base}/table")
    evening.run("undo")
    expect(phone.page.locator("[data-open*='who=Mara&key=health']").first).to_be_visible()


def test_tapping_health_down_to_nothing_leaves_a_hero_dying(evening):
    phone = evening.campaign("pentra", "add Mara").join("Mara")
    phone.tap(phone.page.locator("[data-open*='key=health']").first)
    phone.tap(phone.page.locator("dialog[open]").get_by_role("button", name="0", exact=True))
    phone.shows("Collapse")
    assert evening.state()["characters"]["Mara"]["state"] == "dying"


def test_parry_is_fixed_only_by_another_value_and_one_tap_frees_it(evening):
    gm = evening.campaign("savage", "add Mara Fighting=d8", "start cards=KH").gm
    parry = gm.page.locator("[data-open*='key=parry']").first
    for value in "6", "7":
        expect(parry).not_to_contain_text("fixed")
        gm.tap(parry)
        gm.tap(gm.page.locator("dialog[open]").get_by_role("button", name=value, exact=True))
    expect(parry).to_contain_text("fixed")
    gm.tap(parry)
    gm.tap("Back to auto")
    expect(parry).not_to_contain_text("fixed")
    assert evening.state()["characters"]["Mara"]["parry"] == 6


def test_a_trait_reworded_and_at_once_given_a_use_stays_one_trait(evening):
    phone = evening.campaign("five-by-five", "add Mara Sword=Ex").join("Mara")
    phone.go(f"{evening.base}/builder?who=Mara")
    phone.page.get_by_label("Expert trait").fill("Armor")
    phone.page.evaluate("""() => {
        document.activeElement.blur();
        const use = document.querySelector("[aria-label='Use of Sword']");
        use.value = "resist";
        use.dispatchEvent(new Event("change", { bubbles: true }));
    }""")
    phone.tap("Done")
    traits = evening.state()["characters"]["Mara"]["traits"]
    assert traits == {"Armor": {"rank": "Expert", "tn": 6, "use": "resist"}}


def test_prep_says_how_an_encounter_differs_before_it_is_brought_in(evening):
    gm = evening.campaign("savage", "pack house", "add Sage npc=yes Occult=d12").gm
    gm.follow("Prep")
    gm.tap("Save NPCs from the table")
    gm.page.locator("dialog[open] [name=who]").check()
    gm.tap(gm.page.locator("dialog[open] button.primary"))
    gm.shows("Sage", ".encounter")
    evening.campaign("savage", name="Sunday")
    gm.follow("Prep")
    gm.shows("Knowledge d12 is Science and Occult here", ".encounter")
