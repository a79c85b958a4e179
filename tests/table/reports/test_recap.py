"""A night's recap and its ledger."""

import re
import time
from random import Random

import pytest
from markdown_it import MarkdownIt

from tablehand.cli.app import run
from tablehand.core.language.line import line
from tablehand.core.model.facts import Audience
from tablehand.games import game_names
from tablehand.table.reports.ledger import Account
from tablehand.table.reports.nights import nights
from tablehand.table.reports.recap import recap_of
from tablehand.table.reports.recap_markdown import as_markdown
from tests.support import ROOT
from tests.support.random_play import RandomPlayer, sample_sitting

PARTY = ("add Mara Climb=Jo karma=3", "add Finn", "add Rat npc=yes count=3")
DOUBLES = "roll Mara Climb dice=3,3"


def played(table, clearance=Audience.GM):
    return nights(table.live, table.live.present, clearance)


def recap(table, clearance=Audience.GM):
    return recap_of(table.live.game, next(played(table, clearance)), clearance)


def passages(table, clearance=Audience.GM):
    told = recap(table, clearance)
    scenes = {scene.title: tuple(line.text for line in scene.lines) for scene in told.scenes}
    return scenes | {passage.title: passage.lines for passage in told.passages}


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
        "Finn went down in round 2.",
        "Rat ×2 fell.",
        "It lasted 2 rounds.",
    )


def test_notes_and_scenes_are_told_in_order_and_then_loot_and_advances(table):
    table.play("note They land.", "start", "settle", "note It floods.", "end", "item Mara Lamp")
    table.play("award 9 Mara", "advance Mara Climb force=yes", "note They leave.")
    told = passages(table)
    assert list(told)[:5] == ["The story", "Fight 1: against Rat ×3", "Later", "Loot", "Advances"]
    assert (told["The story"], told["Later"]) == (("They land.",), ("They leave.",))
    assert told["Fight 1: against Rat ×3"][0] == "It floods."
    assert told["Loot"] == ("Mara has Lamp.",)


@pytest.mark.parametrize(
    ("game", "falls", "dies"),
    [("savage", "incapacitated=yes", "dead=yes"), ("pentra", "state=dying", "state=dead")],
)
def test_a_death_is_told_where_it_came_and_in_the_summary(sit, game, falls, dies):
    table = sit(game, "add Mara", "add Finn", "add Ogre npc=yes", "note Night falls.")
    table.play(f"set Finn {falls}", "note No help comes.", f"set Finn {dies}", f"set Ogre {dies}")
    assert passages(table, Audience.TABLE)["The story"][1:] == (
        "Finn went down.",
        "No help comes.",
        "Finn died.",
        "Ogre died.",
    )
    assert recap(table).summary == "Mara and Finn had no fights. Finn died."
    assert recap(table.play("session")).summary == "Mara had no fights."


def test_another_kind_of_scene_is_told_by_its_own_name(sit):
    table = sit("savage", "add Mara", "task Bomb Mara tokens=4 rounds=3", "note It ticks.")
    told = recap(table.play("settle", "end", "note Silence."))
    scene, later = told.scenes
    assert "Bomb" in scene.title and scene.lines[0].text == "It ticks."
    assert later.title == "Later" and told.summary == "Mara had no fights."


def test_every_hero_who_was_there_is_named_whether_or_not_they_rolled(table):
    table.play("add Ash away=yes", "add Spy hidden=yes", DOUBLES)
    assert recap(table, Audience.TABLE).summary == "Mara and Finn had no fights."


def test_the_journal_opens_a_nights_recap_even_if_it_is_written_later(table):
    table.play(DOUBLES, "session", "journal Rain night=1", "journal Ghosts hidden=yes")
    for clearance, notes in ((Audience.GM, ["Ghosts", "Rain"]), (Audience.TABLE, [None, "Rain"])):
        assert [night.notes and night.notes.text for night in played(table, clearance)] == notes


def test_an_unfinished_fight_and_a_fall_outside_one_are_told_as_such(table):
    told = passages(table.play("set Finn wounds=4", "start", "settle"))
    assert told["The story"] == ("Finn went down.",)
    assert told["Fight 1: against Rat ×3"][0].startswith("It is unfinished, after 1 round.")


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


def test_healing_is_no_award(sit):
    table = sit("pentra", "add Ada health=5", "rest", "KARMA Ada 2")
    assert passages(table)["Awards and gains"] == ("Ada earns 2 Karma.",)


def test_the_ledger_knows_a_verb_in_any_case(table):
    (account,) = recap(table.play("note Dusk.", "SET Mara karma=5")).ledger.by_name
    assert account.parts == (("Set by hand", 2),)


