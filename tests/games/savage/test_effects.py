"""The vocabulary of effects, beyond a transcript: packs, secrets, screens and old campaigns."""

import shutil

import pytest

from tablehand.games import load_game
from tablehand.games.savage.model.derived.effects import Occasion
from tablehand.games.savage.rolls.toggles import toggles_for
from tablehand.store import Store
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View
from tests.games.savage.test_packs import pack
from tests.golden.reading import FOLDER
from tests.support.tables import Sitting, player

GAME = load_game("savage")


def play_of(table):
    return View(GAME, table.state, THE_GM).play


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("effects = [{ rol = 1 }]", '"roll"'),
        ('roll = 1\nwhen = ["jokr"]', '"joker"'),
        ('roll = 1\nduring = ["saok"]', '"soak"'),
        ('roll = 1\nto = "alies"', '"allies"'),
        ('roll = 1\nversus = ["Tount"]', '"Taunt"'),
        ('has = ["Alertnes"]', '"Alertness"'),
        ('requires = ["Agilty d8"]', '"Agility"'),
        ('requires = ["Blok or Dodge"]', '"Block"'),
        ('effects = [{ on = ["Notice"] }]', "must do something"),
        ('size = 1\nto = "allies"', "size cannot go to allies"),
        ("cards = 50", "0 to 9"),
    ],
)
def test_a_mistake_in_an_effect_is_refused_with_what_to_write(sit, text, advice):
    message = sit("savage").refused(pack(f"[edges.Keen]\n{text}")).message
    assert "edges.Keen" in message
    assert advice in message


def test_edges_that_grant_replace_and_measure_each_other_do_not_loop(sit):
    rules = """
        [edges.Hen]
        has = ["Egg"]
        parry = 1
        effects = [{ size = 3, when = ["other_much_bigger"] }, { armor = 1, to = "allies" }]
        [edges.Egg]
        has = ["Hen", "Egg"]
        toughness = 1
        [edges.Up]
        replaces = "Down"
        [edges.Down]
        replaces = "Up"
    """
    table = sit("savage", pack(rules), "add Ana edges=Hen,Up", "add Cob edges=Egg,Down", "start")
    for one in table.do("attack Ana Cob").characters.values():
        assert (one["parry"], one["size"], one["toughness"]) == (3, 0, 6)


def test_parry_may_depend_on_the_attacker(sit):
    rules = '[edges.Underfoot]\nparry = 2\nwhen = ["other_much_bigger"]'
    table = sit("savage", pack(rules), "add Pip edges=Underfoot", "add Ogre npc=yes size=3")
    assert table.do("show").characters["Pip"]["parry"] == 2
    assert table.do("attack Ogre Pip dice=2").roll["tn"] == 4


def test_a_packs_condition_applies_under_its_title(sit):
    table = sit("savage", pack("[conditions.Frozen]\npace = -4"), "add Ana")
    assert table.do("effect Ana frozen rounds=2").characters["Ana"]["pace"] == 2


def test_a_foes_defences_stay_out_of_a_players_working(sit):
    rules = '[abilities.Slick]\nroll = -1\ndamage = -2\nto = "attackers"'
    table = sit(
        "savage", pack(rules), "add Ana Fighting=d6 bennies=0", "add Eel npc=yes edges=Slick"
    )
    ana = player("Ana")
    replies = [
        table.do(line, ana) for line in ("attack Ana Eel dice=3,2", "choose Ana damage dice=3")
    ]
    assert [reply.roll["total"] for reply in replies] == [3, 3]
    assert not [reply.text for reply in replies if "Slick" in reply.text]


def test_a_roll_is_offered_only_the_toggles_that_would_count(sit):
    edges = "Woodsman,Attractive,Charismatic,Marksman,Champion,Acrobat"
    play = play_of(sit("savage", f"add Ana edges={edges}"))

    def offered(kind, trait, *facts):
        toggles = toggles_for(play, play.characters["Ana"], Occasion(kind, trait, facts=facts))
        return {t.name: (t.option, t.free_reroll) for t in toggles if t.name in edges}

    assert offered("trait", "Survival") == {}
    assert offered("trait", "Stealth") == {"Woodsman": ("using", False)}
    assert offered("trait", "Athletics") == {"Acrobat": ("using", True)}
    assert offered("trait", "Persuasion") == {
        "Attractive": ("ignore", False),
        "Charismatic": (None, True),
    }
    assert set(offered("attack", "Shooting", "attack", "ranged", "one_die")) == {
        "Marksman",
        "Champion",
    }
    assert set(offered("attack", "Fighting", "attack", "melee", "one_die")) == {"Champion"}


def test_a_campaign_stored_before_the_switch_keeps_the_first_content_until_its_gm_changes(tmp_path):
    with Store(
        str(shutil.copyfile(FOLDER / "savage" / "table.sqlite", tmp_path / "old.db"))
    ) as store:
        table = Sitting(store, store.campaigns()[0])
        reply = table.do("add Fen edges=Fleet-Footed,Woodsman,Alertness")
        assert (reply.table["rules"]["automation"], reply.characters["Fen"]["pace"]) == (1, 6)
        told = [
            line for part in GAME.reading(play_of(table)) for line in part.lines if "Fen" in line
        ]
        assert [line.split(":")[0] for line in told] == ["Fen, Fleet-Footed", "Fen, Woodsman"]
        assert "+2 Survival" in told[1]
        assert table.do("rule automation=2").characters["Fen"]["pace"] == 8
        assert table.reopened().do("undo").table["rules"]["automation"] == 1
