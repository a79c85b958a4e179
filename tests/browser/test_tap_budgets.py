"""Faster than paper: each action's taps, counted from the screen at rest."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tablehand.games import game_names

MARA = "add Mara Fighting=d8 Strength=d8 Vigor=d6 Notice=d8", "weapon Mara Sword damage=Str+d8"
OGRES = "add Ogre npc=yes count=2 Vigor=d8", "weapon Ogre Club damage=Str+d6"
# Each game's hero, a trait of theirs, and foes whom they will mostly hit.
SCENES = {
    "savage": ("Notice", *MARA, *OGRES),
    "five-by-five": (
        "Thief",
        "add Mara Thief=Ex Sword=Le:attack",
        "add Ogre template=mook count=2",
    ),
    "pentra": ("Might", "add Mara Might=d4", "weapon Mara Sword", "add Ogre npc=yes count=2"),
}


@contextmanager
def within(budget, device):
    device.catch_up()
    start = device.taps
    yield
    assert device.taps - start <= budget


def seated(evening, game, *more, packs=()):
    trait, *lines = SCENES[game]
    evening.campaign(game, *lines, "setting auto_npcs=yes", "set Mara auto=yes", *more, packs=packs)
    return evening.join("Mara"), trait


def use_real_dice(phone):
    phone.tap("Dice", ".tabs")
    phone.page.get_by_label("I roll real dice").check()
    phone.tap("Play", ".tabs")


def key_in(device, *faces):
    for face in faces:
        device.tap(str(face), "#asking", exact=True)


def harmed(evening, name):
    ogre = evening.state()["characters"][name]
    return (
        ogre.get("shaken")
        or ogre.get("wounds")
        or ogre.get("incapacitated")
        or ogre.get("conditions")
    )


@pytest.mark.parametrize("game", game_names())
def test_a_trait_is_one_tap_and_three_with_real_dice(evening, game):
    phone, trait = seated(evening, game)
    with within(1, phone):
        phone.tap(trait, ".hand")
        phone.shows(trait, "#moment")
    use_real_dice(phone)
    with within(3, phone):
        phone.tap(trait, ".hand")
        while phone.page.locator("#asking[open]").count():
            key_in(phone, 3)
    assert set(phone.page.locator("#moment .die").all_inner_texts()) == {"3"}


@pytest.mark.parametrize("game", game_names())
def test_an_attack_through_to_damage_is_three_taps_and_one_to_change_target(evening, game):
    phone, _ = seated(evening, game)
    for _ in range(30):
        with within(4, phone):
            phone.tap("Ogre 2", ".targets")
            phone.tap(phone.attacks().first)
            while phone.page.locator("#moment > .answers .key").count():
                phone.tap(phone.page.locator("#moment .answers .key").first)
        if harmed(evening, "Ogre 2"):
            return
    pytest.fail("Thirty attacks did no harm")


def test_an_attack_with_real_dice_is_seven_taps(evening):
    phone, _ = seated(evening, "savage")
    use_real_dice(phone)
    with within(7, phone):
        phone.tap("Sword", ".hand")
        key_in(phone, 5, 2)
        phone.tap(phone.page.locator("#moment .key").first)
        key_in(phone, 4, 3)
        phone.tap(phone.page.locator("#moment .key").first)
    assert evening.state()["characters"]["Ogre 1"]["shaken"]


def test_the_pad_offers_only_the_dies_faces_and_asks_again_when_it_explodes(evening):
    phone, trait = seated(evening, "savage")
    use_real_dice(phone)
    phone.tap(trait, ".hand")
    assert phone.page.locator("#asking .pad button").all_inner_texts() == list("12345678")
    key_in(phone, 8)
    phone.shows("explodes", "#asking")
    key_in(phone, 3, 2)
    phone.shows("11", "#moment .total")


@pytest.mark.parametrize("game", game_names())
def test_a_roll_from_everyone_is_three_taps_undo_one_and_an_overruling_two(evening, game):
    _, trait = seated(evening, game, "add Finn")
    gm = evening.gm
    with within(3, gm):
        gm.tap("Call for a roll")
        gm.tap(trait, "#dialog")
    expect(gm.page.locator(".scene .badge")).to_have_text([re.compile("Mara"), "Finn: to roll"])
    with within(1, gm):
        gm.tap("Undo")
    assert gm.page.locator(".scene, .roll").count() == 0
    with within(2, gm):
        gm.tap(gm.page.locator(".band button.meter").first)
        gm.tap("2", "#dialog", exact=True)
    mara = evening.state()["characters"]["Mara"]
    assert 2 in (mara.get("wounds"), mara.get("health"))


@pytest.mark.parametrize(
    ("game", "lines", "button", "spent"),
    [
        ("savage", ["damage Mara 13"], "Soak", "bennies"),
        ("savage", ["roll Mara Notice dice=2,3"], "Reroll", "bennies"),
        (
            "five-by-five",
            ["set Mara karma=3", "roll Mara Thief dice=2,4"],
            "Spend 1 Karma",
            "karma",
        ),
    ],
)
def test_spending_is_one_tap_with_the_odds_on_the_button(evening, game, lines, button, spent):
    phone, _ = seated(evening, game, *lines)
    assert "%" in phone.button(button, "#moment").inner_text()
    with within(1, phone):
        phone.tap(button, "#moment")
    assert evening.state()["characters"]["Mara"][spent] == 2


def test_spending_edge_is_one_tap_beside_the_roll(evening):
    phone, trait = seated(evening, "pentra")
    with within(1, phone):
        phone.tap("Spend Edge", ".hand")
    phone.tap(trait, "#dialog")
    assert phone.page.locator("#moment .die").count() == 2


def test_a_cast_is_one_tap_and_four_at_another_target_with_a_modifier(evening):
    wizard = "set Mara Spellcasting=d12 max_pp=10 pp=10", "power Mara Spark cost=1 damage=2d6"
    phone, _ = seated(evening, "savage", *wizard)
    with within(1, phone):
        phone.tap("Spark", ".hand")
    phone.shows("Ogre 1", "#moment")
    evening.run("settle")
    with within(4, phone):
        phone.tap("Adjust: Spark")
        phone.tap("Ogre 2", "#card")
        phone.tap("Dim", "#card")
        phone.tap(phone.page.locator("#card-send"))
    phone.shows("Ogre 2", "#moment")
    phone.shows("−2 dim light", "#feed")


@pytest.mark.parametrize("game", game_names())
@pytest.mark.parametrize(
    ("button", "badge"), [("Shaken", "Shaken"), ("+2 for three rounds", "+2 to rolls · 3 rounds")]
)
def test_a_condition_or_a_bonus_is_three_taps(evening, game, button, badge):
    phone, _ = seated(evening, game)
    gm = evening.gm
    with within(3, gm):
        gm.tap("Mara", ".roster")
        gm.tap("Effect")
        gm.tap(button, "#dialog")
    phone.shows(badge, ".hero")


def test_the_gm_runs_a_first_round_against_nine_foes_in_twenty_taps(evening):
    heroes = ["Mara", "Finn", "Kit", "Wiz"]
    lines = [f"add {hero} Fighting=d8 Vigor=d12+20 auto=yes" for hero in heroes]
    lines += ["add Orc npc=yes count=8 Fighting=d6 Vigor=d12+20", "weapon Orc Axe damage=Str+d6"]
    lines += ["add Chief npc=yes wild=yes Fighting=d8", "setting auto_npcs=yes"]
    gm = evening.campaign("savage", *lines, packs=["house"]).gm
    phones = {hero: evening.join(hero) for hero in heroes}
    with within(20, gm):
        gm.tap("Start a fight")
        while (table := evening.state()["table"])["round"] == 1:
            device = phones.get(table["turn"], gm)
            device.catch_up()
            if table["turn"].startswith("Orc"):
                gm.tap("All 8, spread out", ".hand")
                gm.tap(gm.page.locator("#card-send"))
            else:
                device.tap(device.attacks().first)
            device.tap(device.page.locator("#next"))
    assert "Gang Up" in gm.page.locator("#feed").text_content()


def test_a_group_of_extras_attacks_through_to_damage_in_four_taps(evening):
    seated(evening, "savage", "set Mara parry=0", "set Ogre Fighting=d12+4 Strength=d12+9")
    gm = evening.gm
    with within(4, gm):
        gm.tap("Ogre 1", ".roster")
        gm.tap("All 2: Club", ".hand")
        gm.tap(gm.page.locator("#card-send"))
    assert harmed(evening, "Mara") or evening.state()["pending"][0]["kind"] == "soak"
