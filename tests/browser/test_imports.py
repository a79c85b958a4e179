"""Looking over an import, and bringing creatures from the bestiary into a fight."""

from tests.browser.looks import assert_looks_right
from tests.exchange.support import ATTRIBUTES

BLOCKS = (
    f"## Vermin\n\n**Mire Rat**\n{ATTRIBUTES}• Tail: It lashes out for Str+d4 damage.\n\n"
    f"## Bat\n{ATTRIBUTES}\n## Toad\nAttributes: Agility d6\n"
)


def choose_file(gm, text):
    file = {"name": "fens.md", "mimeType": "text/plain", "buffer": text.encode()}
    gm.page.get_by_label("Or choose or drop a file").set_input_files(file)


def test_the_preview_shows_guesses_and_takes_corrections(evening):
    gm = evening.campaign("savage").gm
    gm.follow("Prep")
    choose_file(gm, f"Owl\n{ATTRIBUTES}")
    gm.tap("Preview")
    gm.tap("Close")
    gm.page.get_by_label("Paste here").fill(BLOCKS)
    gm.tap("Preview")
    gm.shows("Line 10: Toad has no Smarts", "#unread")
    gm.shows("**Mire Rat**", "#arrival-0")
    assert_looks_right(gm)
    rat = gm.page.locator("#arrival-0")
    rat.get_by_label("Wild Card").check()
    rat.get_by_label("Tail is taken for a weapon").uncheck()
    rat.get_by_label("Core skills that the file lacks").uncheck()
    gm.page.get_by_label("Keep Bat").uncheck()
    rat.get_by_label("Name of Mire Rat").fill("Rat King")
    gm.tap("Import", "dialog", exact=True)
    [(name, one)] = evening.state()["characters"].items()
    assert (name, one["wild"], one["weapons"], len(one["traits"])) == ("Rat King", True, {}, 5)


def test_a_bestiary_stays_in_prep_until_a_creature_joins_the_fight(evening):
    gm = evening.campaign("savage", "add Mara", "start cards=KS").gm
    gm.follow("Prep")
    choose_file(gm, "".join(f"## Rat {n}\n{ATTRIBUTES}" for n in range(501)))
    gm.tap("Preview")
    gm.page.get_by_label("Name of Rat 3", exact=True).fill("Fen Wyrm")
    gm.tap("Next")
    gm.shows("21 to 40")
    gm.tap("Keep in the bestiary")
    assert list(evening.state()["characters"]) == ["Mara"]
    gm.page.get_by_label("Find a creature").press_sequentially("wyr")
    gm.page.get_by_role("button", name="Bring in Rat 0").wait_for(state="detached")
    assert_looks_right(gm)
    gm.tap("Bring in Fen Wyrm")
    assert sorted(evening.state()["table"]["order"]) == ["Fen Wyrm", "Mara"]
