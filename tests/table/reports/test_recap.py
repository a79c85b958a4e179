"""A night's recap and its ledger."""

import re
import time
from random import Random

import pytest
from markdown_it import MarkdownIt

from tablehand.cli.app import run
from tablehand.core.language.line import line
from tablehand.core.model.facts import Audience, Tally
from tablehand.table.reports.ledger import Account, ledger_of
from tablehand.table.reports.nights import nights
from tablehand.table.reports.recap import recap_of
from tablehand.table.reports.recap_markdown import as_markdown
from tests.support import ROOT

PARTY = ("add Mara Climb=Jo karma=3", "add Finn", "add Rat npc=yes count=3")
DOUBLES = "roll Mara Climb dice=3,3"


def played(table, clearance=Audience.GM):
    return nights(table.live, table.live.present, clearance)


def recap(table, clearance=Audience.GM):
    return recap_of(table.live.game, next(played(table, clearance)), clearance)


def passages(table, clearance=Audience.GM):
    return {passage.title: passage.lines for passage in recap(table, clearance).passages}


@pytest.fixture
def table(sit):
    return sit("five-by-five", *PARTY)


@pytest.fixture
def wait(monkeypatch):
    clock = [time.time()]
    monkeypatch.setattr(time, "time", lambda: clock[0])
    return lambda hours: clock.append(clock.pop() + hours * 3600)


def test_a_fight_is_told_by_its_foes_its_length_and_who_fell(table):
    table.play("start", "settle", 'set "Rat 1","Rat 3" wounds=2')
    while table.state.table.round < 2:
        table.play("next", "settle")
    table.play("set Finn wounds=4", "end", "remove Rat", "set Finn wounds=0")
    assert passages(table)["Fight 1: against Rat ×3"] == (
        "It lasted 2 rounds.",
        "Rat ×2 fell.",
        "Finn went down in round 2.",
    )


def test_an_unfinished_fight_and_a_fall_outside_one_are_told_as_such(table):
    told = passages(table.play("set Finn wounds=4", "start", "settle"))
    assert told["Outside a fight"] == ("Finn fell.",)
    assert told["Fight 1: against Rat ×3"][0] == "It is unfinished, after 1 round."


def test_of_all_a_heros_rolls_only_the_widest_success_and_failure_are_told(table):
    for dice in ("1,3", "1,2", "2,4", "3,4", "2,3"):
        table.play(f"roll Mara Climb dice={dice}", "settle")
    told = passages(table.play('roll "Rat 1" Gnaw dice=1,2'))
    assert told["Best rolls"] == ("Mara succeeds at Climb (2 against 4).",)
    assert told["Worst rolls"] == ("Mara fails at Climb (12 against 4).",)


def test_a_failure_that_was_turned_is_no_longer_a_failure(table):
    assert "Worst rolls" in passages(table.play("roll Mara Climb dice=2,3"))
    assert "Worst rolls" not in passages(table.play("choose Mara spend"))


def test_players_are_told_of_a_felling_blow_without_its_target_number(sit):
    table = sit("savage", "add Mara", "add Rat npc=yes wild=no", "setting auto_npcs=yes")
    table.play("attack Mara Rat dice=3,11", "choose Mara damage dice=3,11")
    (blow,) = passages(table, Audience.TABLE)["Felling blows"]
    assert blow.startswith("Mara") and blow.endswith("Rat fell.") and "Toughness" not in blow


def test_awards_are_told_once_each(table):
    told = passages(table.play("award 2", "award 2 Mara"))
    assert told["Awards and gains"] == ("Mara gains 2 XP. (×2)", "Finn gains 2 XP.")


def test_the_ledger_says_who_gained_and_spent_and_why():
    tallies = [
        Tally("Finn", "Bennies", 1, "Joker"),
        Tally("Mara", "Bennies", -1, "Soak"),
        Tally("Mara", "Bennies", 1, "Joker"),
        Tally("Mara", "Bennies", -1, "Soak"),
        Tally("Mara", "Power Points", -3, "Bolt"),
    ]
    ledger = ledger_of("Bennies", tallies)
    assert ledger.by_name == (
        Account("Mara", 1, 2, (("Joker", 1), ("Soak", -2))),
        Account("Finn", 1, 0, (("Joker", 1),)),
    )
    assert ledger.by_reason[0] == Account("Joker", 2, 0, (("Finn", 1), ("Mara", 1)))


