"""Export and restore."""

import codecs
import hashlib
import json
from base64 import b64encode
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablehand.core.refusal import Refusal
from tablehand.games import game_names
from tablehand.store import Store
from tablehand.store.pictures import picture_id
from tablehand.table.history import exports
from tablehand.table.history.exports import export_campaign, restore_campaign
from tablehand.table.history.verification import problems_in
from tablehand.table.prep.encounters import Encounter, Foe, Prep
from tests.store.support import GAME, refusal_of
from tests.support.pictures import kept
from tests.support.random_play import RandomPlayer, sample_sitting
from tests.support.tables import Sitting


def exported(sitting):
    return b"".join(export_campaign(sitting.store, sitting.record))


def restored(store, data, name=None):
    return Sitting(store, restore_campaign(store, data, name))


def history(sitting):
    return [sitting.live.log.entry(seq) for seq in range(1, sitting.live.present.last.seq + 1)]


def resealed(lines):
    text = b"".join(lines[:-1])
    return text + json.dumps({"sha256": hashlib.sha256(text).hexdigest()}).encode()


@pytest.fixture
def elsewhere(tmp_path):
    with Store(str(tmp_path / "elsewhere.db")) as store:
        yield store


@pytest.mark.parametrize("game", game_names())
@settings(max_examples=4)
@given(seed=st.integers(0, 10**6))
def test_random_play_comes_back_with_the_same_state_and_history(elsewhere, store, game, seed):
    """From a file to either back end, and home again."""
    original = sample_sitting(elsewhere, game, seed)
    hand = RandomPlayer(original, seed)
    original.do([hand.switches()])
    for _ in range(150):
        original.live.run([hand.line()])
    original = original.reopened()
    away = restored(store, exported(original))
    home = restored(elsewhere, exported(away), f"Home from {away.record.name}")
    assert original.state == away.state == home.state
    assert history(original) == history(away) == history(home)
    for line in ("settle", "undo", "undo", "undo", "redo"):
        assert original.live.run(line).as_dict() == away.live.run(line).as_dict()
    assert list(problems_in(store)) == []


def prep_of(sitting):
    return Prep(sitting.store, sitting.live.game, sitting.record.id)


def encounter(name, notes=""):
    return Encounter(name, (Foe("Rat", 3, {"npc": "yes"}),), notes)


def test_one_export_holds_the_story_its_pictures_and_the_prep(elsewhere, store):
    """From a file to either back end, and home again."""
    original = Sitting.new(elsewhere, GAME)
    face, undone, chart, _never_used = (kept(original, c) for c in ("red", "blue", "tan", "pink"))
    original.play("add Bo", f"portrait Bo picture={face}", f"handout Chart picture={chart}")
    original.play(f"portrait Bo picture={undone}", "undo")
    prep_of(original).add(encounter("Cellar"))
    away = restored(store, exported(original))
    assert away.state == original.state and away.state.story
    assert prep_of(away).all() == [encounter("Cellar")]
    assert set(away.live.pictures.ids()) == {face, undone, chart}
    assert away.live.pictures.get(chart) == original.live.pictures.get(chart)
    assert exported(away) == exported(original)
    assert away.do("redo").ok


def test_restored_prep_overwrites_nothing_and_is_not_doubled(elsewhere, store):
    original = Sitting.new(elsewhere, GAME)
    prep_of(original).merge([encounter("Cellar", "Theirs"), encounter("Pier")])
    prep = prep_of(Sitting.new(store, GAME))
    prep.merge([encounter("cellar", "Mine"), encounter("Pier")])
    for name in ("Once", "Twice"):
        restored(store, exported(original), name)
    wanted = [encounter("cellar", "Mine"), encounter("Cellar (2)", "Theirs"), encounter("Pier")]
    assert prep.all() == wanted


