"""Pack files as people write and save them, and the `pack` command."""

import json
import re
from pathlib import Path

import pytest

from tablehand import open_campaign
from tablehand.cli.app import run
from tablehand.core.language.fields import fields_of
from tablehand.core.refusal import Refusal
from tablehand.games import all_games, game_names, load_game
from tablehand.table.packs.files import pack_text, read_pack
from tablehand.table.packs.verbs import built_in_packs
from tests.cases.run import read_cases
from tests.support import ROOT
from tests.support.cases import check_case

HEAD = 'format = 1\ngame = "pentra"\nname = "Café"\n'
CLEAN = f"""{HEAD}pitch = "She said “run”, and we didn’t. Yes = no, = off"
[switches]
tn = 9
power = true
armor_wear = "pcs"
[weapons."Smith’s Pike"]
range = "very_close"
heavy = false
[armor.Coat]
armor = 1
covers = ["torso", "arms"]
"""


def read(data):
    text = pack_text(data if isinstance(data, bytes) else data.encode(), "mine.toml")
    return read_pack(text, "mine.toml")


def curled(text, marks):
    return re.sub('"([^"“]*)"', rf"{marks[0]}\1{marks[1]}", text)


def rest_curled(marks):
    head, _, rest = CLEAN.partition("[switches]")
    return f"{head}[switches]{curled(rest, marks)}"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        b"\xfe\xff" + CLEAN.encode("utf-16-be"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("[switches]\ntn", "[Switches]\nTN").replace("pentra", "Pentra"),
        CLEAN.replace("true", "True").replace("false", "NO").replace('"pcs"', '"PCs"'),
        CLEAN.replace("true", '"yes"').replace("= 9", '= "9"'),
        CLEAN.replace("armor_wear", "armor-wear").replace("very_close", "Very Close"),
        CLEAN.replace("tn = 9", "tn\u00a0=\u00a09"),
        rest_curled("“”"),
        rest_curled("‘’"),
        rest_curled('"”'),
        rest_curled("„“"),
    ],
    ids=lambda _: "",
)
def test_a_pack_as_people_save_it_reads_like_a_clean_one(saved):
    assert read(saved) == read(CLEAN)
    assert "“run”, and" in read(saved).pitch


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f'{HEAD}[switches]\narmour_wear = "pcs"', ("[switches]", '"armor_wear"')),
        (f'{HEAD}[switches]\narmor_wear = "pc"', ("[switches]", "armor_wear", "all, pcs or none")),
        (f"{HEAD}[switches]\ntn = 9.5", ("tn", "1 to 30")),
        (f"{HEAD}[switches]\ntn = 9\nTN = 8", ("switches.TN", "twice")),
        (f"{HEAD}[switches]\ntn = [9]", ("switches.tn", "single value")),
        (f"{HEAD}[swiches]\ntn = 9", ('"swiches"', '"switches"')),
        (f"{HEAD}tn = 9", ("tn", "under a line [switches]")),
        (f'{HEAD}[switches]\npitch = "Grim"', ("pitch", "above the first")),
        (f"{HEAD}[weapons.Axe]\nwonds = 2", ("[weapons.Axe]", '"wounds"')),
        (f'{HEAD}[weapons.Axe]\nstep = "evn"', ("[weapons.Axe]", "step", '"even"')),
        (f"{HEAD}[weapons.Axe]\nwounds = -1", ("weapons.Axe.wounds", "0 or more")),
        (f"{HEAD}[armor.Coat]\nbulk = 1", ("armor.Coat.armor is missing",)),
        (f"{HEAD}[[weapons]]\nwounds = 1", ("[weapons]",)),
        (f"{HEAD}[weapons.Long Sword]\n", ("line 4", "Long Sword", "quotes")),
        (f"{HEAD}pitch = A grim world", ("line 4", "A grim world", "quotes")),
        (f"{HEAD}pitch = {'[' * 5000}", ("TOML",)),
        (HEAD.replace("pentra", "pentar"), ('"pentra"',)),
        (HEAD.replace("Café", " "), ("name cannot be empty",)),
        (HEAD.replace("= 1", "= 2"), ("newer",)),
        ("format = 1", ("game is missing",)),
        ("", ("format = 1",)),
        (HEAD.encode("utf-16-le"), ("UTF-8",)),
        (r"{\rtf1\ansi format = 1}", ("rich text",)),
    ],
    ids=lambda _: "",
)
def test_a_mistake_is_refused_with_the_file_the_key_and_the_way_out(text, said):
    with pytest.raises(Refusal) as refused:
        read(text)
    assert refused.value.message.startswith("mine.toml: ")
    assert all(part in refused.value.message for part in said), refused.value.message


@pytest.fixture
def pack(tmp_path, monkeypatch, capsys):
    """Run `tablehand pack ...` in a folder of its own. Gives its exit status and all it printed."""
    monkeypatch.chdir(tmp_path)

    def command(*words):
        status = run(["pack", *words, *(["--db", "t.db"] if "--campaign" in words else [])])
        return status, "".join(capsys.readouterr())

    return command


def at_the_table(line, name="Night", **options):
    with open_campaign(name, db="t.db", **options) as campaign:
        return campaign.run(line)