def test_the_ledger_agrees_with_the_sheet_after_play_and_undo(table):
    random = Random(1)
    for _ in range(60):
        if table.do("roll Mara Climb").pending:
            table.do("choose Mara spend")
        if random.random() < 0.2:
            table.play("undo", "settle")
    (mara,) = recap(table).ledger.by_name
    assert mara.gained and mara.spent
    assert 3 + mara.gained - mara.spent == table.state.characters["Mara"].karma


def test_a_new_game_night_or_six_idle_hours_begin_another_recap(wait, table):
    for hours, command in ((0, DOUBLES), (5.9, DOUBLES), (6.1, DOUBLES), (0, "session")):
        wait(hours)
        table.do(command)
    found = [(n.number, recap_of(table.live.game, n, Audience.GM).ledger) for n in played(table)]
    gains = [(number, sum(one.gained for one in ledger.by_name)) for number, ledger in found]
    assert gains == [(2, 0), (1, 1), (1, 2)]


def test_an_evening_of_preparation_is_not_a_night(wait, table):
    assert list(played(table)) == []
    table.do(DOUBLES)
    wait(48)
    table.do("add Ogre npc=yes")
    assert recap(table).ledger.by_name[0].label == "Mara"


def test_what_is_hidden_makes_no_difference_to_a_players_recap(sit):
    def told(*secrets):
        table = sit("five-by-five", *PARTY, "rule npc_karma=yes", "add Ghoul npc=yes hidden=yes")
        table.play(DOUBLES, *secrets, "start", "settle", "end")
        return [as_markdown("", recap(table, seen)) for seen in (Audience.TABLE, Audience.GM)]

    plain = told()
    secret = told(
        "roll Ghoul Lurk dice=1,1",
        "set Ghoul wounds=2",
        'roll "Rat 1" Gnaw dice=1,1',
        "roll Finn Listen dice=4,3 secret=yes",
    )
    assert secret[0] == plain[0]
    assert all(text in secret[1] for text in ("Ghoul fell.", "| Rat 1 | 1 |", "Finn fails"))


def test_tonights_recap_reads_no_more_of_a_long_campaign_than_of_a_short_one(table, monkeypatch):
    def entries_read(more_nights):
        table.play(*([DOUBLES] * 20 + ["session"]) * more_nights, DOUBLES)
        opened, read, entries = table.reopened(), [], table.store.entries
        with monkeypatch.context() as patch:
            patch.setattr(
                table.store, "entries", lambda *a: read.extend(entries(*a)) or entries(*a)
            )
            recap(opened)
        return len(read)

    assert 0 < entries_read(5) == entries_read(20)


@pytest.mark.parametrize(
    "name",
    ["<b>Bo</b>", "*a* _b_ `c`", "[a](http://b.test)", "a | b", "# a #", "1. a", "- a", "&amp; \\"],
)
def test_a_name_stays_text_in_markdown(sit, name):
    table = sit("five-by-five")
    table.do([line("add", name), line("roll", name, "Climb", dice="1,1")])
    table.do("award 1")
    tokens = MarkdownIt().enable("table").parse(as_markdown(name, recap(table)))
    inline = [token.children for token in tokens if token.type == "inline"]
    assert {child.type for children in inline for child in children} == {"text"}
    texts = ["".join(child.content for child in children) for children in inline]
    assert {f"{name}: Game night 1", f"{name} gains 1 XP.", name} <= set(texts)


def test_the_command_prints_the_last_night_or_the_one_asked_for(table, tmp_path, capsys):
    def printed(*options):
        code = run(["recap", table.record.name, "--db", str(tmp_path / "table.db"), *options])
        return code or 0, "".join(capsys.readouterr())

    table.play(DOUBLES, "session", "award 1")
    assert "Game night 2" in (last := printed()[1]) and "Doubles" not in last
    assert "| Mara | 1 | 0 | Doubles (+1) |" in printed("--night", "1")[1]
    code, message = printed("--night", "7")
    assert code == 2 and "Nothing was played on game night 7" in message


def test_the_guide_shows_a_real_recap(table):
    guide = (ROOT / "docs" / "prep.md").read_text(encoding="utf-8")
    table.play(DOUBLES, "roll Mara Climb dice=2,3", "choose Mara spend", "start", "settle")
    table.play("set Rat wounds=2", "end", "roll Mara Climb dice=1,2", "award 2")
    day = re.compile(r"\w+day \d+ \w+ \d{4}")
    assert day.sub("", as_markdown("Wrackmouth", recap(table))) in day.sub("", guide)
