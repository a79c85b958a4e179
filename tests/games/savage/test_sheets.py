"""What a hero's row and sheet say of them."""

from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View
from tests.support.tables import player


def seen(table, part, *more, name="Ila"):
    play = View(table.live.game, table.state, THE_GM).play
    return getattr(play.game, part)(play, play.characters[name], *more)


def test_a_sheet_shows_the_die_that_an_injury_leaves(sit):
    table = sit("savage").play("add Ila Vigor=d8 injury_due=permanent")
    told = table.do("injury Ila dice=3,4,4").text
    assert "Ila has an injury for good: Vigor a die lower." in told
    on_screen = seen(table, "profile").parts[0].figures[-1]
    on_paper = seen(table, "printed_card").bands[0][0][0].boxes[-1]
    for vigor in on_screen, on_paper:
        assert (vigor.label, vigor.value, vigor.note) == ("Vigor", "d6", "from d8")


def test_a_row_counts_worn_armor_and_names_the_fatigue_that_rest_leaves(sit):
    table = sit("savage").play("add Ila bennies=0", "item Ila Plate armor=4 worn=yes")
    table.play("hazard cold", "choose Ila roll dice=2,2", "rest hours=8")
    status = seen(table, "status")
    assert {meter.label: meter.value for meter in status.meters}["Armor"] == 4
    assert [badge.label for badge in status.badges] == ["Fatigue from cold"]


def test_every_advance_on_offer_can_be_taken(sit):
    table = sit("savage").play("add Ila ancestry=Dwarf Vigor=d12 hindrances=Loyal,Curious:major")
    offered = {button.label: str(button.line) for button in seen(table, "advances")}
    assert offered.keys() >= {"Vigor to d12+1", "Drop Loyal", "Make Curious Minor"}
    for line in offered.values():
        table.play(line, "undo")


def test_outside_a_fight_a_player_gets_over_being_shaken_for_nothing(sit):
    table = sit("savage").play("add Ila shaken=yes")
    moment = seen(table, "controls", None).actions[0]
    ila = table.do(str(moment.line), player("Ila")).characters["Ila"]
    assert (ila["shaken"], ila["bennies"]) == (False, 3)


def test_a_vehicle_has_a_vehicles_numbers_and_neither_punches_nor_heals(sit):
    table = sit("savage").play("add Ila", "add Cart vehicle=yes handling=1 speed=20 wounds=2")
    status = seen(table, "status", name="Cart")
    meters = {meter.label: meter.value for meter in status.meters}
    assert (status.epithet, meters["Handling"], meters["Top speed"]) == ("Vehicle", "−1", 20)
    assert not status.badges
    assert not seen(table, "controls", table.state.characters["Ila"], name="Cart").attacks
