from msgspec.structs import replace

from tablehand.store import Store
from tablehand.store.seats import Seats
from tests.web.support import farewell, heard, page_with, refusal, serving

OLD_NETWORK = "192.168.77.5"


def plays(person, hero):
    return person.send(f"set {hero} money=1").is_success


def test_a_seat_is_still_there_next_week_and_the_database_holds_no_token(tmp_path, lay):
    with serving(tmp_path / "table.db", tmp_path) as server:
        table = lay(server, "add Mara")
        mara = table.player("Mara")
        server.kill()
        server.start()
        assert mara.http.get(f"/join/{table.code}").headers["location"] == f"{table.base}/table"
        assert plays(mara, "Mara")
        assert mara.token not in str(table.seats())


def test_a_freed_seat_is_shut_out_at_once_and_can_be_taken_again(table):
    mara = table.player("Mara")
    with mara.listening() as live, mara.watching() as page:
        assert heard(live)["ok"] and heard(page)["html"]
        table.gm.form("seat", seat=table.seats()[0].id, answer="free")
        table.gm.do("set Mara notes=after")
        assert farewell(live) == farewell(page) == ("forbidden", 1008)
    assert refusal(mara.show()) == refusal(mara.tap()) == (401, "forbidden")
    assert plays(table.player("Mara"), "Mara")


def test_a_new_phone_takes_over_a_seat_only_with_the_gms_approval(table):
    table.gm.do("set Mara notes=Private")
    old, new = table.player("Mara"), table.player("Mara")
    assert plays(old, "Mara") and not plays(new, "Mara")
    assert "Private" not in new.show().text
    [asking] = [seat.id for seat in table.seats() if seat.asking]
    assert refusal(new.form("seat", seat=asking, answer="approve")) == (403, "forbidden")
    with new.watching() as page:
        page_with(page, lambda html: "Waiting for the GM" in html)
        table.gm.form("seat", seat=asking, answer="approve")
        page_with(page, lambda html: "Waiting for the GM" not in html)
    assert plays(new, "Mara") and not plays(old, "Mara")


def test_a_phone_that_the_gm_turns_down_has_no_seat(table):
    old, new = table.player("Mara"), table.player("Mara")
    [asking] = [seat.id for seat in table.seats() if seat.asking]
    table.gm.form("seat", seat=asking, answer="decline")
    assert plays(old, "Mara")
    assert refusal(new.show()) == (401, "forbidden")


def test_one_phone_may_run_two_heroes_and_lose_one(table):
    both = table.player("Mara")
    both.sit("take", "Finn")
    assert plays(both, "Mara") and plays(both, "Finn")
    table.player("Finn")
    [asking] = [seat.id for seat in table.seats() if seat.asking]
    table.gm.form("seat", seat=asking, answer="approve")
    assert plays(both, "Mara") and not plays(both, "Finn")


def test_a_player_may_build_a_hero_but_not_over_anothers(table):
    builder = table.stranger()
    assert refusal(builder.sit("build", "mara")) == (400, "bad_value")
    assert builder.sit("build", "Wren").json()["ok"]
    assert plays(builder, "Wren") and not plays(builder, "Mara")


def test_a_changed_code_shuts_out_displays_and_latecomers_but_not_the_seated(table):
    mara = table.player("Mara")
    with (
        table.stranger().socket(f"/join/{table.code}/live") as door,
        table.display.listening() as tv,
    ):
        door.send('{"version": 1}')
        assert heard(door)["html"] and heard(tv)["ok"]
        table.gm.form("new-code")
        assert farewell(door) == farewell(tv) == ("forbidden", 1008)
    assert refusal(table.stranger().sit("take", "Finn")) == (403, "forbidden")
    assert refusal(table.display.show()) == (401, "forbidden")
    assert plays(mara, "Mara")


def test_when_the_laptop_has_changed_network_scanning_again_gets_the_seat_back(table):
    table.player("Mara")
    [seat] = table.seats()
    assert seat.host == "127.0.0.1"
    with Store(table.server.database) as store:
        Seats(store, table.id).keep(replace(seat, host=OLD_NETWORK))
    assert plays(table.player("Mara"), "Mara")
    assert not plays(table.player("Mara"), "Mara")


def test_an_address_that_was_never_the_laptops_gives_no_seat_away(table):
    """As when the table is behind a forwarded port."""
    mara = table.stranger()
    mara.http.headers["host"] = OLD_NETWORK
    mara.sit("take", "Mara")
    assert not plays(table.player("Mara"), "Mara")
    assert plays(mara, "Mara")


def test_a_seat_follows_its_heros_new_name_and_the_undoing_of_it(table):
    mara = table.player("Mara")
    assert mara.send("rename Mara Sara").is_success
    table.gm.do("add Mara")
    assert plays(mara, "Sara") and not plays(mara, "Mara")
    table.gm.do("undo", "undo", "undo")
    assert [seat.characters for seat in table.seats()] == [("Mara",)]
    assert plays(mara, "Mara")


def test_a_seat_whose_hero_has_left_does_not_gain_one_who_takes_that_name(table):
    table.gm.do("add Zed")
    mara, zed = table.player("Mara"), table.player("Zed")
    table.gm.do("remove Zed", "rename Mara Zed")
    assert plays(mara, "Zed") and not plays(zed, "Zed")


def test_the_gm_hands_a_player_a_group_to_run_and_takes_it_back(server, lay):
    table = lay(server, game="savage")
    table.gm.do("add Mara", "add Finn", "add Guard npc=yes count=2", "add Spy npc=yes hidden=yes")
    mara, finn = table.player("Mara"), table.player("Finn")
    [seat] = [one.id for one in table.seats() if "Mara" in one.characters]
    assert refusal(mara.form("seat", seat=seat, answer="give", ally="Guard")) == (403, "forbidden")
    table.gm.form("seat", seat=seat, answer="give", ally="Spy")
    table.gm.form("seat", seat=seat, answer="give", ally="Guard")
    assert "Spy" not in mara.show().text and "Spy" not in str(table.seats())
    assert mara.show().json()["characters"]["Guard 2"]["side"] == "players"
    for line in 'roll "Guard 2" Notice', "roll Guard Notice", "attack Guard Finn":
        assert mara.send(line).json()["ok"]
        assert refusal(finn.send(line)) == (403, "forbidden")
    table.gm.form("seat", seat=seat, answer="take", ally="Guard")
    assert not plays(mara, "Guard") and plays(mara, "Mara")
