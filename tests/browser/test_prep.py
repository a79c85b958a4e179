"""The Prep screen: encounters, importing, and how dangerous a fight is."""

import pytest
from playwright.sync_api import expect

from tablehand.games import game_names
from tests.browser.looks import LONG, assert_looks_right, status_of

HERO = "add Mara Sword=Ex:attack"


def save(gm, who, name):
    gm.tap("Save NPCs from the table")
    gm.page.locator("dialog").get_by_label(who).check()
    gm.page.get_by_label("Name").fill(name)
    gm.page.get_by_label("Take them off the table").check()
    gm.tap("Save", "dialog", exact=True)


def choose(gm, name, data):
    gm.page.set_input_files("[name=file]", {"name": name, "mimeType": "text/csv", "buffer": data})
    gm.tap("Preview")


def names(evening):
    return list(evening.state()["characters"])


def test_an_encounter_saved_in_one_campaign_is_brought_into_another_hidden(evening):
    gm = evening.campaign("five-by-five", "add Rat template=mook count=2").gm
    gm.follow("Prep")
    save(gm, "Rat", "<b>Den</b>")
    gm.shows("<b>Den</b>", ".encounter")
    assert names(evening) == []
    phone = evening.campaign("five-by-five", HERO, name="Sunday").join("Mara")
    for button in ("Bring in hidden", "Bring in"):
        gm.follow("Prep")
        gm.tap(button, exact=True)
    assert names(evening) == ["Mara", "Rat 1", "Rat 2", "Rat (2) 1", "Rat (2) 2"]
    phone.shows("Rat (2) 1")
    assert "Rat 1" not in phone.page.content()
    gm.follow("Prep")
    gm.tap("Reveal Rat")
    phone.shows("Rat 1")
    for path in ("prep", "danger", "dialog/encounter?name=Den"):
        assert status_of(phone, f"{evening.base}/{path}") == 403


def test_notes_are_kept_until_the_encounter_is_discarded(evening):
    gm = evening.campaign("five-by-five", f"add {LONG} npc=yes").gm
    gm.follow("Prep")
    gm.tap("Save NPCs from the table")
    assert_looks_right(gm)
    gm.tap("Close")
    save(gm, LONG, "")
    gm.tap("Notes, discard")
    gm.page.get_by_label("Private notes").fill("Fears fire.")
    gm.tap("Save the notes")
    gm.shows("Fears fire.", ".encounter")
    evening.run(f"add {LONG} npc=yes hidden=yes")
    gm.shows(LONG, "#hidden")
    assert_looks_right(gm)
    gm.tap("Notes, discard")
    assert_looks_right(gm)
    gm.tap("Discard for good")
    gm.shows("Nothing is saved yet")


def test_pasted_characters_are_previewed_and_then_imported_as_one_step(evening):
    gm = evening.campaign("five-by-five", HERO).gm
    gm.follow("Prep")
    gm.page.get_by_label("Paste here").fill(f"name,Climb\nMara,Ex\n{LONG},Jo")
    evening.run("add Finn")
    gm.catch_up()
    gm.tap("Preview")
    gm.shows("The name is in use", "#arrival-0")
    assert_looks_right(gm)
    assert names(evening) == ["Mara", "Finn"]
    evening.run('add "Mara (2)"')
    gm.tap("Import", "dialog", exact=True)
    assert names(evening)[3:] == ["Mara (3)", LONG]
    assert list(evening.run("undo")["characters"]) == ["Mara", "Finn", "Mara (2)"]


def test_a_dropped_file_larger_than_a_tap_is_imported_hidden(evening):
    gm = evening.campaign("five-by-five").gm
    gm.follow("Prep")
    text = "name,npc,notes\n" + "".join(f"Rat{n},yes,{'x' * 15_000}\n" for n in range(80))
    dropped = gm.page.evaluate_handle(
        "(text) => { const d = new DataTransfer(); d.items.add(new File([text], 'a')); return d; }",
        text,
    )
    gm.page.dispatch_event("#import", "drop", {"dataTransfer": dropped})
    gm.tap("Import hidden")
    assert [one["hidden"] for one in evening.state()["characters"].values()] == [True] * 80


def test_a_bad_or_oversized_file_says_why_and_changes_nothing(evening):
    gm = evening.campaign("five-by-five").gm
    gm.follow("Prep")
    for data, why in (
        (b"name,wounds\nMara,0\nFinn,many\n", "Row 3"),
        (b"name\n" + b"x" * 5 * 1024 * 1024, "the limit is 5 MB"),
        (b"", "nothing in that"),
    ):
        choose(gm, "roster.csv", data)
        gm.shows(why, "#toast")
    assert names(evening) == []


@pytest.mark.parametrize("game", game_names())
def test_the_present_fight_is_simulated_and_compared_without_changing_the_table(evening, game):
    gm, before = evening.sample(game).gm, evening.state()
    gm.follow("Prep")
    gm.follow("How dangerous is the present fight?")
    gm.page.get_by_label("Times").select_option("500")
    gm.page.get_by_label("Compare with").select_option(index=1)
    gm.tap("Play it out")
    expect(gm.page.locator("#report")).to_contain_text("of 500 fights", timeout=90_000)
    gm.shows(f"{next(iter(before['characters']))} goes down", "#report")
    gm.shows("noise", "#comparison")
    assert_looks_right(gm)
    assert evening.state() == before


def test_a_long_simulation_shows_progress_runs_alone_and_is_cancelled(evening):
    gm = evening.campaign("five-by-five", HERO, "add Rat template=mook count=3").gm
    gm.follow("Prep")
    save(gm, "Rat", "Den")
    gm.follow("How dangerous is the present fight?")
    gm.tap("Play it out")
    gm.shows("No foe is standing", "#toast")
    gm.page.locator("#encounter").select_option("Den")
    gm.page.get_by_label("Times").select_option("100000")
    gm.tap("Play it out")
    gm.shows("The heroes win", "#report")
    assert status_of(gm, f"{evening.base}/simulate?encounter=Den", "POST") == 400
    assert evening.run("roll Mara Climb")["roll"]
    gm.tap("Stop")
    expect(gm.button("Play it out")).to_be_enabled()
    gm.shows("The heroes win", "#report")


def test_hidden_foes_are_named_and_can_be_counted(evening):
    lurkers = "add Ogre template=boss count=6 hidden=yes"
    gm = evening.campaign("five-by-five", HERO, "add Rat template=peon", lurkers).gm
    gm.go(f"{evening.base}/danger?fights=500")
    gm.tap("Play it out")
    gm.shows("Ogre ×6 (hidden)", "#lineup")
    expect(gm.button("Play it out")).to_be_enabled()
    gm.tap(gm.page.get_by_label("Count hidden foes"))
    gm.tap("Play it out")
    gm.shows("against Rat, Ogre ×6", "#lineup")


def test_an_encounter_is_made_a_fair_fight_and_one_tap_keeps_the_count(evening):
    gm = evening.campaign("five-by-five", HERO, "add Rat template=mook count=12").gm
    gm.follow("Prep")
    save(gm, "Rat", "Den")
    gm.follow("Make it a fair fight")
    gm.tap("Make it a fair fight")
    expect(gm.page.locator("#tuned")).to_contain_text("The nearest to 75%", timeout=90_000)
    count = gm.page.locator("#tuned [aria-current] th").inner_text().removeprefix("×")
    assert_looks_right(gm)
    gm.tap("Use Rat")
    gm.shows(f"Den now has Rat ×{count}", "#applied")
    gm.follow("Prep")
    gm.tap("Bring in", exact=True)
    assert len(names(evening)) == 1 + int(count) < 13
