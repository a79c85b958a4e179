"""Taking on a pack."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any

from msgspec.structs import replace

from tablehand.core.game import AnyGame
from tablehand.core.language.fields import About
from tablehand.core.language.line import Line, as_text, line
from tablehand.core.language.values import Kind, Text
from tablehand.core.model.verbs import Verb
from tablehand.core.names import find, fold, look_up
from tablehand.core.play import AnyPlay
from tablehand.core.refusal import Refusal
from tablehand.core.rules.switches import read_switches
from tablehand.table.packs.files import PACK_BYTES, pack_text, read_pack
from tablehand.table.user_files import read_user_file


def built_in_packs(game: AnyGame) -> dict[str, str]:
    """Each pack that comes with the game, by name, as its text."""
    folder = game.folder / "packs"
    files = sorted(folder.iterdir(), key=lambda file: file.name) if folder.is_dir() else []
    return {
        file.name.removesuffix(".toml"): file.read_text(encoding="utf-8")
        for file in files
        if file.name.endswith(".toml")
    }


@cache
def read_built_in_packs(game: AnyGame) -> dict[str, Any]:
    return {name: read_pack(text, name, game) for name, text in built_in_packs(game).items()}


def built_in_line(name: str) -> Line:
    return line("pack", name)


def uploaded_line(file_name: str, data: bytes) -> Line:
    """The line that takes on a pack file. It carries the text, so the table opens no path."""
    name = file_name.replace("=", "-")[-80:] or "pack"
    return line("pack", name, text=pack_text(data, name))


def pack_line(game: AnyGame, name_or_file: str) -> Line:
    """The line that adds a built-in pack or a file. Only the CLI and the library may open files."""
    path = Path(name_or_file).expanduser()
    if find(name_or_file, built_in_packs(game)) or not (path.suffix or path.is_file()):
        return built_in_line(name_or_file)
    return uploaded_line(path.name, read_user_file(path, PACK_BYTES))


class _Source(Kind, frozen=True):
    def read(self, text: str, key: str) -> str:
        return text


def _built_in(play: AnyPlay, character: Any) -> list[str]:
    return list(built_in_packs(play.game))


class AddPack(Verb, frozen=True):
    """Take on a built-in pack. One with the name of a pack in force takes its place."""

    verb = "pack"
    title = "Add a pack"
    words = ("name",)

    name: Annotated[str, Text(_built_in)]
    text: Annotated[str | None, _Source(), About("A pack file's contents, instead.")] = None

    def resolve(self, play: AnyPlay) -> None:
        game = play.game
        text = self.text
        if text is None:
            packs = built_in_packs(game)
            text = packs[look_up("built-in pack", self.name, packs)]
        pack = read_pack(text, self.name, game)
        stack = {fold(other.name): other for other in (*play.packs, pack)}
        play.packs = tuple(stack.values())
        switches = {key: as_text(value) for key, value in pack.switches.items()}
        try:
            play.rules = replace(play.rules, **read_switches(game.rules, switches))
            play.content = game.content_in_force(play.packs, play.rules)
        except Refusal as refusal:
            raise refusal.at(self.name) from None
        play.tell(f'The pack "{pack.name}" is in force.')
        game.adjust(play)
