"""What the pages are given to draw, and what players are not."""

import pytest

from tablehand.core.language.line import Line, line
from tablehand.games import load_game
from tablehand.table.buttons.roll_cards import roll_card
from tablehand.table.prep.encounters import Prep, start_scene
from tablehand.table.viewing.story import on_shelf
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View
from tests.support.random_play import sample_sitting
from tests.support.tables import player

GAME = load_game("pentra")
ADA = player("Ada")


def seen(table, viewer=THE_GM):
    return View(GAME, table.state, viewer).play


def controls(table, name, target=None):
    characters = table.state.characters
    return GAME.controls(seen(table), characters[name], characters.get(target))


@pytest.fixture
def sample(store):
    return sample_sitting(store, "pentra", 1)


def test_the_samples_heroes_follow_the_creation_rules(sample):
    heroes = [name for name, one in sample.state.characters.items() if not one.npc]
    assert [sample.do(f'check "{name}"').problems for name in heroes] == [[], [], []]


def test_a_sheet_and_its_outfit_make_the_same_character_again(sample, sit):
    sample.play("hurt Oriel 12", "set Dunnock size=tiny covers=none prone=yes armor_die=d4")
    sample.play('set "Captain Marl" state=dead', "kit Dunnock Water die=empty")
    other, play = sit("pentra", packs=["saltglass"]), seen(sample)
    for name, one in sample.state.characters.items():
        other.do([Line("add", (name,), GAME.sheet(play, one)), *GAME.outfit(play, one)])
    old, new = (table.do("show").characters for table in (sample, other))
    assert {name: keys | {"group": None} for name, keys in old.items()} == new


def test_every_button_that_needs_no_form_is_carried_out(sample):
    sample.play("hurt Oriel 12", "set Dunnock armor_die=d6 karma=99", "settle")
    buttons = list(GAME.table_buttons(seen(sample)))
    buttons += [button for prompt in GAME.due(seen(sample)) for button in prompt.buttons]
    buttons += GAME.advances(seen(sample), sample.state.characters["Dunnock"])
    for name in ("Dunnock", "Mother Vesk"):
        own = controls(sample, name, "Raider 1")
        rolls = GAME.rolls(seen(sample), sample.state.characters[name])
        buttons += [*own.attacks, *own.actions, *(b for s in rolls for b in s.buttons)]
    for button in buttons:
        if not button.ask:
            sample.play([button.line], "undo")
    verbs = {button.line.verb for button in buttons}
    assert verbs >= {"stabilize", "heal", "repair", "cast", "use", "initiative", "rest", "advance"}


def test_each_weapon_keeps_its_place_and_takes_the_last_range_that_it_reaches(sample):
    def offered(target):
        attacks = controls(sample, "Oriel", target).attacks
        return [(one.label, one.line.option("range")) for one in attacks[:2]]

    (gun, usual), knife = offered("Raider 1")
    assert usual != "melee"
    sample.play('attack Oriel "Raider 1" range=close dice=2')
    sample.play('attack Oriel "Raider 2" weapon=Glassknife dice=2')
    assert offered("Raider 1") == [(gun, "close"), knife]
    assert offered("Raider 3") == [(gun, usual), ("Glassknife", "melee")]


def test_a_usage_die_is_a_meter_that_steps_down(sample):
    sample.do("use Oriel Water dice=1")
    meters = GAME.status(seen(sample), sample.state.characters["Oriel"]).meters
    assert [(m.value, m.look) for m in meters if m.label == "Water"] == [("d8", "die")]


def test_every_modifier_is_named_in_the_working(sit):
    table = sit("pentra", "add Ada shaken=yes", "add Bo", "add Orc npc=yes")
    text = table.do("attack Ada Orc edge=yes support=Bo cover=2 aim=yes at=legs dice=5,3,2").text
    for part in ("+3 Advantage", "+2 support from Bo", "−2 cover", "+2 aim", "−2 at the legs"):
        assert part in text
    assert "−2 Shaken = 6 against Evasion 9" in text


def test_the_evenings_karma_falls_due_for_those_present_until_it_is_awarded(sit):
    table = sit("pentra", "add Ada", "add Bo away=yes")
    assert not list(GAME.due(seen(table)))
    table.do("roll Ada Might")
    (prompt,) = GAME.due(seen(table))
    characters = table.do([prompt.buttons[0].line]).characters
    assert (characters["Ada"]["karma"], characters["Bo"]["karma"]) == (2, 0)
    assert not list(GAME.due(seen(table)))


