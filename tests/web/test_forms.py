"""The forms that are made from a verb, and the one that corrects a roll."""

import html
import json
import re

import pytest


@pytest.fixture
def ambush(server, lay):
    return lay(server, "add Ila Fighting=d8", "add Guard npc=yes count=3 parry=6", game="savage")


def test_a_missing_field_is_named_without_the_table_language(ambush):
    gm = ambush.gm
    assert gm.form("verb", verb="surprise").json()["error"]["message"] == "Choose: Victims."
    assert gm.tap(lines=[["grapple", ["Ila"], {}]]).json()["error"]["message"] == "Choose: Target."
    assert "Type: surprise" in gm.form("command", line="surprise").json()["error"]["message"]


def test_a_group_is_offered_before_its_members(ambush):
    form = ambush.gm.get("dialog/verb", line='["surprise",[],{}]').text
    assert re.findall(r'name="w.0" value="([^"]+)"', form)[:2] == ["Guard", "Ila"]


def test_a_roll_is_corrected_on_its_card_as_the_table_then_stood(ambush):
    gm = ambush.gm
    entry = gm.do('attack Ila "Guard 1" wild=on dice=1,2')["seq"]
    gm.do('remove "Guard 3"')
    card = gm.get("dialog/correct", entry=entry).text
    assert 'aria-label="Guard 3' in card
    line = json.loads(html.unescape(re.search(r'name="line" value="([^"]+)"', card)[1]))
    unchanged = gm.form("amend", entry=str(entry), line=json.dumps(line)).json()
    assert "Nothing is different" in unchanged["error"]["message"]

    line[1][1] = "Guard 2"
    line[2] = {}
    assert gm.form("amend", entry=str(entry), line=json.dumps(line)).json()["ok"]
    assert "Ila misses Guard 2" in gm.get("table").text
    assert not gm.do("show")["characters"]["Ila"]["vulnerable"]
