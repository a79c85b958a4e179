"""A whole fight of each game: one laptop, two phones, nothing but taps."""

import pytest
from playwright.sync_api import expect

from tablehand.games import game_names

MOST_TAPS = 400


def tap_on(evening, phones, attacked):
    """Whoever is wanted makes the obvious tap. Gives False once one side is beaten."""
    gm, state = evening.gm, evening.state()
    turn = state["table"]["turn"]
    actor = state["pending"][0]["actor"] if state["pending"] else turn
    device = phones.get(actor, gm)
    device.catch_up()
    if state["pending"]:
        device.tap(device.page.locator(".answers .key").first)
    elif turn and not device.attacks().count():
        return False
    elif turn and (state["table"]["round"], turn) not in attacked:
        attacked.add((state["table"]["round"], turn))
        device.tap(device.attacks().first)
        if device.page.locator("#asking[open]").count():
            device.tap("Cancel")
        if device.page.locator("#dialog[open]").count():
            device.tap("Close", "#dialog")
    else:
        device.tap(device.page.locator("#next"))
    return True


@pytest.mark.parametrize("game", game_names())
def test_a_fight_is_played_to_its_end_through_an_undo_and_a_crash(evening, game):
    gm = evening.sample_by_tapping(game).gm
    characters = evening.state()["characters"]
    heroes = [name for name, one in characters.items() if not one["npc"]]
    foes = [name for name, one in characters.items() if one["npc"] and one["group"]]
    # The leaders sit this one out, to keep the test short.
    evening.run(*(f'remove "{name}"' for name in characters if name not in heroes + foes[:2]))
    phones = {hero: evening.join_by_tapping(hero) for hero in heroes[:2]}
    assert not gm.page.evaluate("isSecureContext")
    attacked = set()

    gm.tap("Start a fight")
    for _ in range(3):
        tap_on(evening, phones, attacked)

    before = evening.state()
    gm.catch_up()
    gm.tap(gm.page.locator("#next"))
    assert evening.state()["seq"] == before["seq"] + 1
    gm.tap("Undo")
    after = evening.state()
    assert all(after[key] == before[key] for key in ("characters", "pending", "table"))

    evening.server.kill()
    for device in (gm, *phones.values()):
        expect(device.page.locator("#offline")).to_be_visible()
    evening.server.start()
    for device in (gm, *phones.values()):
        expect(device.page.locator("#offline")).to_be_hidden()
    assert evening.state()["characters"] == before["characters"]

    assert not all(tap_on(evening, phones, attacked) for _ in range(MOST_TAPS))
    gm.catch_up()
    gm.tap(gm.page.locator("#end"))
    if gm.page.locator("#asking[open]").count():
        gm.tap("Allow it anyway")
    for phone in phones.values():
        phone.shows("The fight is over", "#feed")
