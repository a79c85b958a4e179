"""What is shown is what is sent: every control of every move and answer, in every game."""

import re
from contextlib import suppress
from random import Random

import pytest

from tablehand.core.chance.sources import Sampled
from tablehand.core.language.line import line
from tablehand.core.refusal import Refusal
from tablehand.games import game_names
from tablehand.table.buttons.drafts import Draft
from tablehand.table.buttons.hands import aim_of, hand_of, moves_of_kind
from tablehand.table.buttons.previews import odds_in_words, preview
from tablehand.table.buttons.questions import questions_for
from tablehand.table.buttons.roll_cards import roll_card
from tablehand.table.history.acts import ActBuilder
from tablehand.table.language.commands import verb_named
from tablehand.table.language.verbs import verbs_of
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View
from tests.support.random_play import RandomPlayer, sample_sitting
from tests.support.tables import player

# Lines that bring out more of each sample's controls, and then lines that each open a question.
SETUPS = {
    "savage": (
        [
            "weapon Finn Repeater skill=Shooting damage=2d6 range=12/24/48 rof=3",
            'set Tobin edges="Feint,Rabble-Rouser,Work the Room,Inspire,Natural Leader"',
            "weapon Mara Hatchet damage=Str+d6 range=3/6/12",
            'set Mara edges="Marksman,Champion,Woodsman,Breath weapon"',
            "set Finn Faith=d8 max_pp=40 pp=40 wounds=1",
            *(f"power Finn {power}" for power in ("Healing", "Deflection", "Smite", "Confusion")),
        ],
        ["damage Tobin 14", "roll Finn Notice dice=1,2", 'attack Mara "Tollman 1" dice=7,2'],
    ),
    "pentra": (
        ["set Dunnock health=5"],
        ["call Might Oriel", "hurt Oriel 9"],
    ),
    "five-by-five": (
        ["set Isaude style=dual wounds=1", "set Tamsin style=area", "challenge Climb"],
        ['attack "Wrecker 1" Isaude dice=1,2', "call other Tamsin"],
    ),
}
LASTING = {"band", "range"}
"""The range to a target is remembered, and the move then says so."""


@pytest.fixture
def sample(store):
    def sit_at(game, *lines):
        table = sample_sitting(store, game, 1)
        table.play(*lines)
        return table

    return sit_at


def view_of(table, viewer=THE_GM):
    return View(table.live.game, table.state, viewer)


def played(view, *lines):
    """What the GM is told of the lines, and the view that they leave, with fixed dice."""
    builder = ActBuilder(view.game, view.state, 1000)
    for sent in lines:
        builder.move(sent, view.viewer, Sampled(Random(3)))
    act, state = builder.finish("", 0)
    return [str(fact) for fact in act.facts], View(view.game, state, view.viewer)


def moves_of(view, name):
    """Each line that has a roll card, by its button's label and its verb."""
    character = view.play.characters[name]
    target = view.play.characters[aim_of(view, character).target]
    controls = view.game.controls(view.play, character, target)
    trait = view.game.rolls(view.play, character)[0].buttons[0]
    buttons = (*controls.attacks, *controls.actions, trait)
    rolling = (one for one in buttons if verb_named(view.game, one.line.verb).rolls)
    return {(one.label, one.line.verb): one.line for one in rolling if one.kind != "Spend Edge"}


def changes_of(view, sent):
    """The key and the new line of each thing that a tap can do on the open part of the card."""
    card = roll_card(view, sent)
    for control in (*card.leading, *card.circumstances):
        key = control.field.key
        choices = (*control.choices, *control.others[:1])
        texts = [choice.sets for choice in choices if not choice.chosen]
        for text in texts or (
            [str(int(control.text or 0) + 21)] if control.look == "number" else []
        ):
            yield key, Draft(view, sent).revised(key, text)


def assert_each_control_counts(view, sent, again):
    """`again` gives the line of the next roll. Gives the keys that were tried."""
    if preview(view, sent).problem:
        return set()
    plain = played(view, sent)
    tried = set()
    for key, changed in changes_of(view, sent):
        assert changed != sent
        if problem := preview(view, changed).problem:
            with pytest.raises(Refusal, match=re.escape(problem)):
                played(view, changed)
            continue
        told, after = played(view, changed)
        assert (told, after.state) != (plain[0], plain[1].state), changed
        shown = preview(view, changed).sum.modifiers
        assert all(str(modifier) in " ".join(told) for modifier in shown), changed
        if key not in LASTING and key not in sent.options:
            following = again(after)
            assert following is None or following.option(key) is None, changed
        tried.add(key)
    return tried


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        (
            "savage",
            "targets target trait band rof wild drop called cover light actions mod effect mods",
        ),
        ("pentra", "target range edge adv dis support aim cover allies at mod points"),
        ("five-by-five", "target also mp mod borderline assist heal challenge"),
    ],
)
def test_each_control_of_a_move_changes_the_roll_and_leaves_the_next_free(sample, game, expected):
    table = sample(game, *SETUPS[game][0])
    tried = set()
    for name in [name for name, one in table.state.characters.items() if not one.npc]:
        view = view_of(table, player(name))
        for label, sent in moves_of(view, name).items():
            tried |= assert_each_control_counts(
                view, sent, lambda after, name=name, label=label: moves_of(after, name).get(label)
            )
    assert tried >= set(expected.split())