@pytest.mark.parametrize("game", game_names())
def test_a_new_pack_is_valid_as_it_stands_and_with_every_example_in_use(pack, game):
    assert pack("new", game)[0] == pack("check", "my-pack.toml")[0] == 0
    template = Path("my-pack.toml").read_text(encoding="utf-8")
    used = re.sub(r'(?m)^# ?(?=\[[^]]+\] *(?:#|$)|(?:[\w.]+|"[^"]+") = )', "", template)
    Path("used.toml").write_text(used, encoding="utf-8")
    status, said = pack("show", "used.toml")
    assert status == 0, said
    assert len(said) > len(pack("show", "my-pack.toml")[1])


def test_new_and_save_never_overwrite(pack):
    at_the_table("show", game="pentra")
    Path("mine.toml").write_text("precious")
    for words in (("new", "pentra", "mine.toml"), ("save", "mine.toml", "--campaign", "Night")):
        status, said = pack(*words)
        assert (status, "already exists" in said) == (2, True)
    assert Path("mine.toml").read_text() == "precious"
    assert pack("new", "pentra", "no/such/folder.toml")[0] == 2


@pytest.mark.parametrize("name", [name for game in all_games() for name in built_in_packs(game)])
def test_every_built_in_pack_is_shown_in_plain_words(pack, name):
    status, said = pack("show", name)
    assert (status, "base game" in said, "_" in said) == (0, True, False)


def test_show_marks_what_only_the_gm_may_read(pack):
    passages = json.loads(pack("show", "saltglass", "--json")[1])["passages"]
    assert [p["title"] for p in passages if p["gm_only"]] == ["Threats", "Secret lore"]
    assert '"saltglass"' in pack("show", "saltglas")[1]


def test_check_catches_what_only_taking_the_pack_on_would(pack):
    Path("more.toml").write_text(f'{HEAD}[threats.Imp]\nitems = ["Sling"]', encoding="utf-8")
    status, said = pack("check", "more.toml", "--json")
    assert (status, json.loads(said)["error"]["code"]) == (2, "unknown_name")
    before = at_the_table("show", game="pentra", packs=["saltglass"]).seq
    assert pack("check", "more.toml", "--campaign", "Night")[0] == 0
    assert at_the_table("show").seq == before


def test_packs_stack_in_order_on_a_running_campaign_and_outlive_their_files(pack):
    at_the_table("add Ada", game="pentra", packs=["saltglass"])
    Path("mine.toml").write_text(f'{HEAD}[switches]\nbroken_armor = "none"', encoding="utf-8")
    assert pack("add", "mine.toml", "--campaign", "Night")[0] == 0
    Path("mine.toml").unlink()
    table = at_the_table("show").table
    assert table["packs"] == ["The Saltglass Road", "Café"]
    assert (table["rules"]["broken_armor"], table["rules"]["power"]) == ("none", True)
    assert at_the_table("undo").table["rules"]["broken_armor"] == "half"


def test_a_pack_for_another_game_is_refused(pack):
    at_the_table("show", game="five-by-five")
    Path("mine.toml").write_text(HEAD, encoding="utf-8")
    status, said = pack("add", "mine.toml", "--campaign", "Night")
    assert (status, "It is for Pentra" in said) == (2, True)


@pytest.mark.parametrize("game", game_names())
def test_a_campaigns_switches_saved_as_a_pack_give_another_campaign_the_same(pack, game):
    switch = next(f for f in fields_of(load_game(game).rules) if f.default is False)
    rules = at_the_table(f"rule {switch.key}=yes", game=game).table["rules"]
    assert pack("save", "ours.toml", "--campaign", "Night")[0] == 0
    assert pack("save", "--campaign", "Night")[1] == Path("ours.toml").read_text(encoding="utf-8")
    assert at_the_table("show", "Next", game=game, packs=["ours.toml"]).table["rules"] == rules


def from_the_guide(language, number=0):
    guide = (ROOT / "docs" / "packs.md").read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", guide, re.S | re.M)[number]


@pytest.mark.parametrize("number", range(3))
def test_the_guides_worked_example_plays_as_the_guide_says(pack, number):
    Path("airships.toml").write_text(from_the_guide("toml", number), encoding="utf-8")
    transcript = Path("example.case")
    transcript.write_text(
        f"game savage\npack airships.toml\n{from_the_guide('transcript', number)}"
    )
    (case,) = read_cases(transcript)
    check_case(case, Path("t.db"))


def test_the_guides_mistake_is_refused_in_the_words_that_it_shows(pack):
    mistaken = from_the_guide("toml").replace("parry", "pary")
    Path("airships.toml").write_text(mistaken, encoding="utf-8")
    assert pack("check", "airships.toml") == (2, from_the_guide("text"))


def test_the_limit_on_a_pack_file_counts_letters_and_not_bytes(tmp_path):
    def opened(letters):
        file = tmp_path / "long.toml"
        file.write_text(f"{HEAD}# {'山' * letters}\n[switches]\ntn = 9\n", "utf-8")
        return open_campaign(str(letters), db=tmp_path / "table.db", game="pentra", packs=[file])

    with opened(400_000) as table:
        assert table.run("show").table["rules"]["tn"] == 9
    with pytest.raises(Refusal, match="at most 500,000 letters"):
        opened(700_000)
