"""What a phone's dock, its moves and the feed say of the moment."""

import re
from html import unescape

import pytest
from msgspec import to_builtins

from tablehand.table.language.lines import read_line

HEROES = (
    "add Mara Fighting=d8 Spirit=d6 Athletics=d6",
    "weapon Mara Sword damage=Str+d8",
    "add Tobin Athletics=d6 Spirit=d6",
    "add Orc npc=yes Fighting=d6 Strength=d6",
    "weapon Orc Spear damage=Str+d6",
)


@pytest.fixture
def table(server, lay):
    return lay(server, *HEROES, game="savage")


def parts(person, pattern):
    """The words of each part of their screen that matches."""
    found = re.findall(pattern, person.get("table").text, re.DOTALL)
    return [" ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split()) for html in found]


def dock(player):
    return parts(player, r'<section class="dock.*?</section>')[0]


def entries(person):
    return parts(person, r'<li id="entry-.*?</li>')


def moves(player, look=""):
    return parts(player, rf'<div class="move {look}">.*?</div>')


def step(table, *texts):
    """Several lines as one step, as a button sends them."""
    reply = table.gm.tap(lines=to_builtins([read_line(text) for text in texts])).json()
    assert reply["ok"], reply


def undo_label(gm):
    return parts(gm, r'<button type="button" id="undo".*?</button>')[0]


def test_a_move_does_not_cost_what_closing_an_earlier_question_pays(table):
    table.gm.do(
        'add Odile Spellcasting=d8 pp=10 edges="Arcane Background (Magic)"',
        "weapon Odile Staff damage=Str+d4",
        "power Odile Spark cost=1 damage=2d6",
    )
    odile = table.player("Odile")
    table.gm.do("cast Odile Spark target=Orc dice=2,3")
    assert "Let it stand?" in dock(odile)
    offered = {move.split()[0]: move for move in moves(odile)}
    assert "PP" not in offered["Staff"]
    assert "1 PP" in offered["Spark"]


def test_what_a_closed_question_tells_is_in_the_entry_that_asked_it(table):
    table.gm.do("support Mara Tobin Athletics dice=5,2", "support Mara Tobin Athletics dice=2,3")
    failed, succeeded = entries(table.gm)[:2]
    assert "fails to support" in failed
    assert "Tobin has +1" not in failed
    assert "Tobin has +1" in succeeded


def test_fear_settled_as_the_fight_ends_is_told_apart_and_in_the_dock(table):
    mara = table.player("Mara")
    table.gm.do("start cards=2C,3C,4C", "fear Mara", "choose Mara roll dice=2,3")
    step(table, "settle", "end")
    ending, fear = entries(table.gm)[:2]
    assert "The fight is over" in ending
    assert "Mara" not in ending
    assert "Mara takes fright." in fear
    assert "Mara takes fright." in dock(mara)
    assert "The fight is over" in undo_label(table.gm)


def test_a_hero_is_told_what_came_of_their_own_fright_among_several(table):
    mara = table.player("Mara")
    table.gm.do("fear Mara Tobin")
    for name, fright in ("Mara", 19), ("Tobin", 5):
        table.gm.do(f"choose {name} roll dice=2,3", f"choose {name} keep")
        table.gm.do(f"choose {name} roll dice={fright}")
    assert "Mara gains a Minor Phobia." in dock(mara)
    assert "Tobin is" not in dock(mara)


def test_a_reroll_that_is_no_better_says_so(table):
    mara = table.player("Mara")
    table.gm.do("roll Mara Athletics dice=3,2", "choose Mara reroll dice=2,1")
    assert "The reroll (2, 1) is no better." in dock(mara)


def test_a_hero_is_told_who_hit_them_and_what_came_of_it(table):
    mara = table.player("Mara")
    table.gm.do("roll Mara Athletics dice=5,2", "settle")
    table.gm.do("attack Orc Mara dice=7", "choose Orc damage dice=2,3")
    assert "Orc hits Mara." in dock(mara)
    assert "Mara is Shaken" in dock(mara)


def test_moves_are_greyed_while_a_question_holds_them_up(table):
    mara = table.player("Mara")
    assert not moves(mara, "refused")
    table.gm.do("damage Mara 9")
    assert "Sword Waiting for Mara to answer" in moves(mara, "refused")


def test_a_turn_that_the_gm_holds_up_cannot_be_ended(server, lay):
    table = lay(
        server, "add Isaude Cutlass=Ad:attack karma=0", "add Wrecker npc=yes Dodge=Jo:defend"
    )
    table.gm.do("start", "choose Isaude roll dice=1,2", "next", "attack Isaude Wrecker dice=1,2")
    isaude = table.player("Isaude")
    assert "Waiting for the GM" in dock(isaude)
    assert "end turn" not in dock(isaude).lower()


def test_undo_names_the_scene_that_a_step_opened(table):
    step(table, "add Hound npc=yes", 'note "Lamps show." scene="The last mile"', "start")
    assert undo_label(table.gm) == "Undo The scene: The last mile."


def test_a_spell_has_one_badge_on_its_caster(table):
    table.gm.do(
        'add Odile Spellcasting=d8 pp=10 edges="Arcane Background (Magic)"',
        'power Odile "Boost Trait"',
        'cast Odile "Boost Trait" target=Odile,Mara trait=Vigor dice=5,2',
        "settle",
    )
    badges = parts(table.player("Odile"), r'class="badges conditions".*?</button>')[0]
    assert "Boost Trait · Vigor · 5 rounds" in badges
    assert badges.lower().count("boost") == 1


def test_whoever_is_on_hold_is_still_in_the_fight_and_can_be_aimed_at(table):
    table.gm.do("start cards=AS,3C,KS", "hold Mara")
    assert parts(table.gm, r'aria-label="Target".*?</div>')[0].endswith("Mara Tobin")
    screen = table.gm.get("table", who="Mara", at="1 Orc").text
    assert "Not in the fight" not in screen
    assert "Join the fight" not in screen


def test_starting_a_fight_first_settles_who_notices_an_ambush(table):
    start = r'<button type="button" id="start".*?</button>'
    table.gm.do("roll Mara Athletics dice=3,2")
    assert parts(table.gm, start) == ["Start a fight"]
    table.gm.do("surprise Mara Tobin by=Orc")
    assert parts(table.gm, start) == ["Settle and start"]


def test_a_player_ends_the_turns_of_a_group_that_attacked_as_one(table):
    mara = table.player("Mara")
    table.gm.do("add Guard npc=yes count=3 Fighting=d6", "remove Tobin")
    [seat] = table.seats()
    table.gm.form("seat", seat=seat.id, answer="give", ally="Guard")
    table.gm.do("start cards=2C,3C,AS", "attack Guard Orc dice=2,2,2", "settle")
    assert "End 3 turns" in dock(mara)


def test_a_gain_leaves_the_dock_with_the_roll_that_earned_it(table):
    mara = table.player("Mara")
    table.gm.do("rule crit_benny=yes", "roll Mara Athletics dice=1,1")
    assert "+1 Benny" in dock(mara)
    table.gm.do("attack Orc Mara dice=7", "choose Orc damage dice=2,3")
    assert "+1 Benny" not in dock(mara)


def test_a_roll_that_cannot_win_says_so(server, lay):
    table = lay(server, "add Tam Survival=1", "add Marl Survival=1", game="pentra")
    marl = table.player("Marl")
    table.gm.do("roll Tam Survival vs=Marl mod=50", "settle Tam")
    assert "Roll Survival 0% to win" in dock(marl)


def test_the_story_that_opens_a_fight_stands_above_its_first_round(table):
    step(table, 'note "Lamps show." scene="The last mile"', "start")
    assert entries(table.gm)[0].startswith("The scene: The last mile. Lamps show. A fight begins.")


def test_undo_names_the_putting_away_of_a_finished_call(table):
    table.gm.do("call Notice", "settle", "call Notice remove=yes")
    assert undo_label(table.gm) == "Undo The results of the call for Notice are put away."


def test_a_move_that_opens_its_card_is_greyed_too_if_the_rules_forbid_it(table):
    table.gm.do("weapon Mara Bomb skill=Athletics damage=2d6 blast=yes", "set Mara shaken=yes")
    refused = moves(table.player("Mara"), "refused")
    assert "Bomb … Mara is Shaken, and cannot take an action." in refused


@pytest.mark.parametrize("answered_for", ["yes", "no"])
def test_the_roll_that_ends_a_scene_stays_with_its_action(table, answered_for):
    mara = table.player("Mara")
    table.gm.do(f"setting auto_npcs={answered_for}", "social Toll vs=Orc rounds=1")
    table.gm.do("roll Mara Persuasion social=yes dice=3,5", "settle")
    ending, argument = entries(table.gm)[:2]
    assert "The Social Conflict" in ending
    assert re.search("Wild Die d6 rolls 5.*Spirit d4 rolls", argument)
    assert "Spirit d4 rolls" not in ending
    assert "Mara" in dock(mara)
    ids = re.findall(r'<li id="(entry-[^"]+)"', table.gm.get("table").text)
    assert len(set(ids)) == len(ids)


@pytest.mark.parametrize(
    "line",
    [
        "roll Mara Spirit dice=1,2",
        "roll Mara Spirit dice=5,2",
        "call Spirit Mara",
        "call Spirit Tobin",
        "fear Mara",
        "attack Mara Orc dice=7,2",
    ],
)
def test_traits_are_greyed_just_when_a_question_would_refuse_their_roll(table, line):
    mara = table.player("Mara")
    table.gm.do(line)
    greyed = "stack tight waiting" in mara.get("table").text
    error = mara.send("roll Mara Athletics").json().get("error", {})
    assert greyed == (error.get("code") == "question_open")


def test_a_member_on_hold_has_a_row_apart_from_their_group(table):
    table.gm.do("add Rat npc=yes count=2", "start Mara Rat cards=KS,2H", "next", 'hold "Rat 1"')
    rats = [row for row in parts(table.gm, r'<li id="band-.*?</li>') if "Rat" in row]
    assert [("Rat 1" in row, "On Hold" in row) for row in rats] == [(False, False), (True, True)]


@pytest.mark.parametrize(("game", "trait"), [("pentra", "Might"), ("five-by-five", "Climb")])
def test_the_evenings_award_can_be_put_off_for_an_hour(server, lay, game, trait):
    gm = lay(server, "add Ada", f"roll Ada {trait}", "settle", game=game).gm
    page = unescape(gm.get("table").text)
    assert "awarded" in page
    later = int(re.search(r'"later": ?"(\d+)"', page)[1])
    assert "awarded" not in gm.get("table", later=later).text
    assert "awarded" in gm.get("table", later=later - 3600).text


@pytest.mark.parametrize(
    ("game", "felled"),
    [("savage", "incapacitated=yes"), ("pentra", "state=dead"), ("five-by-five", "wounds=2")],
)
def test_the_gm_is_offered_the_end_of_a_fight_once_its_last_foe_falls(server, lay, game, felled):
    gm = lay(server, "add Ada", "add Rat npc=yes count=2", "start", "settle", game=game).gm
    gm.do(f'set "Rat 1" {felled}')
    assert "No foe is left standing." not in gm.get("table").text
    gm.do(f'set "Rat 2" {felled}', "next", "settle")
    assert "No foe is left standing." in gm.get("table").text
    gm.do("end")
    assert "No foe is left standing." not in gm.get("table").text


def test_the_gm_screen_does_not_open_on_someone_who_has_fallen(table):
    table.gm.do("add Rat npc=yes", "set Orc incapacitated=yes")
    [picked] = parts(table.gm, r'<li id="band-[^>]*picked.*?</li>')
    assert "Rat" in picked
