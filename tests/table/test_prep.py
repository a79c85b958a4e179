"""Saved NPCs and encounters."""

import pytest

from tablehand.core.chance.sources import Chance
from tablehand.core.play import Play
from tablehand.core.refusal import Refusal
from tablehand.games import game_names, load_game
from tablehand.table.creation import create_sample
from tablehand.table.prep.encounters import Prep, bring_in, encounter_of
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View
from tests.support.tables import Sitting, player


def play_of(table):
    return View(table.live.game, table.state, THE_GM).play


def prep_of(table):
    return Prep(table.store, table.live.game, table.live.id)


@pytest.fixture
def den(sit):
    table = sit("five-by-five", "add Rat template=mook count=2", "add Queen npc=yes gm_notes=Lies")
    prep_of(table).add(encounter_of(play_of(table), "Den", table.state.characters, "By the well"))
    return table


def use(table, name="Den", **options):
    return table.do(bring_in(prep_of(table).named(name), play_of(table), **options))


def test_an_encounter_is_ready_in_every_campaign_of_its_game_and_no_other(den, sit):
    other = sit("five-by-five")
    use(other, "den")
    assert list(other.state.characters) == ["Rat 1", "Rat 2", "Queen"]
    assert other.state.characters["Queen"].gm_notes == "Lies"
    assert prep_of(sit("pentra")).all() == []


def test_an_encounter_used_again_numbers_itself_afresh(den):
    use(den)
    assert list(den.state.characters)[3:] == ["Rat (2) 1", "Rat (2) 2", "Queen (2)"]
    den.do("remove Rat Queen")
    use(den)
    assert list(den.state.characters)[3:] == ["Rat 1", "Rat 2", "Queen"]


def test_the_longest_name_still_has_room_for_its_number(sit):
    table = sit("five-by-five", f"add {'x' * 78} npc=yes count=2")
    prep_of(table).add(encounter_of(play_of(table), "Den", table.state.characters))
    use(table)
    assert list(table.state.characters)[-1] == f"{'x' * 74} (2) 2"


def test_one_undo_takes_a_whole_encounter_back(den):
    before = den.state
    use(den)
    den.do("undo")
    assert den.state == before


def test_players_see_nothing_of_an_encounter_brought_in_hidden(den, sit):
    other = sit("five-by-five", "add Mara")
    use(other, hidden=True)
    assert list(other.do("show", player("Mara")).characters) == ["Mara"]


def test_saving_never_replaces_another_encounter_of_that_name(den):
    kept = prep_of(den).named("Den")
    with pytest.raises(Refusal, match="already saved"):
        prep_of(den).add(encounter_of(play_of(den), "DEN", ["Queen"]))
    prep_of(den).add(kept)  # A tap sent twice.
    assert prep_of(den).all() == [kept]


def test_an_encounter_needs_someone_in_it(den):
    with pytest.raises(Refusal, match="at least one NPC"):
        encounter_of(play_of(den), "Empty", [])


@pytest.mark.parametrize("game", game_names())
def test_a_saved_npc_comes_back_with_the_same_sheet_and_outfit(store, game):
    table = Sitting(store, create_sample(store, load_game(game)))
    npcs = [name for name, one in table.state.characters.items() if one.npc and not one.hidden]

    def sheets():
        play = play_of(table)
        found = (play.characters[name] for name in npcs)
        return [(play.game.sheet(play, one), list(play.game.outfit(play, one))) for one in found]

    before = sheets()
    prep_of(table).add(encounter_of(play_of(table), "Den", npcs))
    table.do("remove " + " ".join(f'"{name}"' for name in npcs))
    use(table)
    assert npcs and sheets() == before


@pytest.mark.parametrize("game", game_names())
def test_a_saved_foe_keeps_its_items(sit, game):
    table = sit(game, "add Ogre npc=yes", "item Ogre Rope n=2 weight=3", "item Ogre Cloak worn=yes")
    before = table.state.characters["Ogre"].items
    encounter = encounter_of(Play(table.live.game, table.state, Chance()), "Den", ["Ogre"])
    table.do("remove Ogre")
    table.do(bring_in(encounter, Play(table.live.game, table.state, Chance())))
    assert table.state.characters["Ogre"].items == before


def test_bringing_in_tells_who_joins_and_not_what_each_carries(sit):
    table = sit("savage", "add Guard npc=yes", "weapon Guard Spear damage=Str+d6", "item Guard Key")
    play = Play(table.live.game, table.state, None)
    watch = encounter_of(play, "Watch", ["Guard"]).with_count("Guard", 3)
    reply = table.do(bring_in(watch, play))
    assert reply.text == "Guard (2) 1 to Guard (2) 3 join the table."
    assert "Spear" in reply.characters["Guard (2) 3"]["weapons"]
