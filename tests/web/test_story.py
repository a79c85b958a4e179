"""The Story screen and pictures, as the server sends them."""

from io import BytesIO

import pytest
from PIL import Image

from tablehand.games import game_names
from tests.support.pictures import picture
from tests.web.support import heard, page_with, refusal

SHELVES = ("journal", "handout", "person", "lore")


def upload(person, data, path="picture", **query):
    return person.http.post(f"{person.table.base}/{path}", content=data, params=query)


def illustration(table, colour="red"):
    return upload(table.gm, picture(colour)).json()["picture"]


def who_can_fetch(people, picture_id):
    answers = {name: one.get(f"picture/{picture_id}") for name, one in people.items()}
    return {name for name, answer in answers.items() if answer.status_code == 200}


def whole_story(person):
    return "".join(person.get("story", shelf=shelf).text for shelf in SHELVES)


@pytest.fixture
def people(table):
    joined = {"gm": table.gm, "player": table.player("Mara"), "display": table.display}
    return joined | {"stranger": table.stranger()}


@pytest.mark.parametrize("game", game_names())
def test_a_player_reads_the_story_but_for_what_is_hidden(server, lay, game, tmp_path):
    table = lay(server, "add Mara", "add Innkeeper npc=yes", "remove Innkeeper", game=game)
    pack = f"""format = 1\ngame = "{game}"\nname = "Coast"
        [lore.Tides]\ntext = "They turn twice."
        [lore.Wreckers]\ntext = "The abbot leads them."\ngm_only = true"""
    upload(table.gm, pack.encode(), "pack-file").raise_for_status()
    table.gm.do(
        "note They land.",
        "note The mate lies. hidden=yes",
        "journal 'A wet night.'",
        "session",
        "journal 'Bring the ghost.' hidden=yes",
        "handout Letter text='Come alone.'",
        "person Abbot text='Smells of tar.' hidden=yes",
    )
    told = ("They land.", "A wet night.", "Innkeeper", "They turn twice.")
    secrets = ("The mate lies.", "Bring the ghost.", "Letter", "Abbot", "Wreckers")
    mara = table.player("Mara")
    own, gms = whole_story(mara), whole_story(table.gm)
    assert [text for text in (*told, *secrets) if text in own] == list(told)
    assert all(text in gms for text in (*told, *secrets))
    table.gm.do("lore wreckers hidden=no")
    assert "The abbot leads them." in whole_story(mara)
    assert "Tides" in mara.get("rules").text
    table.gm.do("lore Tides hidden=yes")
    assert "Tides" not in whole_story(mara) + mara.get("rules").text


def test_someone_met_stays_met_whatever_the_gm_has_written_in_secret(table):
    mara = table.player("Mara")
    table.gm.do("person Orc text=Traitor hidden=yes", "remove Orc", "remove Lurker")
    own = whole_story(mara)
    assert "Orc" in own and "Traitor" not in own and "Lurker" not in own
    table.gm.do("person Orc remove=yes")
    assert "Orc" not in whole_story(mara) + whole_story(table.gm)


def test_the_players_do_not_learn_a_hidden_characters_new_name(table):
    table.gm.do("person Lurker text=Rumoured hidden=no", "rename Lurker Duke")
    assert "Duke" not in whole_story(table.player("Mara"))


def test_the_journal_follows_undo_and_corrections_and_is_paged(table):
    def journal(**query):
        return table.gm.get("story", **query).text

    first = table.gm.do("note Alpha")["seq"]
    table.gm.do("note Beta", "dice d6")
    assert journal().index("Alpha") < journal().index("Beta")
    table.gm.do("undo", "undo", "note Gamma")
    assert "Beta" not in journal() and "Alpha" in journal()
    table.gm.do(f"undo entry={first} confirm=yes", *["session"] * 5)
    assert "Gamma" not in journal(night="x") and "Earlier nights" in journal()
    assert "Gamma" in journal(night=1) and "Alpha" not in journal(night=1)


