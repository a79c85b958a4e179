"""What is remembered between commands and shared between viewers changes nothing that is sent."""

import json
import re
from random import Random

import pytest

from tablehand.games import game_names
from tablehand.store.seats import new_seat
from tablehand.table.history.results import Result
from tablehand.table.replies import Reply
from tablehand.table.viewing.viewers import DISPLAY, THE_GM
from tablehand.web.access import Guest
from tablehand.web.hub import Hub
from tablehand.web.memory import Memory
from tablehand.web.reads import Watched
from tablehand.web.visits import Visit, site
from tests.support.random_play import RandomPlayer, sample_sitting
from tests.support.tables import player
from tests.web.support import heard


def random_evening(store, game, commands):
    """Yields everyone at the table, in any order, after each random command."""
    sitting, hub = sample_sitting(store, game, 1), Hub(store, 0, "")
    hand, names = RandomPlayer(sitting, 1), list(sitting.state.characters)
    sitting.play(*(f'set "{name}" notes="Of {name}"' for name in names))
    viewers = [player(names[0]), DISPLAY, THE_GM, player(*names[1:]), player("Gone")]
    for count in range(commands):
        typed = hand.line() if count % 40 else hand.switches()
        if not sitting.live.run([typed], viewers[0]).ok:
            sitting.live.run([typed])
        room = hub.open(store.by_id, sitting.live.id)
        hand.random.shuffle(viewers)
        yield [Guest(hub, room, viewer, new_seat("")[0]) for viewer in viewers]


def selections(state, random):
    names, table = list(state.characters), state.table
    ui = {"who": random.choice(names), "at": f"{table.round} {table.turn}", "open.Unskilled": "yes"}
    for name in names:
        ui |= {f"o.{name}.mod": "2", f"o.{name}.@target": random.choice(names)}
    return {key: value for key, value in ui.items() if random.random() < 0.4}


@pytest.mark.parametrize("game", game_names())
def test_every_reply_is_as_if_made_afresh(store, game):
    for guests in random_evening(store, game, 200):
        for guest in guests:
            live = guest.room.live
            reply = Reply(live.game, live.present.state, 1, guest.viewer, Result())
            assert json.loads(guest.room.encoded(reply)) == reply.as_dict()


@pytest.mark.parametrize("game", game_names())
def test_every_page_is_as_if_drawn_afresh_with_all_questions_in_mind(store, game, monkeypatch):
    def page(guest, ui):
        return site().screens["table"].draw(Visit(guest, "http://127.0.0.1", ui))

    for count, guests in enumerate(random_evening(store, game, 200)):
        if count % 10 == 0:
            ui = selections(guests[0].room.live.present.state, Random(count))
        for guest in guests:
            with monkeypatch.context() as forgetful:
                forgetful.setattr(Memory, "recall", lambda _, slot, work, *given: work(*given))
                forgetful.setattr(Watched, "about", lambda watched, names: watched.plain)
                fresh = page(guest, ui)
            assert page(guest, ui) == fresh


def test_a_buttons_odds_count_the_help_of_a_roll_that_is_still_open(server, lay):
    table = lay(server, "add Mara", "add Finn Notice=d8", game="savage")
    mara = table.player("Mara")

    def odds_of_agility():
        return re.search(
            r'>Agility</span><small><span class="odds">(.*?)<', mara.get("table").text
        )[1]

    assert odds_of_agility() == "62%"
    assert table.gm.do("support Finn Mara Notice dice=5,2")["pending"]
    assert odds_of_agility() == "83%"


def test_a_live_page_is_sent_only_what_is_new(table):
    mara = table.player("Mara")
    with mara.watching() as phone:
        whole = heard(phone)
        table.gm.do("dice d6")
        news = heard(phone)
    assert news["html"] != whole["html"] and news["html"] in mara.get("table").text
    assert len(json.dumps(news["patch"])) < len(json.dumps(whole["patch"])) / 3
