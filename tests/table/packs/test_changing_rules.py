"""What switches and packs do to the sheets that are already on the table."""

import pytest

from tablehand.core.language.fields import fields_of
from tablehand.core.language.line import line
from tablehand.core.language.values import OneOf
from tablehand.exchange.printing import handout
from tablehand.games import game_names, load_game
from tablehand.table.language.lines import read_line
from tablehand.table.packs.descriptions import describe, in_force
from tablehand.table.reports.rule_changes import sheet_changes
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View
from tests.support.random_play import sample_sitting


def pack(game, name, body):
    return [line("pack", name, text=f'format = 1\ngame = "{game}"\nname = "{name}"\n{body}')]


def previewed(table, typed):
    lines = [read_line(typed)] if isinstance(typed, str) else typed
    return {p.title: set(p.lines) for p in sheet_changes(table.live.game, table.state, lines)}


def traits(table, name):
    return table.do("show").characters[name]["traits"]


def test_a_switch_lists_what_it_will_change_and_changes_nothing_yet(sit):
    table = sit("savage", "add Sage count=2 npc=yes Occult=d10 Science=d6")
    before = table.state
    [(title, changes)] = previewed(table, "rule skills=house").items()
    assert title == "Sage"
    assert {"Occult: d10 → none", "Science: d6 → none", "Knowledge: none → d10"} <= changes
    assert previewed(table, "rule crit_benny=yes") == {}
    assert table.state == before


def test_a_number_that_is_worked_out_is_listed_too(sit):
    table = sit("savage", "add Wren edges=Nimble")
    changes = previewed(table, pack("savage", "Sky", "[edges.Nimble]\nparry = 1"))
    assert "Parry: 2 → 3" in changes["Wren"]


def test_switching_back_restores_merged_skills_and_keeps_edits_made_meanwhile(sit):
    table = sit("savage", "add Ada Occult=d10 Science=d6", "rule skills=house")
    table.play("set Ada Fighting=d8 Social=d12", "rule crit_benny=yes")
    now = traits(table.reopened().play("rule skills=base"), "Ada")
    assert [now[skill] for skill in ("Occult", "Science", "Fighting", "Persuasion")] == [
        *("d10", "d6", "d8", "d12")
    ]
    assert not {"Knowledge", "Social"} & set(now)


@pytest.mark.parametrize("game", game_names())
def test_any_switch_and_its_reverse_leave_the_sample_as_it_was(store, game):
    table = sample_sitting(store, game, 1)
    before = table.state
    for field in fields_of(load_game(game).rules):
        was = getattr(before.rules, field.attribute)
        others = [not was] if isinstance(was, bool) else [field.default]
        for other in field.kind.choices if isinstance(field.kind, OneOf) else others:
            table.play([line("rule", **{field.key: other})], [line("rule", **{field.key: was})])
            assert table.state == before, field.key


def test_removing_a_pack_restores_the_sheets_and_the_gms_own_switches(sit):
    table = sit("savage", "rule gangup=house", "add Ada Occult=d10")
    before = table.state
    table.play("pack house", "pack house remove=yes")
    assert table.state == before
    assert table.refused("pack house remove=yes").code == "unknown_name"


def test_a_switch_outlasts_its_pack_if_the_gm_or_a_later_pack_has_set_it(sit):
    one = pack("pentra", "One", "[switches]\ntn = 9\nedge_cap = 3")
    table = sit("pentra", "rule tn=11", one, pack("pentra", "Two", "[switches]\ntn = 10"))
    rules = table.play("rule edge_cap=4", "pack One remove=yes").state.rules
    assert (rules.tn, rules.edge_cap) == (10, 4)
    assert table.play("pack Two remove=yes").state.rules.tn == 11


def test_a_setting_takes_its_own_things_with_it_and_brings_them_back(sit):
    body = '[skills]\nrename = {Boating = "Sailing"}\nadd = {Salt = "Might"}\n'
    setting = pack("pentra", "Sea", body + '[talents.Wiry]\nfield = "evasion"')
    table = sit("pentra", setting, "add Ada Sailing=2 Salt=3 talents=Wiry")
    before = table.state
    ada = table.do("pack Sea remove=yes").characters["Ada"]
    assert (ada["skills"]["Boating"], ada["talents"], ada["evasion"]) == (2, [], 9)
    assert table.play(setting).state == before


def test_a_pack_that_another_builds_on_cannot_be_removed(sit):
    table = sit(
        "pentra", "pack saltglass", pack("pentra", "Imps", '[threats.Imp]\nitems=["Sling"]')
    )
    assert "Remove that one first" in table.refused("pack saltglass remove=yes").message
    assert table.play("pack Imps remove=yes", "pack saltglass remove=yes").state.packs == ()


def test_the_rules_are_described_as_they_stand(sit):
    first = pack("savage", "One", "[edges.Nimble]\nparry = 1")
    second = "[edges.nimble]\nparry = 2\n[awards.critical_failure]\nbennies = 0"
    table = sit("savage", "pack house", first, pack("savage", "Two", second), "rule wound_cap=no")
    view = View(table.live.game, table.state, THE_GM)
    labels = {field.key: field.label for field in fields_of(view.game.rules)}
    for text in str(handout(view)), str([describe(view.game, p) for p in in_force(view.play)]):
        assert "+2 Parry" in text and "+1 Parry" not in text
        assert labels["gm_benny"] in text
        assert labels["crit_benny"] not in text and labels["wound_cap"] not in text
    assert "does nothing" in table.do("rule crit_benny=yes").text
