"""`tablehand pack`."""

import shutil
import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from cyclopts import App

from tablehand.cli.opening import open_existing
from tablehand.cli.options import Db, Json
from tablehand.cli.output import print_json
from tablehand.core.game import AnyGame
from tablehand.core.model.facts import Audience
from tablehand.core.names import find, unknown
from tablehand.core.refusal import Refusal
from tablehand.core.text import read_user_file
from tablehand.games import all_games, load_game
from tablehand.table.history.acts import state_after
from tablehand.table.packs.descriptions import describe, switches_as_pack
from tablehand.table.packs.files import PACK_BYTES, pack_text, read_pack
from tablehand.table.packs.verbs import built_in_packs, pack_line

pack = App(name="pack", help="Write, check and use packs of house rules and content.")


@pack.command
def new(game: str, file: Path = Path("my-pack.toml"), /, *, out: Path | None = None) -> None:
    """Start a pack from a commented template.

    Parameters
    ----------
    game
        five-by-five, savage or pentra.
    file
        Where to write it. An existing file is never overwritten.
    out
        The same as FILE.
    """
    file = out or file
    _write(file, (load_game(game).folder / "new-pack.toml").read_text(encoding="utf-8"))
    quoted = f'"{file}"' if " " in str(file) else file
    print(f"Wrote {file}. Edit it, then run: tablehand pack check {quoted}")


@pack.command
def check(
    file: str, /, *, campaign: str | None = None, db: Db = None, as_json: Json = False
) -> None:
    """Find the first mistake in a pack, by taking it on in a game that is then thrown away.

    Parameters
    ----------
    file
        The pack.
    campaign
        Try it on this campaign, over the packs that it has. The campaign is not changed.
    """
    game, read = _try_on(file, campaign, db)
    if as_json:
        print_json({"ok": True, "game": game.name, "name": read.name})
    else:
        print(f'{file} is a valid pack for {game.title}: "{read.name}".')


@pack.command
def show(
    name_or_file: str, /, *, campaign: str | None = None, db: Db = None, as_json: Json = False
) -> None:
    """Print a pack in plain words.

    Parameters
    ----------
    name_or_file
        A built-in pack or a file.
    campaign
        For a pack that builds on others: the campaign that has them.
    """
    passages = describe(*_try_on(name_or_file, campaign, db))
    if as_json:
        parts = [
            {"title": p.title, "lines": p.lines, "gm_only": p.audience > Audience.TABLE}
            for p in passages
        ]
        print_json({"ok": True, "passages": parts})
        return
    blocks = []
    for passage in passages:
        mark = " (GM only)" if passage.audience > Audience.TABLE else ""
        blocks.append("\n".join([passage.title + mark, *_wrapped(passage.lines)]))
    print("\n\n".join(blocks))


@pack.command
def add(name_or_file: str, /, *, campaign: str, db: Db = None) -> None:
    """Add a pack to a running campaign. `undo` at the table takes it back.

    Parameters
    ----------
    name_or_file
        A built-in pack or a file. One with the name of a pack in force takes its place.
    campaign
        The campaign's name.
    """
    game, _ = _try_on(name_or_file, campaign, db)
    with open_existing(db, campaign) as live:
        reply = live.run([pack_line(game, name_or_file)])
        if reply.refusal:
            raise reply.refusal
        print(reply.text)


@pack.command
def save(
    file: Path | None = None, /, *, campaign: str, db: Db = None, out: Path | None = None
) -> None:
    """Save a campaign's switches as a pack.

    Parameters
    ----------
    file
        Where to write it; without one, it is printed. An existing file is never overwritten.
    campaign
        The campaign's name.
    out
        The same as FILE.
    """
    file = out or file
    with open_existing(db, campaign) as live:
        record = live.store.named(campaign)
        text = switches_as_pack(live.game, live.present.state, f"{record.name} rules")
    if file is None:
        print(text, end="")
    else:
        _write(file, text)
        print(f"Wrote the switches of {record.name} to {file}.")


def _try_on(name_or_file: str, campaign: str | None, db: str | None) -> tuple[AnyGame, Any]:
    """The game and the pack, once the table's own `pack` command has accepted it."""
    if campaign is None:
        game = _game_of(name_or_file)
        state = game.empty()
    else:
        with open_existing(db, campaign) as live:
            game = live.game
            state = live.present.state
    after = state_after(game, state, [pack_line(game, name_or_file)])
    return game, next(new for new in after.packs if all(new is not old for old in state.packs))


def _game_of(name_or_file: str) -> AnyGame:
    path = Path(name_or_file).expanduser()
    if not path.suffix:
        games = {name: game for game in all_games() for name in built_in_packs(game)}
        if name := find(name_or_file, games):
            return games[name]
        if not path.is_file():
            raise unknown("file or built-in pack", name_or_file, games)
    text = pack_text(read_user_file(path, PACK_BYTES), path.name)
    return load_game(read_pack(text, path.name).game)


def _wrapped(lines: Iterable[str]) -> list[str]:
    width = shutil.get_terminal_size().columns
    return [
        textwrap.fill(line, width, initial_indent="  ", subsequent_indent="    ") for line in lines
    ]


def _write(file: Path, text: str) -> None:
    try:
        with file.expanduser().open("x", encoding="utf-8") as created:
            created.write(text)
    except FileExistsError:
        raise Refusal("bad_value", f"{file} already exists. Name another file.") from None
    except OSError as error:
        message = f"{file} cannot be written: {error.strerror}. Check the folder."
        raise Refusal("bad_value", message) from None
