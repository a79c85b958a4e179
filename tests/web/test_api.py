import json
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest

from tablehand.web.api import schemas as api_schemas
from tests.web.support import farewell, heard, refusal, serving

KEYS = {"ok", "seq", "text", "roll", "pending", "characters", "table"}


def join(table, character, code=None):
    body = {"code": code or table.code, "character": character}
    return table.stranger().http.post(f"{table.api}/join", json=body)


def test_a_bot_joins_plays_and_reads_the_state(table):
    bot = table.stranger().bear(join(table, "mara", table.code.lower()).json()["token"])
    reply = bot.do("dice 2d6 dice=3,4")
    assert set(reply) == KEYS
    assert reply["roll"]["total"] == 7
    assert list(reply["characters"]) == ["Mara", "Finn", "Orc"]
    assert bot.show().json() == bot.do("show")


def test_a_bot_is_offered_its_own_moves_and_answers_and_can_send_them(table):
    bot = table.stranger().bear(join(table, "Mara").json()["token"])

    def offered(character):
        return bot.http.get(f"{table.api}/moves", params={"character": character})

    attack = offered("mara").json()["moves"][0]
    assert "Orc" in attack["detail"]
    assert bot.do(attack["line"])["roll"]["actor"] == "Mara"
    table.gm.do("settle")
    table.gm.do("call Athletics Mara Finn")
    (asked,) = offered("Mara").json()["questions"]
    assert bot.do(asked["answers"][0]["line"])["roll"]["actor"] == "Mara"
    assert refusal(offered("Orc")) == (403, "forbidden")
    assert refusal(offered("Nobody")) == (404, "unknown_name")


def test_what_the_rules_refuse_is_a_200_that_still_carries_the_state(table):
    response = table.gm.send("set Nobody money=1")
    assert refusal(response) == (200, "unknown_name")
    assert set(response.json()) == KEYS | {"error"}
    assert refusal(table.gm.send("dice " + "1" * 4000)) == (200, "too_large")
    assert refusal(table.gm.send("")) == (200, "syntax")


def test_each_fault_has_its_status(table, server, lay):
    gm, commands = table.gm.http, f"{table.api}/commands"
    assert refusal(gm.post(commands, content="{")) == (400, "syntax")
    assert refusal(gm.post(commands, json={"line": 7})) == (400, "syntax")
    assert "line" in gm.post(commands, json={}).json()["error"]["message"]
    assert refusal(table.stranger().show()) == (401, "forbidden")
    assert refusal(table.stranger().bear("guess").send("show")) == (401, "forbidden")
    assert refusal(table.player("Mara").send("remove Orc")) == (403, "forbidden")
    outsider = lay(server, "add Mara").player("Mara")
    assert refusal(outsider.http.get(table.api)) == (403, "forbidden")
    assert refusal(gm.get("/api/campaigns/Nowhere")) == (404, "unknown_name")
    assert refusal(gm.get("/api/nothing", headers={"accept": "text/html"})) == (404, "unknown_name")
    assert refusal(gm.delete(table.api)) == (405, "syntax")


def test_a_cookie_is_no_token_for_the_api(table):
    del table.gm.http.headers["authorization"]
    assert refusal(table.gm.show()) == (401, "forbidden")


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"game": "chess"}, (400, "unknown_name")),
        ({"packs": ["../../etc/passwd"]}, (400, "unknown_name")),
        ({"name": " "}, (400, "syntax")),
        ({"name": "a/b"}, (400, "bad_value")),
        ({"name": "n" * 81}, (413, "too_large")),
    ],
)
def test_a_campaign_that_cannot_be_made_is_not_made(table, change, expected):
    body = {"name": "Unmade", "game": "pentra", **change}
    assert refusal(table.gm.http.post("/api/campaigns", json=body)) == expected
    assert table.gm.http.get("/api/campaigns/Unmade").status_code == 404


def test_a_name_in_use_is_refused_in_any_letter_case(table):
    body = {"name": table.name.upper(), "game": "pentra"}
    assert refusal(table.gm.http.post("/api/campaigns", json=body)) == (400, "bad_value")


@pytest.mark.parametrize(
    "name",
    ["Friday night", "Пятница", "金曜日 🎲", "ליל שישי", "Who? #1 & co+", "100%41", "live", "{x}"],
)
def test_a_campaign_may_be_named_in_any_script(either_server, lay, name):
    table = lay(either_server, "add Mara", name=name)
    mara = table.stranger().bear(join(table, "Mara").json()["token"])
    with mara.listening() as socket:
        assert heard(socket)["seq"] == mara.show().json()["seq"] == 2