@pytest.mark.parametrize("game", game_names())
def test_each_control_of_an_answer_changes_its_roll(sample, game):
    table = sample(game, *SETUPS[game][1])
    view = view_of(table)
    tried = set()
    for question in questions_for(view):
        for answer in question.answers:
            if answer.has_card:
                tried |= assert_each_control_counts(view, answer.line, lambda after: None)
    assert tried >= ({"mod", "edge", "adv", "dis", "support"} if game == "pentra" else {"mod"})


@pytest.mark.parametrize("game", game_names())
def test_any_line_at_any_table_has_a_card_or_a_refusal(sample, game):
    table = sample(game)
    names = list(table.state.characters)
    random = RandomPlayer(table, 1)
    drawn = 0
    for verb in verbs_of(table.live.game):
        sent = random.line()
        for view in view_of(table), view_of(table, player(names[0])):
            for one in sent, line(verb), line(verb, names[0]), line(verb, names[0], names[3]):
                with suppress(Refusal):
                    drawn += bool(roll_card(view, one).action)
        table.live.run([sent])
        for character in view_of(table).seen():
            hand_of(view_of(table), character)
    assert drawn > 20


def offered(view, sent):
    return {control.field.key for control in roll_card(view, sent).controls}


def test_a_card_offers_only_what_its_roll_takes(sample):
    savage = view_of(sample("savage"))
    assert "wild" in offered(savage, line("attack", "Finn", "Tollman 1", weapon="Knife"))
    assert not {"wild", "gangup"} & offered(savage, line("attack", "Finn", "Tollman 1"))
    assert "cover" not in offered(savage, line("cast", "Odile", "Witchlight"))
    five = view_of(sample("five-by-five"))
    assert "borderline" in offered(five, line("roll", "Isaude", "Sailor"))
    assert not {"borderline", "mp", "also"} & offered(five, line("attack", "Isaude", "Wrecker 1"))


def test_a_cast_names_its_target_and_its_cost_or_asks(sample):
    table = sample("savage", "power Odile Mend cost=3")
    view = view_of(table, player("Odile"))
    moves = moves_of_kind(view, table.state.characters["Odile"], "Powers", "Tollman 3")
    casts = {move.label: move for move in moves if move.line.verb == "cast"}
    assert casts["Spark"].detail == "Tollman 3 · 2d6 · 1 PP"
    assert [label for label, move in casts.items() if not move.line.option("target")] == ["Mend"]
    assert casts["Mend"].ask
    assert roll_card(view, casts["Spark"].line).payments == [("Power Points", "10 → 9")]


def test_a_power_stays_in_place_and_says_why_when_drain_is_empty(sample):
    table = sample("pentra")

    def moves():
        hand = hand_of(view_of(table), table.state.characters["Mother Vesk"])
        return {move.label: move.problem for move in hand.moves}

    before = moves()
    table.do('set "Mother Vesk" drain=empty')
    assert list(moves()) == list(before)
    assert "Drain Die is Empty" in moves()["Shatternote"]


def test_a_style_is_a_command_and_so_holds_for_the_defence(sample):
    table = sample("five-by-five", "start", "settle")
    (styles,) = hand_of(view_of(table), table.state.characters["Isaude"]).stances
    board = next(one for one in styles.buttons if one.label == "Sword and Board")
    table.do([board.line], player("Isaude"))
    (defend,) = table.do('attack "Wrecker 1" Isaude dice=1,2').pending
    assert defend["prompt"] == "Wrecker 1 hits Isaude. 1 wound about to land. Defending is free."


def test_a_players_card_is_the_same_whatever_the_npcs_numbers(sit):
    def card(numbers):
        table = sit(
            "savage", "add Mara", f"add Orc npc=yes {numbers}", "add Spy npc=yes hidden=yes"
        )
        return roll_card(view_of(table, player("Mara")), line("attack", "Mara", "Orc"))

    assert card("parry=2 toughness=3") == card("parry=90 toughness=900 size=8 edges=Block,Dodge")
    assert "Spy" not in repr(card(""))


@pytest.mark.parametrize(
    ("game", "sheet", "edit", "told"),
    [
        ("five-by-five", "Acrobat=Jo", "Acrobat=Ad", "Acrobat from Journeyman to Adept"),
        ("five-by-five", "", "Sword=No:attack", "Sword is now Novice (attack)"),
        ("five-by-five", "", "style=board", "Style from Plain to Sword and Board"),
        ("savage", "edges=Quick", "edges=Elan", "adds Elan and drops Quick (Edges)"),
        ("savage", "", "shaken=yes wounds=2", "Wounds from 0 to 2; now Shaken"),
        ("pentra", "poisoned=yes", "poisoned=no", "no longer Poisoned"),
    ],
)
def test_an_edit_is_told_in_plain_words(sit, game, sheet, edit, told):
    assert f"Mara: {told}." in sit(game, f"add Mara {sheet}").do(f"set Mara {edit}").text


def test_a_button_goes_without_odds_that_would_hold_up_its_page(sit):
    table = sit(
        "savage",
        "add Ila Shooting=d6",
        "weapon Ila Gun skill=Shooting damage=2d8 rof=2 range=12/24/48",
        "add Rex npc=yes",
        "add Truck npc=yes vehicle=yes toughness=14 size=4",
        "ride Rex Truck",
    )
    view = view_of(table, THE_GM)
    assert odds_in_words(view, line("attack", "Ila", "Truck", weapon="Gun"))
    burst = line("attack", "Ila", "Truck", weapon="Gun", rof=2)
    assert not preview(view, burst).problem
    assert not odds_in_words(view, burst)
