"""Write the golden files: `python -m scripts.make_golden [GAME...]`.

They stand for games that people have already saved. Once a release is out, a test that fails on
them calls for an upgrade in the code, and not for running this again. Each format has a folder
of its own, and only the present one's is written.
"""

import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from itertools import count
from pathlib import Path

import tomli_w
from msgspec import json, to_builtins

from tablehand.core.game import AnyGame
from tablehand.core.language.line import line
from tablehand.games import game_names, load_game
from tablehand.store import Store
from tablehand.store.migrations import MIGRATIONS
from tablehand.table.history.changes import snapshot_of
from tablehand.table.history.exports import export_campaign
from tablehand.table.packs.files import FORMAT, read_pack
from tablehand.table.packs.verbs import built_in_packs, pack_line
from tablehand.table.prep.encounters import encounter_of
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View
from tests.golden.reading import FOLDER, as_found, prep_of, rewound, stored_shapes
from tests.support.pictures import kept
from tests.support.random_play import RandomPlayer, sample_sitting
from tests.support.tables import Sitting

_COMMANDS = 40
_PACK_LETTERS = 6000


def pack_text(game: AnyGame) -> str:
    """The fullest of the game's small packs, or else one that names every switch."""
    small = [text for text in built_in_packs(game).values() if len(text) < _PACK_LETTERS]
    switches = {key: value for key, value in to_builtins(game.rules()).items() if value is not None}
    plain = {"format": FORMAT, "game": game.name, "name": "Golden", "switches": switches}
    return max(small, key=len, default=tomli_w.dumps(plain))


def tell_a_story(table: Sitting) -> None:
    hero = next(iter(table.state.characters))
    table.do([line("portrait", hero, picture=kept(table, "red"))])
    table.play(
        f"handout Chart picture={kept(table, 'blue')} show=yes",
        "lore Wreckers text='The **abbot** leads them.' hidden=yes",
        "add Ferryman npc=yes",
        "remove Ferryman",
        "person Ferryman text='Owed a coin.'",
        "note They land.",
        "journal 'A wet night.'",
    )
    npcs = [name for name, one in table.state.characters.items() if one.npc]
    prep_of(table).add(encounter_of(View(table.live.game, table.state, THE_GM).play, "All", npcs))


def played(store: Store, game: AnyGame, pack: Path, seed: int) -> Sitting | None:
    """Random play, if this seed's has each kind of rewind and ends in mid-action."""
    table = sample_sitting(store, game.name, seed)
    table.do([pack_line(game, str(pack))])
    tell_a_story(table)
    store.keep_snapshot(table.record.id, table.live.present.last.seq, snapshot_of(table.state))
    table.do("start", key="golden")
    player = RandomPlayer(table, seed)
    corrected = False
    for _ in range(_COMMANDS):
        reply = table.live.run([player.line()])
        if not corrected and reply.roll:
            corrected = table.live.run([line("amend", mod=1)]).ok
        elif corrected and reply.roll and reply.pending:
            table.play("undo", "redo")
            return table
    return None


def write_golden(game: AnyGame, scratch: Path) -> None:
    pack = scratch / "pack.toml"
    text = pack_text(game)
    pack.write_text(text, encoding="utf-8", newline="\n")
    for seed in count():
        database = scratch / f"{seed}.db"
        with Store(str(database)) as store:
            if table := played(store, game, pack, seed):
                export = b"".join(export_campaign(store, table.record))
                with closing(sqlite3.connect(database)) as connection:
                    connection.execute("PRAGMA page_size=512")  # Only to keep it small.
                    connection.execute("VACUUM INTO ?", [str(scratch / "table.sqlite")])
                expected = {"found": as_found(table), "rewound": rewound(table)}
                break
    expected["pack"] = to_builtins(read_pack(text, pack.name, game))
    folder = FOLDER / f"format-{len(MIGRATIONS)}" / game.name
    folder.mkdir(parents=True, exist_ok=True)
    for name in ("table.sqlite", "pack.toml"):
        shutil.copyfile(scratch / name, folder / name)
    (folder / "export.jsonl").write_bytes(export)
    for name, parts in (("expected.json", expected), ("shapes.json", stored_shapes(game))):
        lines = (b"%s:%s" % (json.encode(key), json.encode(part)) for key, part in parts.items())
        (folder / name).write_bytes(b"{\n" + b",\n".join(lines) + b"\n}\n")


def main(names: list[str]) -> None:
    for name in names or game_names():
        with tempfile.TemporaryDirectory() as scratch:
            write_golden(load_game(name), Path(scratch))


if __name__ == "__main__":
    main(sys.argv[1:])
