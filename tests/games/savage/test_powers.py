"""Every power and modifier does something or says that it does not; and powers by tapping."""

import pytest

from tablehand.games.savage.model.defined.content import Content
from tablehand.table.buttons.hands import hand_of, moves_of_kind
from tablehand.table.buttons.roll_cards import roll_card
from tablehand.table.language.lines import read_line
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View
from tablehand.web.screens.table.roster import rows_of
from tests.support.tables import player

CONTENT = Content(())
POWERS = {name: power for name, power in CONTENT.powers.items() if not power.halves}
OPTIONS = {
    "Boost Trait": "trait=Vigor",
    "Lower Trait": "trait=Vigor",
    "Environmental Protection": "against=fire",
    "Warrior's Gift": "edge=Brawler",
}
SCENE = (
    "add Isa Faith=d12 pp=99 bennies=0",
    "add Cob Vigor=d8 Strength=d8 wounds=2 shaken=yes bennies=0",
    "add Hag npc=yes wild=yes Faith=d8 Vigor=d8 pp=9 bennies=0",
    "benny GM n=-2",
    "cast Hag Protection target=Hag dice=5,2",
)


def view_of(table, viewer=THE_GM):
    return View(table.live.game, table.state, viewer)


def cast_and_fail_to_resist(table, line):
    """All that is told, and what becomes of everyone but the caster."""
    reply = table.do(f"{line} dice=11,2")
    told = reply.text
    while table.state.pending:
        question = table.state.pending[0].step
        dice = {"resist": "dice=1,2", "fear": "dice=1,2", "hit": "total=9"}.get(question.kind, "")
        option = question.options(view_of(table).play)[0]
        told += table.do(f"choose {question.actor} {option} {dice}").text
    return told


@pytest.mark.parametrize("name", POWERS)
def test_a_power_changes_its_target_or_says_what_is_left_to_the_gm(sit, name):
    power = POWERS[name]
    table = sit("savage").play(*SCENE)
    target = "Hag" if power.hostile else "Cob"
    if power.revives:
        table.play("set Cob dead=yes", "set Isa Faith=d12+9")
    before = table.state.characters[target]
    told = cast_and_fail_to_resist(
        table, f'cast Isa "{name}" target={target} {OPTIONS.get(name, "")}'
    )
    after = table.state.characters[target]
    assert power.note
    assert table.state.characters["Isa"].pp != 99
    assert ("Left to the GM" in told) == bool(power.story)
    assert "no numbers" not in told
    if power.lasts:
        assert name in after.effects
    assert after != before or power.story


@pytest.mark.parametrize(
    ("name", "word"),
    [(name, word) for name, power in POWERS.items() for word in power.mods]
    + [("Blast", word) for word in CONTENT.modifiers],
)
def test_a_modifier_adds_its_price(sit, name, word):
    power = POWERS[name]
    mod = (CONTENT.modifiers | power.mods)[word]
    reply = sit("savage").play(SCENE[0]).do(f'cast Isa "{name}" mods={word} dice=3,2')
    assert reply.roll["cost"] == power.cost + mod.cost
    assert mod.story or mod.effects or power.with_mods({word: mod}) != power.with_mods({})


@pytest.fixture
def fight(sit):
    return sit("savage").play(
        'add Isa Spellcasting=d8 edges="Arcane Background (Magic)"',
        *(f"power Isa {name}" for name in ("Protection", "Healing", "Bolt", "Stun", "Light")),
        "add Cob",
        "add Orc npc=yes count=2",
        "start cards=KS,9H,5H",
    )


def leading(table, name="Isa"):
    view = view_of(table, player(name))
    return [move.label for move in hand_of(view, view.play.characters[name]).moves]


def test_a_wizard_leads_with_bolt_and_with_healing_once_a_friend_is_hurt(fight):
    assert leading(fight)[0] == "Bolt"
    assert "Healing" not in leading(fight)
    fight.do("set Cob wounds=1")
    view = view_of(fight, player("Isa"))
    [healing] = [
        m for m in hand_of(view, view.play.characters["Isa"]).moves if m.label == "Healing"
    ]
    assert str(healing.line) == "cast Isa Healing target=Cob"


def test_a_caster_with_no_points_leads_with_no_power(fight):
    fight.do("set Isa pp=0")
    assert not {"Bolt", "Stun", "Protection"} & set(leading(fight))


def test_the_card_totals_recipients_and_modifiers(fight):
    sent = read_line("cast Isa Protection target=Isa,Cob mods=hurry")
    card = roll_card(view_of(fight, player("Isa")), sent)
    assert card.action == "Cast for 3 PP"
    [mods] = [control for control in card.controls if control.field.key == "mods"]
    offered = {choice.value: choice.detail for choice in mods.choices}
    assert offered["shroud"] == "+1 PP"
    assert "ap1" not in offered


def test_a_running_power_shows_its_time_and_can_be_kept_up_or_dropped(fight):
    fight.play("cast Isa Protection target=Cob dice=9,2", *["next"] * 4)
    view = view_of(fight, player("Isa"))
    assert "Protection · 4 rounds" in [b.label for b in rows_of(view)["Cob"].status.badges]
    labels = [
        move.label for move in moves_of_kind(view, view.play.characters["Isa"], "Powers", None)
    ]
    assert {"Maintain Protection", "Dismiss Protection"} <= set(labels)


def test_the_prompt_to_shrug_comes_as_the_turn_ends_and_goes_once_it_is_rolled(fight):
    def prompts():
        view = view_of(fight)
        return [prompt.text for prompt in view.game.due(view.play)]

    fight.play("add Hag npc=yes Faith=d8 pp=5", "cast Hag Blind target=Cob dice=5")
    assert prompts() == []
    fight.play("next", "next")
    assert prompts() == ["Cob can try to shrug off Blind."]
    fight.play("shrug Cob dice=1,2", "settle")
    assert prompts() == []


def test_a_player_is_not_told_of_an_npcs_resistance_to_powers(fight):
    fight.do('set "Orc 1" edges="Arcane Resistance"')
    sent = 'cast Isa Entangle target="Orc 1"'
    assert roll_card(view_of(fight, player("Isa")), read_line(sent)).sum.modifiers == ()
    assert "Arcane Resistance" not in fight.do(sent, player("Isa")).text
    assert "Arcane Resistance" in fight.play("settle", "set Isa pp=9").do(sent).text
