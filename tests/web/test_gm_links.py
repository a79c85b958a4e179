"""Replacing a GM link, and a campaign's own. What an own link opens is in test_permissions."""

import json
from contextlib import ExitStack

import pytest

from tablehand.store import Store
from tablehand.store.gm_links import GmLinks
from tests.support.commands import tablehand
from tests.web.support import HTML, farewell, heard, refusal, serving


def gm_link(database, *arguments):
    return tablehand("gm-link", "--db", database, *arguments).stdout.decode()


@pytest.fixture(params=["sqlite", "postgresql"])
def servers(request, tmp_path):
    is_file = request.param == "sqlite"
    database = tmp_path / "table.db" if is_file else request.getfixturevalue("postgres_url")
    with serving(database, tmp_path) as one, serving(database, tmp_path) as other:
        yield one, other


def test_a_new_link_ends_the_old_one_on_every_server_and_unseats_no_one(servers, lay):
    one, other = servers
    table = lay(one, "add Mara")
    mara, own = table.player("Mara"), table.own_gm()
    printed = json.loads(gm_link(one.database, "--json"))
    assert printed == {"ok": True, "gm_url": f"{other.url}/gm/{one.token}", "gm_token": one.token}
    old = [table.gm, table.gm_at(other), own]
    with ExitStack() as held:
        sockets = [held.enter_context(gm.listening()) for gm in old]
        sockets += [held.enter_context(gm.watching()) for gm in old]
        for socket in sockets:
            assert "error" not in heard(socket)
        token = json.loads(gm_link(one.database, "--new", "--json"))["gm_token"]
        for gm in old:
            assert refusal(gm.http.post("/api/campaigns", json={})) == (401, "forbidden")
            assert refusal(gm.http.post("/", json={"form": "new-gm-link"})) == (401, "forbidden")
            assert gm.http.get(f"/gm/{gm.token}").status_code == 401
        assert [farewell(socket) for socket in sockets] == [("forbidden", 1008)] * 6
    for gm in old:
        assert refusal(gm.show()) == (401, "forbidden")
        assert "replaced" in gm.get("table").text
    for server in servers:
        assert table.stranger(server).follow(token).get("players").is_success
    one.kill()
    one.start()
    assert one.token == token
    assert mara.show().is_success and table.display.show().is_success


def test_an_old_link_is_not_told_what_is_played_elsewhere_after_it_was_replaced(servers, lay):
    one, other = servers
    table = lay(one)
    with table.gm.listening() as socket, Store(one.database) as store:
        assert heard(socket)["ok"]
        table.stranger(other).bear(GmLinks(store).replace_main()).do("add Lurker hidden=yes")
        assert heard(socket)["error"]["code"] == "forbidden"


def test_the_button_on_home_keeps_only_its_own_browser_signed_in(tmp_path, lay):
    with serving(tmp_path / "table.db", tmp_path) as server:
        table = lay(server)
        other = table.gm_at(server)
        go = table.gm.http.post("/", json={"form": "new-gm-link"}).json()["go"]
        link = gm_link(server.database).strip()
        assert server.token not in link
        assert f'value="{link}"' in table.gm.http.get(go).text
        assert table.gm.get("players").is_success
        assert other.get("players").status_code == 401
        assert "/gm/" not in other.http.get(go, headers=HTML).text


def test_a_campaigns_own_link_is_made_replaced_and_removed(table, server):
    chosen = ("--campaign", table.name, "--json")
    assert "--new" in json.loads(gm_link(server.database, *chosen))["error"]["message"]
    first = table.own_gm()
    assert json.loads(gm_link(server.database, *chosen))["gm_token"] == first.token
    assert table.name in first.http.get("/").text
    token = json.loads(gm_link(server.database, "--new", *chosen))["gm_token"]
    second = table.stranger().follow(token)
    assert (first.show().status_code, second.show().status_code) == (401, 200)
    with second.watching() as page:
        assert heard(page)["html"]
        table.at_home("remove-own-link")
        assert farewell(page) == ("forbidden", 1008)
    assert table.gm.show().is_success


def test_a_campaign_with_its_own_link_shares_no_prep(table, server, lay):
    club = lay(server, "add Troll npc=yes")
    own = club.own_gm()
    table.gm.form("save-encounter", name="Our ambush", who="Orc").raise_for_status()
    own.form("save-encounter", name="Their bridge", who="Troll").raise_for_status()
    for path in ("prep", "danger"):
        assert "Their bridge" in own.get(path).text
    for path in ("prep", "danger", "export"):
        assert "Our ambush" not in own.get(path).text
        assert "Their bridge" not in table.gm.get(path).text
    assert refusal(own.form("bring-in", name="Our ambush"))[1] == "unknown_name"
    own.form("discard-encounter", name="Our ambush")
    assert "Our ambush" in table.gm.get("prep").text
    table.gm.form("discard-encounter", name="Our ambush")
    club.at_home("delete", name=club.name)
    with Store(server.database) as store:
        assert not store.database.run("SELECT 1 FROM prep WHERE folded = 'their bridge'")


def test_prep_says_that_it_is_shared_only_while_it_is(table):
    assert "campaigns too" in table.gm.get("prep").text
    assert "campaigns too" not in table.own_gm().get("prep").text
