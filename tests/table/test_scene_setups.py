"""Setting a scene up, saving it in Prep, and the samples' adventures."""

import pytest

from tablehand.core.language.line import line
from tablehand.core.layouts.setups import Dials
from tablehand.core.refusal import Refusal
from tablehand.games import game_names
from tablehand.table.buttons.hands import hand_of
from tablehand.table.buttons.previews import preview
from tablehand.table.buttons.roll_cards import roll_card
from tablehand.table.buttons.setups import scene_kinds
from tablehand.table.history.exports import export_campaign, restore_campaign
from tablehand.table.packs.moving import Destination
from tablehand.table.prep.encounters import Prep, encounter_of, start_scene, warnings_about
from tablehand.table.viewing.viewers import DISPLAY, THE_GM
from tablehand.table.viewing.views import View
from tests.support.random_play import sample_sitting
from tests.support.tables import Sitting, player


@pytest.fixture
def bridge(store):
    return sample_sitting(store, "savage", 1)


def view_of(table, viewer=THE_GM):
    return View(table.live.game, table.state, viewer)


def prep_of(table):
    return Prep(table.store, table.live.game, table.record.id)


def set_up(table, kind, /, **chosen):
    dials = Dials(chosen)
    return scene_kinds(table.live.game)[kind].set_up(view_of(table).play, dials), dials.added


def scene_moves(table, name):
    view = view_of(table, player(name))
    return {one.label: one for one in hand_of(view, view.play.characters[name]).scene}


@pytest.mark.parametrize("game", game_names())
def test_every_choice_on_every_form_gives_a_line_that_the_table_takes(store, game):
    table = sample_sitting(store, game, 1)
    for kind in scene_kinds(table.live.game):
        usual, dials = set_up(table, kind)
        assert not preview(view_of(table), usual.line).problem
        for dial in dials:
            texts = {
                "text": ["A “quoted” title"],
                "number": ["-999", "999", "many"],
                "switch": ["yes"],
            }.get(dial.look, [dial.after_tap(one.value) for one in dial.values[:12]])
            lines = [set_up(table, kind, **{dial.key: text})[0].line for text in texts]
            assert any(one != usual.line for one in lines), (kind, dial.key)
            assert not any(preview(view_of(table), one).problem for one in lines), lines


def test_a_party_needs_a_token_for_each_hero_in_each_round(bridge):
    setup, _ = set_up(bridge, "Dramatic Task", who="Mara,Finn", rounds="4", skill="Stealth")
    assert setup.line == line(
        "task", "The task", "Mara", "Finn", tokens=8, rounds=4, skill="Stealth"
    )
    assert 0 < setup.chance < 1


def test_the_chance_of_a_long_task_waits_to_be_asked_for_or_is_too_large(bridge):
    long = {"size": "Other", "tokens": "2", "rounds": "5"}
    assert set_up(bridge, "Dramatic Task", **long)[0].chance is None
    assert set_up(bridge, "Dramatic Task", **long, count="yes")[0].chance > 0.5
    assert "too large" in set_up(bridge, "Dramatic Task", rounds="8", count="yes")[0].remark


def test_an_argument_needs_someone_to_argue_with(store):
    with pytest.raises(Refusal, match="Add a character first"):
        set_up(Sitting.new(store, "savage").play("add Mara"), "Social Conflict")


@pytest.mark.parametrize(
    ("opening", "label", "scene", "key", "after"),
    [
        (
            "task Sluice tokens=9 rounds=3 skill=stealth",
            "Work on it with Stealth",
            "task",
            "tokens",
            2,
        ),
        ("quick Ambush Finn", "Use Stealth", "quick", "tokens", 2),
        ("chase Finn Tollman", "Move", "chase", "moved", ["Finn"]),
    ],
)
def test_a_players_leading_move_is_their_part_in_the_scene(
    bridge, opening, label, scene, key, after
):
    bridge.play("set Finn bennies=0", "rule crit_benny=no consolation_benny=no")
    cards = {"task": " cards=KS,QS,JS,10S", "chase": " cards=KS,QS"}
    bridge.do(opening + cards.get(scene, ""))
    bridge.do(str(scene_moves(bridge, "Finn")[label].line) + " dice=9,2", player("Finn"))
    assert view_of(bridge).table()[scene][key] == after


