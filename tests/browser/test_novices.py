"""Five Savage Worlds Novices, each built on a phone by tapping, with nothing typed but a name."""

from playwright.sync_api import expect

from tests.browser.building import (
    LEGAL,
    LEGAL_BUT_FOR_MONEY,
    newcomer,
    pick,
    problems_of,
    sheet_of,
    step,
    turn_to,
)
from tests.browser.looks import assert_looks_right


def take(phone, button, name):
    phone.tap(button)
    phone.tap(phone.page.locator("#dialog .offer").get_by_text(name, exact=True))


def degrees(phone, name):
    return phone.page.locator("#dialog").get_by_role("group", name=name, exact=True)


def novice(evening, *, ancestry, attributes, skills, hindrances=(), edges=(), gear=(), arcane=None):
    evening.campaign("savage")
    phone = newcomer(evening, "Wren")
    take(phone, "Choose an ancestry", ancestry)
    for attribute, die in attributes.items():
        step(phone, attribute, die)
    turn_to(phone, "Skills")
    for skill, die in skills.items():
        step(phone, skill, die)
    turn_to(phone, "Edges")
    for name, degree in hindrances:
        phone.tap("Add a Hindrance")
        phone.tap(degrees(phone, name).get_by_role("button", name=degree))
    for edge in edges:
        pick(phone, "an Edge", edge)
    if arcane:
        kind, *powers = arcane
        take(phone, "Take an Arcane Background", f"Arcane Background ({kind})")
        phone.shows("They have 0 powers, and their Edges give 3.", "#audit summary")
        for power in powers:
            pick(phone, "a power", power)
    turn_to(phone, "Gear")
    for thing in gear:
        take(phone, "Add everyday gear", thing)
    phone.shows(LEGAL_BUT_FOR_MONEY if gear else LEGAL, "#audit summary")
    wren = sheet_of(evening, "Wren")
    assert (problems_of(evening, "Wren"), wren["not_automated"]) == ([], [])
    return phone, wren


def test_a_dwarf_with_sword_and_shield(evening):
    phone, wren = novice(
        evening,
        ancestry="Dwarf",
        attributes={"Agility": "d8", "Strength": "d8", "Vigor": "d8"},
        skills={"Fighting": "d12", "Athletics": "d8", "Shooting": "d8"},
        hindrances=[("Stubborn", "Minor"), ("Greedy", "Minor")],
        edges=["Brawler"],
        gear=["Sword", "Round shield", "Mail shirt"],
    )
    # Parry is 2, half a d12 and the shield's 2. Toughness is 2, half a d8, Brawler's 1 and 3 armor.
    assert (wren["pace"], wren["parry"], wren["toughness"]) == (5, 10, 10)
    phone.go(f"{evening.base}/print?who=Wren")
    expect(phone.page.locator(".box", has_text="Pace")).to_have_text("5 Pace runs d4")
    for words in ("Dwarf", "Low Light Vision:", "Brawler:", "Stubborn (Minor):", "Round shield"):
        phone.shows(words)


def test_an_elf_archer(evening):
    _, wren = novice(
        evening,
        ancestry="Elf",
        attributes={"Agility": "d12", "Smarts": "d6", "Vigor": "d6"},
        skills={"Shooting": "d12", "Stealth": "d12", "Athletics": "d10"},
        hindrances=[("Curious", "Major")],
        edges=["Dead Shot"],
        gear=["Hunting bow"],
    )
    assert wren["weapons"]["Hunting bow"]["range"] == "12/24/48"


def test_a_wizard(evening):
    _, wren = novice(
        evening,
        ancestry="Human",
        attributes={"Smarts": "d12", "Spirit": "d6"},
        skills={"Spellcasting": "d12", "Occult": "d12", "Notice": "d8"},
        arcane=["Magic", "Bolt", "Protection", "Entangle"],
    )
    assert (wren["pp"], wren["max_pp"], len(wren["powers"])) == (10, 10, 3)


def test_a_priest(evening):
    _, wren = novice(
        evening,
        ancestry="Half-Folk",
        attributes={"Spirit": "d12", "Smarts": "d8"},
        skills={"Faith": "d12", "Healing": "d8", "Persuasion": "d12"},
        hindrances=[("Vow", "Major")],
        arcane=["Miracles", "Healing", "Smite", "Relief"],
    )
    assert (wren["bennies"], wren["pp"]) == (4, 10)


def test_a_leader(evening):
    _, wren = novice(
        evening,
        ancestry="Human",
        attributes={"Smarts": "d8", "Spirit": "d8", "Agility": "d6"},
        skills={"Battle": "d8", "Intimidation": "d8", "Fighting": "d6", "Persuasion": "d8"}
        | {"Notice": "d8"},
        hindrances=[("Heroic", "Major")],
        edges=["Command", "Charismatic"],
    )
    assert wren["edges"] == ["Command", "Charismatic"]


def test_offers_follow_the_sheet_and_what_is_unknown_is_not_vouched_for(evening):
    evening.campaign("savage")
    phone = newcomer(evening, "Wren")
    page = phone.page
    take(phone, "Choose an ancestry", "Dwarf")
    take(phone, "Change the ancestry", "Elf")
    dice = sheet_of(evening, "Wren")["traits"]
    assert (dice["Vigor"], dice["Agility"]) == ("d4", "d6")

    turn_to(phone, "Edges")
    phone.tap("Add a Hindrance")
    expect(degrees(phone, "Curious").get_by_role("button")).to_have_text(["Major 2 points"])
    expect(degrees(phone, "All Thumbs")).to_have_count(0)
    phone.tap("Close", "#dialog")
    phone.tap("Add an Edge")
    expect(phone.button("Alertness", "#dialog")).to_be_visible()
    quick = page.locator('#out-of-reach [value="Quick"]')
    expect(quick).to_be_hidden()
    page.get_by_label("Search").fill("quick")
    expect(quick).to_contain_text("Needs Agility d8")
    expect(phone.button("Alertness", "#dialog")).to_be_hidden()
    assert_looks_right(phone)
    phone.tap("Close", "#dialog")

    spent = "Agility=d12 Smarts=d8 Shooting=d12 Stealth=d12 Athletics=d10"
    evening.run(f"set Wren {spent} hindrances=Moonstruck")
    phone.shows("the table does not know Moonstruck", "#audit summary")
    assert LEGAL not in page.locator("#audit").inner_text()
