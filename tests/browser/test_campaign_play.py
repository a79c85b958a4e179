"""From an empty sheet to a first advance, on a phone."""

from playwright.sync_api import expect

from tests.browser.building import (
    LEGAL,
    LEGAL_BUT_FOR_MONEY,
    choose,
    done,
    my_sheet,
    newcomer,
    pick,
    problems_of,
    sheet_of,
    step,
    turn_to,
    write,
)


def fight_until_the_turn_of(evening, phone, hero):
    evening.gm.tap("Start a fight")
    evening.run("settle")
    while evening.state()["table"]["turn"] != hero:
        evening.run("settle", "next", "settle")
    phone.shows("Your turn", "#moment")


def end_the_fight(evening):
    evening.run("settle")
    expect(evening.gm.page.locator("#end")).to_have_text("End fight")
    evening.gm.tap("End fight")


def chosen(phone, row):
    return phone.page.get_by_label(row, exact=True).locator('[aria-pressed="true"]')


def test_a_five_by_five_hero_is_built_fights_with_magic_rests_and_advances(evening):
    evening.campaign("five-by-five", "add Ogre template=boss max_wounds=40")
    phone = newcomer(evening, "Wren")
    phone.shows("A new hero has five traits, and this has 0.", "#audit summary")
    traits = {
        "Expert": "Stormcalling",
        "Adept": "Sabre",
        "Journeyman": "Sailor",
        "Apprentice": "Nimble",
        "Novice": "Cook",
    }
    for rank, name in traits.items():
        write(phone, f"{rank} trait", name)
    choose(phone, "Use of Stormcalling", "Magic")
    choose(phone, "Use of Sabre", "Attacking")
    phone.shows("5/5", "#budgets")
    phone.shows("A hero needs a Trouble", "#audit summary")
    write(phone, "Trouble", "Lying")
    turn_to(phone, "Gear")
    step(phone, "weapon", 2)
    phone.shows(LEGAL, "#audit summary")
    done(phone)
    wren = sheet_of(evening, "Wren")
    assert {trait["rank"]: name for name, trait in wren["traits"].items()} == traits
    assert (wren["weapon"], wren["mp"], problems_of(evening, "Wren")) == (2, 6, [])

    evening.run("set Wren karma=2")
    ladder = phone.page.locator(".ladder li")
    expect(ladder.first).to_contain_text("Grand Master")
    expect(ladder.first).to_contain_text("Stormcalling with Karma")
    expect(ladder.filter(has_text="Adept").locator("b")).to_have_text("Sabre")

    fight_until_the_turn_of(evening, phone, "Wren")
    phone.tap("All out Attack")
    phone.tap(phone.attacks().filter(has_text="Stormcalling"))
    expect(chosen(phone, "Combat Style")).to_have_text("All out Attack")
    wren = sheet_of(evening, "Wren")
    assert (wren["style"], wren["mp"]) == ("all-out", 5)
    end_the_fight(evening)

    evening.gm.tap("Scene")
    evening.gm.tap("Rest", "#dialog")
    assert sheet_of(evening, "Wren")["mp"] == 6
    evening.gm.tap("Award 2 XP")
    evening.run("award 1")
    my_sheet(phone, "Advance")
    expect(phone.page.locator(".balance dd").first).to_have_text("1 roll")
    expect(phone.button("Sabre to Expert")).to_be_hidden()
    phone.tap("Cook to Apprentice")
    wren = sheet_of(evening, "Wren")
    assert (wren["traits"]["Cook"]["rank"], wren["xp"]) == ("Apprentice", 0)