def test_a_hero_fights_for_their_commander_who_leads_the_clash(bridge):
    bridge.do('battle Mara "Sergeant Crake" tokens=8,10')
    for name, label in ("Finn", "Fight for Mara"), ("Mara", "Lead the clash"):
        assert {one.label: one.problem for one in scene_moves(bridge, name).values()} == {label: ""}


def test_no_scene_shows_a_hidden_character(bridge):
    thing = '"The Thing Below"'
    bridge.play(f"social Toll vs={thing}", f"battle Mara {thing} tokens=5,5")
    bridge.do(f"chase Mara {thing} cards=KS,QS")
    assert bridge.state.characters["The Thing Below"].hidden
    drawn = {
        viewer: str(list(bridge.live.game.panels(view_of(bridge, viewer).play)))
        for viewer in (THE_GM, DISPLAY, player("Mara"))
    }
    assert [viewer for viewer, text in drawn.items() if "Thing" in text] == [THE_GM]
    assert "Thing" not in str(scene_moves(bridge, "Mara"))


@pytest.mark.parametrize("game", game_names())
def test_a_samples_scenes_start_one_after_another(store, game):
    table = sample_sitting(store, game, 1)
    scenes = prep_of(table).adventure()
    assert [one.place for one in scenes] == [1, 2, 3, 4]
    for scene in scenes:
        play = view_of(table).play
        assert not warnings_about(scene, Destination(play))
        table.do(start_scene(scene, play))
        assert table.state.table.scene == scene.name
        if table.state.pending:
            table.do("settle")
        if table.state.table.round:
            table.do("end force=yes")


def test_an_adventure_stays_with_its_campaign_and_its_export(store, bridge):
    other = Sitting.new(store, "savage")
    data = b"".join(export_campaign(store, bridge.record))
    restored = Sitting(store, restore_campaign(store, data, "Again"))
    assert prep_of(restored).adventure() == prep_of(bridge).adventure()
    assert prep_of(other).all() == []
    prep_of(bridge).discard("The last mile")
    assert (len(prep_of(bridge).all()), len(prep_of(restored).all())) == (3, 4)


def test_a_saved_scene_is_with_the_npcs_that_it_brings_even_if_they_are_renumbered(bridge):
    play = view_of(bridge).play
    opening = [line("social", "Toll", vs="Tollman 2")]
    saved = encounter_of(play, "Toll", play.members("Tollman"), opening=opening)
    bridge.do(start_scene(saved, play))
    assert bridge.state.table.social.vs == "Tollman (2) 2"


@pytest.mark.parametrize("entrance", ['set "The Thing Below" hidden=no', 'start "The Thing Below"'])
def test_a_fear_check_is_offered_when_the_creature_is_revealed_or_joins_a_fight(bridge, entrance):
    def offered():
        due = bridge.live.game.due(view_of(bridge).play)
        return [one.line for prompt in due for one in prompt.buttons if one.line.verb == "fear"]

    bridge.play("start", "settle")
    assert offered() == []
    bridge.do(entrance)
    assert offered() == [line("fear", by="The Thing Below")]


def test_the_move_says_who_has_already_worked_in_this_round(bridge):
    def worked(name):
        return any("Already worked" in one.detail for one in scene_moves(bridge, name).values())

    bridge.do("task Sluice Mara Finn tokens=9 rounds=3 cards=KS,QS")
    bridge.play("roll Finn Stealth task=yes dice=5,2", "settle")
    assert (worked("Finn"), worked("Mara")) == (True, False)
    bridge.play("next", "next cards=JS,10S")
    assert not worked("Finn")


def test_a_tap_moves_a_power_off_its_caster_and_further_taps_add_at_a_price(bridge):
    def recipients(target):
        cast = line("cast", "Odile", "Boost Trait", target=target, trait="Fighting")
        controls = roll_card(view_of(bridge, player("Odile")), cast).controls
        aimed = next(one for one in controls if one.field.key == "target")
        return {one.value: (one.sets, one.detail) for one in aimed.choices}

    assert recipients("Odile")["Mara"] == ("Mara", "")
    assert recipients("Mara")["Finn"] == ("Mara,Finn", "+2 PP")


def test_no_power_is_prompted_for_until_rounds_are_counted(bridge):
    bridge.play("set Odile active=Witchlight:5", "set Tobin lowered=Strength:1")
    assert list(bridge.live.game.due(view_of(bridge).play)) == []