class TestOneFile:
    @pytest.fixture
    def location(self, tmp_path):
        return str(tmp_path / "table.db")

    @pytest.fixture
    def table(self, sit):
        return sit(GAME, 'add "Zoë 🐉" money=5', "add Bo", "roll Bo Luck", "amend mod=1", "undo")

    @pytest.fixture
    def refused(self, elsewhere):
        def refused(data):
            refusal = refusal_of(restore_campaign, elsewhere, data, None)
            assert elsewhere.campaigns() == []
            return refusal

        return refused

    def test_it_is_ascii_and_holds_no_way_into_the_table(self, store, table):
        table.do("add Ash", key="a-retry-key")
        token, text = store.gm_token(), exported(table).decode("ascii")
        for secret in (token, table.record.join_code, table.record.id, "a-retry-key"):
            assert secret not in text

    def test_the_documented_reader_gets_the_state(self, table, tmp_path, monkeypatch):
        page = (Path(__file__).parents[2] / "docs/export-format.md").read_text(encoding="utf-8")
        monkeypatch.chdir(tmp_path)
        Path("tuesday.jsonl").write_bytes(exported(table.play("remove Bo", "set 'Zoë 🐉' money=7")))
        exec(page.split("```python")[1].split("```")[0], names := {})
        assert names["state"]["characters", "Zoë 🐉"]["money"] == 7
        assert ("characters", "Bo") not in names["state"]

    def test_it_overwrites_nothing_and_can_take_another_name(self, store, table):
        data = exported(table)
        table.do("add Ash")
        assert "already" in refusal_of(restore_campaign, store, data, None).message
        assert "Ash" in table.reopened().state.characters
        copy = restored(store, data, "Copy")
        assert list(copy.state.characters) == ["Zoë 🐉", "Bo"]
        assert copy.record.join_code != table.record.join_code

    @pytest.mark.parametrize(
        "save",
        [
            lambda text: text.replace("\n", "\r\n").encode("utf-16"),
            lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
            lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
            lambda text: text.rstrip().encode(),
            lambda text: ("\n" + text.replace("\n", " \n\n")).encode(),
        ],
        ids=["PowerShell", "big-endian", "Notepad", "no last newline", "blank lines"],
    )
    def test_it_restores_however_it_was_saved(self, elsewhere, table, save):
        data = exported(table)
        assert exported(restored(elsewhere, save(data.decode()))) == data

    def test_cut_short_anywhere_it_is_refused(self, table, refused):
        data = exported(table)
        line_ends = [at + 1 for at, byte in enumerate(data[:-1]) if byte == ord("\n")]
        for size in (*range(line_ends[0], len(data) - 1, 37), *line_ends, len(data) - 2):
            assert "cut short" in refused(data[:size]).message

    def test_with_any_byte_changed_it_is_refused(self, table, refused):
        data = exported(table)
        # But for the last line's end, which would become another blank and lose nothing.
        for at in range(0, len(data) - 1, 11):
            assert refused(data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]).code == "bad_value"

    def test_two_run_together_are_refused(self, table, refused):
        assert refused(exported(table) * 2).code == "bad_value"

    @pytest.mark.parametrize(
        "data", [b"", b"name,money\nBo,5", b'{"name":"Bo"}', b"\x89PNG\xff\0", b"[" * 100_000]
    )
    def test_another_kind_of_file_is_refused(self, refused, data):
        assert "not a campaign export" in refused(data).message

    def test_a_newer_format_is_refused(self, refused):
        assert "newer tablehand" in refused(b'{"tablehand":"campaign","format":3}').message

    def test_too_large_a_file_is_refused(self, table, refused, monkeypatch):
        data = exported(table)
        monkeypatch.setattr(exports, "EXPORT_LIMIT", len(data) - 1)
        assert refused(data).code == "too_large"

    def test_a_good_seal_does_not_excuse_a_log_that_makes_no_sense(self, table, refused):
        lines = exported(table).splitlines(keepends=True)
        lines[2], lines[3] = lines[3], lines[2]
        assert "entry 2 is out of place" in refused(resealed(lines)).message
        empty = [lines[0].replace(b'"entries":6', b'"entries":0'), b""]
        assert "damaged" in refused(resealed(empty)).message

    @settings(max_examples=150)
    @given(choices=st.data())
    def test_whatever_is_edited_and_resealed_is_refused_or_plays(self, elsewhere, table, choices):
        lines = exported(table).splitlines(keepends=True)
        at = choices.draw(st.integers(0, len(lines) - 2))
        part = whole = json.loads(lines[at])
        while True:
            keys = list(part) if isinstance(part, dict) else range(len(part))
            key = choices.draw(st.sampled_from(keys))
            if not (
                part[key] and isinstance(part[key], dict | list) and choices.draw(st.booleans())
            ):
                break
            part = part[key]
        part[key] = choices.draw(st.sampled_from([None, -1, 0, 2, 99, "", "x", [], {}, [9, 9]]))
        lines[at] = json.dumps(whole).encode() + b"\n"
        before = len(elsewhere.campaigns())
        try:
            copy = restored(elsewhere, resealed(lines), f"Copy {before}")
        except Refusal:
            assert len(elsewhere.campaigns()) == before
            return
        assert list(copy.live.story())
        for line in ("show", "redo", "undo", "undo", "undo", "undo"):
            assert copy.live.run(line).as_dict()["text"] is not None

    def test_a_good_seal_does_not_excuse_a_false_picture_or_encounter(self, table, refused):
        table.do(f"portrait Bo picture={kept(table)}")
        prep_of(table).add(encounter("Cellar"))
        *log, saved, real, seal = exported(table).splitlines(keepends=True)
        html = {"picture": picture_id(b"<html>"), "jpeg": b64encode(b"<html>").decode()}
        for false in (html, json.loads(real) | {"picture": "0" * 32}, {}):
            lines = [*log, saved, json.dumps(false).encode() + b"\n", seal]
            assert "a picture cannot be read" in refused(resealed(lines)).message
        nameless = saved.replace(b'"Cellar"', b'""')
        assert "an encounter" in refused(resealed([*log, nameless, real, seal])).message

    def test_a_damaged_picture_is_not_exported_as_if_it_were_whole(self, store, table):
        table.do(f"portrait Bo picture={kept(table)}")
        store.database.run("UPDATE pictures SET body = ?", b"damaged")
        assert refusal_of(exported, table).code == "storage"

    def test_a_damaged_log_is_not_exported_as_if_it_were_whole(self, store, table):
        store.database.run("UPDATE entries SET body = '{}' WHERE seq = 3")
        assert refusal_of(exported, table).code == "storage"