def test_a_player_is_sent_the_same_whatever_an_npcs_numbers(sit):
    def sent(numbers):
        table = sit("pentra", "add Ada", f"add Orc npc=yes {numbers}", "add Spy npc=yes hidden=yes")
        table.do("start Ada Orc Spy dice=6,3,2")
        replies = [table.do("attack Ada Orc dice=12", ADA).as_dict()]
        replies += [table.live.run(line, ADA).as_dict() for line in REFUSED]
        return replies, GAME.status(seen(table, ADA), table.state.characters["Orc"])

    assert sent("health=9 evasion=7 armor=1 edge=2 armor_die=d6") == sent(
        "evasion=10 initiative=d8"
    )


REFUSED = ("roll Ada Might support=Orc", "repair Ada Orc", "odds attack Ada Orc")


def test_players_are_not_told_of_an_npcs_usage_check(sit):
    table = sit("pentra", "add Ada", "add Orc npc=yes armor=1", "setting auto_npcs=yes")
    assert "Armor" in table.do("attack Ada Orc dice=9").text
    assert "Armor" not in table.do("attack Ada Orc dice=9", ADA).text


@pytest.mark.parametrize("dice", ["3", "3,3", "3,3,3", "3,99"])
def test_a_player_who_opens_a_round_cannot_key_in_the_npcs_dice(sit, dice):
    table = sit("pentra", "add Ada", "add Spy npc=yes hidden=yes", "start Ada Spy dice=2,5", "next")
    error = table.refused(f"next dice={dice}", ADA)
    assert error.code == "forbidden"
    assert "Spy" not in error.message
    assert table.do("next", ADA).table["round"] == 2


def test_threats_and_secret_lore_are_the_gms(sit):
    table = sit("pentra", packs=["saltglass"])
    error = table.refused('add Ada from="Pane Crabb"', ADA)
    assert '"Pane Crab"' not in error.message
    assert table.do("add Ada from=Cantor", ADA).characters["Ada"]["origin"] == "Tidemarked"
    views = (View(GAME, table.state, who) for who in (THE_GM, ADA))
    gm, own = ({lore.title for lore in on_shelf(view, "lore")} for view in views)
    assert gm - own == {"What the Glass Holds"}
    assert "The Ebb" in own


def test_a_hero_who_joins_late_is_in_the_adventures_every_fight(sample):
    sample.do("add Tam")
    scenes = Prep(sample.store, GAME, sample.record.id).adventure()
    for scene in scenes[1:3]:
        assert "Tam" in sample.do(start_scene(scene, seen(sample))).table["order"]


def test_the_samples_archer_is_offered_a_check_of_ammo(sample):
    sample.play("start", 'attack Oriel "Raider 1" dice=2', "end")
    assert "Oriel has been shooting." in [prompt.text for prompt in GAME.due(seen(sample))]


def card(table, sent):
    return roll_card(View(GAME, table.state, THE_GM), sent)


def test_no_one_is_offered_the_support_of_their_foes(sample):
    def keys(name, target):
        return [one.field.key for one in card(sample, line("attack", name, target)).controls]

    assert "support" in keys("Oriel", "Captain Marl")
    assert "support" not in keys("Captain Marl", "Oriel")


def test_a_blaze_of_glory_offers_the_foes_first(sample):
    (question,) = sample.do("hurt Oriel 12").pending
    target, _ = card(sample, line("choose", "Oriel", "blaze", id=question["id"])).leading
    assert [one.value for one in target.choices][-2:] == ["Raider 4", "Captain Marl"]


def test_initiative_rolled_ahead_shows_until_it_is_used(sit):
    def badges():
        return [one.label for one in GAME.status(seen(table), table.state.characters["Ada"]).badges]

    table = sit("pentra", "add Ada", "initiative Ada dice=4")
    assert badges() == ["Next Initiative 4"]
    table.do("start")
    assert badges() == []


def test_the_shop_sells_no_second_of_a_weapon(sample):
    buy, _ = GAME.shop(seen(sample), sample.state.characters["Oriel"])
    names = {ware.line.words[1] for ware in buy.wares}
    assert names & {"Springbow", "Sling", "Water"} == {"Sling", "Water"}


def test_cover_and_darkness_say_each_penalty_once(sample):
    card = roll_card(View(GAME, sample.state, THE_GM), line("attack", "Oriel", "Raider 1"))
    chips = {
        control.field.key: [(one.label, one.detail) for one in control.choices]
        for control in card.controls
    }
    assert chips["cover"] == [("−1", ""), ("−2", ""), ("−3", ""), ("−4", "")]
    assert chips["dark"] == chips["cover"][:3]
