"""Taking on a pack, and removing one."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any

from msgspec.structs import replace

from tablehand.core.game import AnyGame
from tablehand.core.language.fields import About
from tablehand.core.language.line import Line, as_text, line
from tablehand.core.language.values import Kind, Text
from tablehand.core.model.state import Pack
from tablehand.core.model.verbs import Verb
from tablehand.core.names import find, fold, look_up
from tablehand.core.play import AnyPlay
from tablehand.core.refusal import Refusal
from tablehand.core.rules.conversions import convert_sheets
from tablehand.core.rules.switches import read_switches
from tablehand.core.text import read_user_file
from tablehand.table.packs.files import PACK_BYTES, pack_text, read_pack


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
    """Take on a built-in pack, or remove any. One named as a pack in force takes its place."""

    verb = "pack"
    title = "Add a pack"
    words = ("name",)

    name: Annotated[str, Text(_built_in)]
    text: Annotated[str | None, _Source(), About("A pack file's contents, instead.")] = None
    remove: Annotated[bool, About("Take it out of force, and put its switches back.")] = False

    def resolve(self, play: AnyPlay) -> None:
        former = play.snapshot()
        if self.remove:
            self._remove(play)
        else:
            self._add(play)
        convert_sheets(play, former)

    def _add(self, play: AnyPlay) -> None:
        game = play.game
        text = self.text
        if text is None:
            packs = built_in_packs(game)
            if not packs:
                message = f'{game.title} has no built-in packs. Give a file for "{self.name}".'
                raise Refusal("unknown_name", message)
            text = packs[look_up("built-in pack", self.name, packs)]
        pack = read_pack(text, self.name, game)
        stack = {fold(other.name): other for other in (*play.packs, pack)}
        play.packs = tuple(stack.values())
        try:
            switches = switches_of(game, pack)
            game.content_of(play.packs)
        except Refusal as refusal:
            raise refusal.at(self.name) from None
        if switches:
            was = {key: getattr(play.rules, key) for key in switches}
            was |= play.table.displaced.get(fold(pack.name), {})
            play.change_table(displaced=play.table.displaced | {fold(pack.name): was})
        play.rules = replace(play.rules, **switches)
        play.tell(f'The pack "{pack.name}" is in force.')

    def _remove(self, play: AnyPlay) -> None:
        names = [pack.name for pack in play.packs]
        built_in = read_built_in_packs(play.game).get(fold(self.name))
        typed = built_in.name if built_in and not find(self.name, names) else self.name
        place = names.index(look_up("pack in force", typed, names))
        pack = play.packs[place]
        later = play.packs[place + 1 :]
        play.packs = (*play.packs[:place], *later)
        try:
            play.game.content_of(play.packs)
        except Refusal as refusal:
            message = f'A later pack builds on "{pack.name}". Remove that one first. {refusal}'
            raise Refusal("bad_value", message) from None
        _put_switches_back(play, pack, later)
        play.tell(f'The pack "{pack.name}" is no longer in force.')


def _put_switches_back(play: AnyPlay, pack: Pack, later: tuple[Pack, ...]) -> None:
    """Not those that the GM has set since. A later pack that sets one takes over its old value."""
    displaced = dict(play.table.displaced)
    own = displaced.pop(fold(pack.name), {})
    for key, value in switches_of(play.game, pack).items():
        was = own.get(key, getattr(play.game.rules(), key))
        heir = next((fold(one.name) for one in later if key in switches_of(play.game, one)), None)
        if heir is None and getattr(play.rules, key) == value:
            play.rules = replace(play.rules, **{key: was})
        elif heir and displaced.get(heir, {}).get(key) == value:
            displaced[heir] = displaced[heir] | {key: was}
    play.change_table(displaced=displaced)


def switches_of(game: AnyGame, pack: Pack) -> dict[str, Any]:
    return read_switches(game.rules, {key: as_text(value) for key, value in pack.switches.items()})