def test_the_ledger_says_who_gained_and_spent_and_why(table):
    table.play("roll Finn Climb dice=1,1", DOUBLES, "roll Mara Climb dice=2,3", "choose Mara spend")
    ledger = recap(table.play("set Mara karma=9")).ledger
    parts = (("Set by hand", 7), ("Doubles", 1), ("Turned a failure", -2))
    assert ledger.by_name[0] == Account("Mara", 1, 2, parts, "3 → 9")
    assert Account("Doubles", 2, 0, (("Finn", 1), ("Mara", 1))) in ledger.by_reason


@pytest.mark.parametrize(
    ("game", "field", "reason"),
    [("savage", "bennies", "Reset"), ("pentra", "edge", "A new game night")],
)
def test_what_a_reset_takes_is_not_spent(sit, game, field, reason):
    table = sit(game, "add Mara")
    full = getattr(table.state.characters["Mara"], field)
    ledger = recap(table.play(f"set Mara {field}={full + 2}", "session")).ledger
    assert Account("Mara", 0, 0, ((reason, -2),), f"{full + 2} → {full}") in ledger.by_name
    assert ledger.by_reason == ()


def test_the_players_ledger_adds_up_when_karma_is_spent_in_secret(table):
    table.play(DOUBLES, "roll Mara Climb dice=2,3 secret=yes", "choose Mara spend", "session")
    _, first = played(table, Audience.TABLE)
    (mara,) = recap_of(table.live.game, first, Audience.TABLE).ledger.by_name
    assert mara == Account("Mara", 1, 2, (("Doubles", 1), ("Out of sight", -2)), "3 → 2")


@pytest.mark.parametrize("game", game_names())
@pytest.mark.parametrize("clearance", [Audience.TABLE, Audience.GM])
def test_after_random_play_every_heros_account_adds_up(store, game, clearance):
    table = sample_sitting(store, game, 1)
    hand, random = RandomPlayer(table, 1), Random(1)
    for _ in range(300):
        table.live.run([hand.line().having({"secret": "yes"} if random.random() < 0.2 else {})])
    recaps = (recap_of(table.live.game, one, clearance) for one in played(table, clearance))
    accounts = [one for told in recaps for one in told.ledger.by_name if one.held]
    assert accounts
    for account in accounts:
        began, ended = map(int, account.held.split(" → "))
        assert began + sum(amount for _, amount in account.parts) == ended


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
        "note It watches. hidden=yes",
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


@pytest.mark.parametrize(
    "text", ["<img src=x>", "\\\\<b>", "![a](http://b.test)", "```\n<b>", "<!--", "a\n\n<div>"]
)
def test_a_note_keeps_its_markdown_but_brings_no_html_or_image(table, text):
    table.do([line("note", f"**Rain** falls\n{text}")])
    html = MarkdownIt().render(as_markdown("", recap(table.play(DOUBLES))))
    assert "<strong>Rain</strong>" in html and "<h2>Karma</h2>" in html
    assert not re.search("<(img|b>|!|div)", html)


def test_the_command_prints_the_last_night_or_the_one_asked_for(table, tmp_path, capsys):
    def printed(*options):
        code = run(["recap", table.record.name, "--db", str(tmp_path / "table.db"), *options])
        return code or 0, "".join(capsys.readouterr())

    table.play(DOUBLES, "session", "award 1")
    assert "Game night 2" in (last := printed()[1]) and "Doubles" not in last
    assert "| Mara | 1 | 0 | Doubles (+1) |" in printed("--night", "1")[1]
    table.play("note They land.", "note The mate lies. hidden=yes")
    assert "> The mate lies.\n>\n> (GM only)" in printed()[1]
    assert "> They land." in (public := printed("--players")[1]) and "mate" not in public
    code, message = printed("--night", "7")
    assert code == 2 and "Nothing was played on game night 7" in message


def test_the_guide_shows_a_real_recap(table):
    guide = (ROOT / "docs" / "story.md").read_text(encoding="utf-8")
    table.play("note They climb down into the cellar.", DOUBLES, "roll Mara Climb dice=2,3")
    table.play("choose Mara spend", "start", "settle", "set Rat wounds=2", "end")
    table.play("item Finn Lantern", "roll Mara Climb dice=1,2", "award 2")
    day = re.compile(r"\w+day \d+ \w+ \d{4}")
    assert day.sub("", as_markdown("Wrackmouth", recap(table))) in day.sub("", guide)


def test_a_fight_is_not_against_those_who_fell_before_it(table):
    table.play("set Rat wounds=2", "add Wolf npc=yes", "start", "settle", "end")
    assert "Fight 1: against Wolf" in passages(table)


def test_how_a_challenge_came_out_is_part_of_the_story(table):
    table.play("challenge Wall need=2", *["roll Mara Climb challenge=Wall dice=1,2"] * 2)
    assert passages(table)["The story"] == ("Wall: won.",)


def test_a_scar_is_part_of_the_story(sit):
    table = sit("pentra", "add Ada Might=d8", "start dice=5", "hurt Ada 12", "choose Ada collapse")
    table.play("next", "end", "choose Ada roll dice=1")
    assert "Ada is scarred: Might falls to d10+2." in passages(table)["Later"]
