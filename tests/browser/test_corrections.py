"""Correcting the past from the feed."""

from playwright.sync_api import expect

DUEL = ("add Ila Fighting=d8 Strength=d8 bennies=0", "add Rat npc=yes parry=6")


def test_an_earlier_entry_is_corrected_once_the_gm_has_seen_what_changes(evening):
    lines = "add Mara Attack=Ex", "add Finn Attack=Ex", "add Rat template=peon"
    attacks = "attack Mara Rat dice=2,4", "attack Finn Rat dice=1,2"
    gm = evening.campaign("five-by-five", *lines, *attacks).gm
    gm.correct("Mara misses Rat")
    gm.tap("Ranks: more", "#dialog")
    gm.tap("Correct it")
    gm.shows("Mara hits Rat", "#dialog")
    gm.shows("Finn hits Rat", "#dialog del")
    gm.tap("Go ahead")
    gm.shows("Mara hits Rat", "#feed")
    expect(gm.page.locator("#feed")).not_to_contain_text("Finn hits")
    gm.correct("Mara hits Rat")
    gm.tap("Take it back")
    assert not evening.state()["characters"]["Rat"]["down"]


def test_a_mis_keyed_die_opens_a_question_that_the_gm_answers_with_real_dice(evening):
    gm = evening.campaign("savage", *DUEL, "attack Ila Rat dice=1,2", "roll Ila Notice").gm
    gm.correct("Ila misses")
    gm.page.locator("#dialog [name=dice]").first.fill("7")
    gm.tap("Correct it")
    gm.shows("It opens a question", "#dialog")
    gm.page.locator("#dialog [name='faces.0']").fill("47")
    gm.tap("Go ahead")
    gm.shows("47", "#dialog .card")
    assert not evening.state()["characters"]["Rat"]["incapacitated"]

    gm.tap("Go ahead")
    assert evening.state()["characters"]["Rat"]["incapacitated"]


def test_a_mis_keyed_card_is_corrected(evening):
    gm = evening.campaign("savage", *DUEL, "start cards=5S,9H").gm
    gm.correct("Round 1")
    gm.page.locator("#dialog [name=cards]").first.select_option("RJ")
    gm.tap("Correct it")
    ila = evening.state()["characters"]["Ila"]
    assert (ila["card"], ila["bennies"]) == ("RJ", 1)