def test_a_pentra_hero_is_built_fights_at_range_rests_and_advances(evening):
    evening.campaign("pentra", "add Raider npc=yes count=2 health=60")
    phone = newcomer(evening, "Wren")
    step(phone, "origin", "Human")
    phone.shows("Human gives a rank of Charm", "#audit summary")
    dice = {"Charm": "d10+2", "Finesse": "d8+4", "Intellect": "d8+4", "Might": "d10+2"}
    for trait, die in (dice | {"Reflex": "d10+2"}).items():
        step(phone, trait, die)
    turn_to(phone, "Skills")
    skills = ["Insight", "Persuasion", "Acrobatics", "Riding", "Shooting", "Sneaking"]
    for skill in [*skills, "Awareness", "Medicine", "Survival", "Athletics"]:
        step(phone, skill, 3)
    turn_to(phone, "Talents")
    pick(phone, "a talent", "Healthy")
    phone.shows("Talents: 1, of 0 allowed.", "#audit summary")
    pick(phone, "a hindrance", "Poverty")
    phone.shows("Resource Die 1 size smaller", "#list-hindrances")
    turn_to(phone, "Gear")
    phone.tap("Add a weapon")
    phone.page.get_by_label("Name", exact=True).fill("Bow")
    choose(phone, "Its best band", "Far")
    phone.tap("Add", "#dialog", exact=True)
    pick(phone, "a kit", "Trauma")
    phone.shows(LEGAL, "#audit summary")
    done(phone)
    wren = sheet_of(evening, "Wren")
    assert (wren["max_health"], wren["resource"], problems_of(evening, "Wren")) == (14, "d4", [])
    usage = phone.page.locator(".vitals .die")
    expect(usage).to_have_text(["12", "4", "8"])

    fight_until_the_turn_of(evening, phone, "Wren")
    phone.tap("Adjust: Bow")
    for choice in ("Close", "Legs", "Spend Edge"):
        phone.tap(choice, "#card")
    phone.tap(phone.page.locator("#card-send"))
    phone.shows("at the legs", "#feed")
    phone.shows("spends 2 Edge", "#feed")
    bow = phone.attacks().filter(has_text="Bow")
    phone.tap("Raider 2", ".targets")
    expect(bow).not_to_contain_text("close range")
    phone.tap("Raider 1", ".targets")
    expect(bow).to_contain_text("close range")
    end_the_fight(evening)

    evening.run("set Wren health=9")
    evening.gm.tap("Scene")
    evening.gm.tap("Rest in camp")
    assert sheet_of(evening, "Wren")["health"] > 9
    evening.gm.tap("The evening: 2")
    my_sheet(phone, "Advance")
    phone.tap("Occult to 1")
    wren = sheet_of(evening, "Wren")
    assert (wren["skills"]["Occult"], wren["karma"]) == (1, 1)


def test_a_savage_worlds_hero_is_built_and_advances(evening):
    evening.campaign("savage")
    phone = newcomer(evening, "Wren")
    phone.shows("5 attribute and 12 skill", "#audit summary")
    for attribute, die in {"Agility": "d8", "Smarts": "d6", "Spirit": "d6", "Vigor": "d6"}.items():
        step(phone, attribute, die)
    turn_to(phone, "Skills")
    skills = {"Fighting": "d8", "Shooting": "d8", "Stealth": "d8", "Notice": "d6", "Riding": "d8"}
    for skill, die in skills.items():
        step(phone, skill, die)
    turn_to(phone, "Edges")
    pick(phone, "an Edge", "Alertness")
    phone.shows("+2 Notice", "#list-edges")
    pick(phone, "an Edge", "Quick")
    phone.shows("needs 2 Hindrance points", "#audit summary")
    phone.tap("Add a Hindrance")
    phone.tap("Major", '#dialog [aria-label="Curious"]')
    phone.shows("Curious (Major) You have to know.", "#list-hindrances")
    turn_to(phone, "Gear")
    phone.tap("Add a weapon")
    phone.page.get_by_label("Name", exact=True).fill("Sabre")
    phone.tap("Add", "#dialog", exact=True)
    turn_to(phone, "Edges")
    pick(phone, "a power", "Boost/Lower Trait")
    phone.tap("Drop Boost/Lower Trait")
    phone.shows(LEGAL_BUT_FOR_MONEY, "#audit summary")
    done(phone)
    wren = sheet_of(evening, "Wren")
    assert (wren["hindrances"], wren["parry"]) == (["Curious:major"], 6)
    assert (list(wren["weapons"]), wren["powers"]) == (["Sabre"], {})
    assert problems_of(evening, "Wren") == []

    my_sheet(phone, "Advance")
    phone.tap(phone.page.get_by_text("Raise two skills"))
    choose(phone, "First skill", "Athletics to d6")
    choose(phone, "Second skill", "Healing to d4")
    phone.tap("Raise both")
    phone.tap("Take an Edge")
    phone.tap(phone.page.locator("#dialog").get_by_text("Luck", exact=True))
    phone.shows("Novice, 2 Advances")
    wren = sheet_of(evening, "Wren")
    assert (wren["traits"]["Athletics"], wren["traits"]["Healing"]) == ("d6", "d4")
    assert wren["edges"] == ["Alertness", "Quick", "Luck"]
