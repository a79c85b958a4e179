"""The sample adventure, as its pages lead from one scene to the next."""

import re

import pytest
from msgspec import to_builtins

from tablehand.table.language.lines import read_line
from tests.web.support import Table


class Sample(Table):
    def __init__(self, server):
        self.server, self.people = server, []
        self.gm = self.gm_at(server)
        made = self.gm.http.post("/", json={"form": "sample", "values": {"game": ["savage"]}})
        self.base = re.match(r"/c/[^/?]+", made.raise_for_status().json()["go"])[0]

    def do(self, *lines):
        answer = self.gm.tap(lines=to_builtins([read_line(text) for text in lines])).json()
        assert answer["ok"], answer

    def start(self, scene):
        answer = self.gm.form("start-scene", name=scene).json()
        assert answer["ok"], answer

    def words(self, path):
        html = self.gm.get(path).raise_for_status().text
        return " ".join(re.sub(r"<[^>]+>", " ", html).split())


@pytest.fixture
def bridge(server):
    sample = Sample(server)
    yield sample
    sample.close()


def test_the_sample_opens_with_nothing_due(bridge):
    assert not re.search("can try to shrug|runs out|can be healed", bridge.words("table"))


def test_the_next_scene_settles_what_is_in_its_way_and_is_told_after_the_last(bridge):
    bridge.start("A chain across the road")
    bridge.do("roll Odile Spirit social=yes dice=5,2")
    assert "Spears on the bridge settles open questions" in bridge.words("table")
    bridge.start("Spears on the bridge")
    feed = bridge.words("table").partition("Redo")[2]
    assert feed.index("ends undecided") < feed.index("A fight begins")
    assert re.search(r'class="deal">.*<bdi>Odile</bdi>', bridge.gm.get("table").text)
    assert re.search("Passage for the medicine.*ends undecided.*Fight 1", bridge.words("recap"))
    assert not re.search("Fight 1.*ends undecided", bridge.words("recap"))


def test_a_later_scene_closes_the_one_under_way_and_says_so(bridge):
    bridge.start("Spears on the bridge")
    assert re.search("The ward fails [a-z, ]*ends the fight", bridge.words("dialog/scene"))
    bridge.start("The ward fails")
    bridge.do("settle")
    assert "End task" in bridge.words("table")
    assert "ends the task" in bridge.words("prep")
    bridge.start("The last mile")
    bridge.do("settle")
    assert "End chase" in bridge.words("table")
    told = "Fight 1.*It lasted 1 round.*Relight the ward.*ends undecided.*Chase"
    assert re.search(told, bridge.words("recap"))


def test_the_end_button_names_an_undecided_scene_that_it_would_close(bridge):
    bridge.do("start", "settle", "task Sluice tokens=4 rounds=3")
    assert "End fight and Dramatic Task" in bridge.words("table")


def test_a_roll_that_a_scene_asks_for_names_its_modifier(bridge):
    bridge.do('fear Mara by="The Thing Below"')
    page = bridge.words("table")
    assert "A Fear check for Mara, at −1." in page
    assert "make a Fear check. The roll is at −1." in page


def test_a_players_story_page_keeps_the_tabs(table):
    assert 'aria-label="Sections"' in table.player("Mara").get("story").text
    assert 'aria-label="Sections"' not in table.gm.get("story").text


def test_the_next_scene_leaves_no_call_for_a_roll_behind(bridge):
    bridge.do("call Notice")
    assert "A chain across the road withdraws the call for a roll" in bridge.words("table")
    bridge.start("A chain across the road")
    assert "A call for a roll" not in bridge.words("table")
    bridge.do("call Notice Odile", "choose Odile roll dice=5,2")
    assert "A call for a roll" in bridge.words("table")
    bridge.start("Spears on the bridge")
    assert "A call for a roll" not in bridge.words("table")


@pytest.mark.parametrize(
    ("label", "path"),
    [("Start a fight", "table"), ("Start", "dialog/setup")],
    ids=["fight", "task"],
)
def test_any_new_scene_closes_a_call_that_has_been_answered(bridge, label, path):
    bridge.do("call Notice Odile", "choose Odile roll dice=5,2")
    assert bridge.gm.tap(**bridge.gm.tap_on(label, path, scene="Dramatic Task")).json()["ok"]
    assert "A call for a roll" not in bridge.words("table")