def test_joining_needs_the_code_and_a_free_hero(table):
    assert refusal(join(table, "Mara", "WRONG")) == (403, "forbidden")
    assert refusal(join(table, "Orc")) == (403, "forbidden")
    assert refusal(join(table, "Lurker")) == refusal(join(table, "Nobody")) == (404, "unknown_name")
    assert "Lurker" not in join(table, "Lurke").text.replace('"Lurke\\"', "")
    assert join(table, "Mara").json()["ok"]
    assert refusal(join(table, "Mara")) == (403, "forbidden")


def test_of_many_who_join_at_once_one_gets_the_seat(either_server, lay):
    table = lay(either_server, "add Mara")
    with ThreadPoolExecutor(8) as pool:
        statuses = pool.map(lambda _: join(table, "Mara").status_code, range(8))
    assert sorted(statuses) == [200] + [403] * 7


def test_a_key_is_run_once_for_each_seat_even_across_a_restart(tmp_path, lay):
    with serving(tmp_path / "table.db", tmp_path) as server:
        table, token = lay(server, "add Mara"), server.token
        mara = table.player("Mara")
        first = mara.send("dice 20d100", "tap").json()
        refused = mara.send("set Finn money=1", "early").json()
        assert table.gm.send("add Finn", "tap").json()["seq"] == first["seq"] + 1
        server.kill()
        server.start()
        again = mara.send("dice 20d100", "tap").json()
        assert (again["text"], again["roll"]) == (first["text"], first["roll"])
        assert again["seq"] == first["seq"] + 1
        assert mara.send("set Finn money=1", "early").json()["error"] == refused["error"]
        assert server.token == token


def test_a_key_sent_many_times_at_once_is_run_once(table):
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda _: table.gm.send("dice 20d100", "tap").json(), range(8)))
    assert len({(reply["seq"], reply["text"]) for reply in replies}) == 1


def test_a_socket_gives_the_state_and_then_each_change(table):
    mara = table.player("Mara")
    with mara.listening() as socket:
        assert heard(socket) == mara.show().json()
        for line in ("set Mara notes=mine", "dice d6 dice=2", "amend dice=5"):
            assert mara.do(line) == heard(socket)
        mara.send("set Nobody money=1")
        assert mara.do("show", "undo") == heard(socket)


def test_a_socket_misses_no_change_however_they_race(table):
    with table.display.listening() as socket, ThreadPoolExecutor(8) as pool:
        first = heard(socket)["seq"]
        replies = list(pool.map(lambda n: table.gm.do(f"set Mara money={n}"), range(1, 41)))
        messages = [heard(socket) for _ in replies]
    assert [message["seq"] for message in messages] == list(range(first + 1, first + 41))
    money = {reply["seq"]: reply["characters"]["Mara"]["money"] for reply in replies}
    assert {one["seq"]: one["characters"]["Mara"]["money"] for one in messages} == money


def test_a_socket_without_a_token_is_told_why_and_closed(table):
    with table.stranger().bear("guess").listening() as socket:
        assert farewell(socket) == ("forbidden", 1008)
    with table.gm.socket(f"{table.api}/live") as socket:
        socket.send("hello")
        assert farewell(socket) == ("syntax", 1008)


def test_the_sockets_of_a_deleted_campaign_are_closed(table):
    with table.gm.listening() as socket, table.display.watching() as page:
        assert heard(socket)["ok"] and heard(page)["html"]
        values = {"campaign": [table.id], "name": [table.name]}
        table.gm.http.post("/", json={"form": "delete", "values": values}).raise_for_status()
        assert farewell(socket) == farewell(page) == ("unknown_name", 1008)


def test_the_openapi_document_describes_what_is_sent(table):
    document = table.stranger().http.get("/api/openapi.json").json()
    schemas = document["components"]["schemas"]
    responses = document["paths"]["/api/campaigns/{name}/commands"]["post"]["responses"]
    assert set(responses) == {"200", "400", "401", "403", "404", "413", "429", "503"}
    for reference in json.dumps(document).split("#/components/schemas/")[1:]:
        assert reference.partition('"')[0] in schemas
    assert "forbidden" in schemas["Error"]["properties"]["code"]["enum"]
    sent = set()
    added = table.gm.send("add Latecomer").json()["seq"]
    table.gm.send("set Latecomer money=1")
    unconfirmed = f"undo entry={added}"
    for line in (unconfirmed, "dice d6", "check Mara", "odds roll Mara Climbing", "nonsense"):
        response = table.gm.send(line)
        msgspec.json.decode(response.content, type=api_schemas.Reply)
        sent |= set(response.json())
    assert sent == set(schemas["Reply"]["properties"])
