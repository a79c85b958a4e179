"""The table's own screens, in both themes and at their most crowded."""

import pytest
from playwright.sync_api import expect

from tablehand.games import game_names
from tests.browser.looks import LONG, cut_off, scrolls_sideways, serious_findings, small_targets
from tests.support.browser import PHONE

NAMES = [LONG, "ولید بن عبدالملک", "長谷川あかり", "Αικατερίνη", "अनन्या"]


def every_view(evening, phone):
    """Puts each screen, tab and dialog on a device in turn."""
    gm, other = evening.gm, evening.device()
    for tab in ("Table", "Dice", "Play"):
        phone.tap(tab, ".tabs")
        yield phone
    phone.tap("Adjust:", ".hand")
    yield phone
    gm.catch_up()
    yield gm
    for button in ("Call for a roll", "Settings", "Everything else", "Scene", "Effect"):
        gm.tap(button)
        yield gm
        gm.tap("Close", "#dialog")
    gm.correct("Round 1")
    yield gm
    for screen in ("players", "history", "display"):
        gm.go(f"{evening.base}/{screen}")
        yield gm
    gm.go(evening.origin)
    yield gm
    for url in (evening.origin, evening.link):
        other.go(url)
        yield other


@pytest.mark.parametrize("game", game_names())
def test_axe_finds_nothing_serious_in_light_or_dark(evening, game):
    hero = next(iter(evening.sample(game).state()["characters"]))
    phone = evening.join(hero)
    evening.run("start", "settle")
    phone.catch_up()
    phone.tap(phone.attacks().first)
    for device in every_view(evening, phone):
        assert serious_findings(device) == []


@pytest.mark.parametrize("game", game_names())
def test_thirty_long_names_fit_a_small_phone_with_room_for_a_thumb(evening, game):
    lines = [f'add "{name}"' for name in NAMES]
    lines += [
        f"add {LONG[:37]} npc=yes count=20",
        *(f"add {LONG[:39]}{n} npc=yes" for n in range(5)),
    ]
    phone = evening.campaign(game, *lines, "start", "settle", name=LONG).join(LONG)
    assert len(evening.state()["table"]["order"]) == 30
    evening.gm.page.set_viewport_size(PHONE)
    phone.tap(phone.attacks().first)
    for device in every_view(evening, phone):
        assert scrolls_sideways(device) == []
        assert small_targets(device) == []


CONDITIONS = "Blessed by the river", "Poisoned by marsh gas", "Marked for death", "Half blinded"


@pytest.mark.parametrize("game", game_names())
def test_nothing_is_cut_in_a_fight_with_long_names_and_four_conditions_each(evening, game):
    names = ["Wilhelmina Featherstonehaugh", "Bartholomew the Unready", "Captain Maximilian Sorrel"]
    hero, _, foe = names
    lines = [f'add "{name}" npc={"yes" if name == foe else "no"}' for name in names]
    lines += ['add "Lantern-eyed Marsh Lurker" npc=yes count=3', "start", "settle"]
    lines += [
        f'effect "{name}" "{condition}" roll=1 rounds=3'
        for name in (*names, "Lantern-eyed Marsh Lurker")
        for condition in CONDITIONS
    ]
    lines += ['counter "Raise the great portcullis" goal=12 add=5', f'attack "{foe}" "{hero}"']
    phone = evening.campaign(game, *lines).join(hero)
    evening.gm.page.set_viewport_size({"width": 1280, "height": 720})
    for words in (*names, *CONDITIONS):
        evening.gm.shows(words, "#roster")
    for device in every_view(evening, phone):
        assert cut_off(device) == []
        assert scrolls_sideways(device) == []


def test_the_order_keeps_whoever_has_the_turn_in_view(evening):
    lines = [f"add Hero{n}" for n in range(20)]
    gm = evening.campaign("savage", *lines, "start", "settle", *["next"] * 18).gm
    expect(gm.page.locator(".band.turn")).to_be_in_viewport(ratio=1)
    evening.run("next", "next", "settle")
    gm.shows("Round 2", ".bar h2")
    expect(gm.page.locator(".band.turn")).to_be_in_viewport(ratio=1)