def test_what_is_shown_reaches_every_phone_and_the_display_until_it_is_put_away(table, people):
    table.gm.do("handout Letter text='Come **alone**.'")
    with people["player"].watching() as phone, table.display.watching() as display:
        assert not any("Letter" in heard(page)["html"] for page in (phone, display))
        table.gm.do("handout Letter show=yes")
        for page in (phone, display):
            assert "<strong>alone</strong>" in page_with(page, lambda html: 'id="shown"' in html)
        table.gm.do("handout Letter show=no")
        for page in (phone, display):
            assert "alone" not in page_with(page, lambda html: 'id="shown"' not in html)
    assert "alone" in whole_story(people["player"])


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "![map](http://elsewhere.test/map.png)",
        "![map][m]\n\n[m]: //elsewhere.test/map.png",
        "[go](javascript:alert(1))",
        "| a |\n|--:|\n| <iframe> |",
    ],
)
def test_markdown_makes_no_html_and_fetches_nothing(table, text):
    table.gm.form("article", shelf="lore", title="<i>Ink", text=text).raise_for_status()
    table.gm.form("note", text=text).raise_for_status()
    for shelf in ("lore", "journal"):
        page = table.gm.get("story", shelf=shelf).text.partition("<main")[2]
        assert 'class="prose"' in page
        for markup in ("<script", "<img", "<iframe", "<i>", 'href="javascript', "style="):
            assert markup not in page


def test_a_new_article_never_takes_the_place_of_an_old_one(table):
    table.gm.do("lore Tides text=Twice")
    answer = table.gm.form("article", shelf="lore", title="tides", text="Never", new="yes")
    assert refusal(answer)[1] == "bad_value" and "Twice" in whole_story(table.gm)


@pytest.mark.parametrize("shelf", ["handout", "person", "lore"])
def test_a_picture_is_as_secret_as_its_article(table, people, shelf):
    held = illustration(table)
    assert who_can_fetch(people, held) == {"gm"}
    table.gm.do(f"{shelf} Map picture={held} hidden=yes")
    assert who_can_fetch(people, held) == {"gm"}
    hidden, unknown = (people["player"].get(f"picture/{one}") for one in (held, "0" * 32))
    assert (hidden.status_code, hidden.text) == (404, unknown.text)
    table.gm.do(f"{shelf} Map show=yes")
    assert who_can_fetch(people, held) == {"gm", "player", "display"}
    table.gm.do("undo")
    assert who_can_fetch(people, held) == {"gm"}


def test_a_portrait_is_as_secret_as_its_character_and_its_campaign(table, people, server, lay):
    held = illustration(table)
    table.gm.do(f"portrait Lurker picture={held}")
    assert who_can_fetch(people, held) == {"gm"}
    assert refusal(people["player"].send(f"portrait Mara picture={held}"))[1] == "forbidden"
    table.gm.do("set Lurker hidden=no")
    assert who_can_fetch(people, held) == {"gm", "player", "display"}
    assert who_can_fetch({"gm": lay(server).gm}, held) == set()


def test_a_player_gives_their_own_hero_a_portrait_and_can_undo_it(either_server, lay):
    table = lay(either_server, "add Mara", "add Finn")
    mara = table.player("Mara")
    assert upload(mara, picture(), "portrait", who="Finn").status_code == 403
    upload(mara, picture(size=(900, 600)), "portrait", who="Mara").raise_for_status()
    address = mara.get("story", shelf="person").text.partition('<img src="')[2].partition('"')[0]
    sent = table.display.http.get(address)
    assert Image.open(BytesIO(sent.content)).size == (384, 384)
    assert sent.headers["cache-control"].startswith("private")
    mara.do("undo")
    assert table.display.http.get(address).status_code == 404


def test_what_is_no_picture_is_refused_and_changes_nothing(table):
    seq = table.gm.show().json()["seq"]
    for data in (b"<svg xmlns='http://www.w3.org/2000/svg'/>", picture(kind="JPEG")[:-40]):
        assert refusal(upload(table.gm, data, "portrait", who="Mara"))[1] == "bad_value"
    assert refusal(table.gm.send(f"portrait Mara picture={'0' * 32}"))[1] == "unknown_name"
    assert table.gm.show().json()["seq"] == seq
