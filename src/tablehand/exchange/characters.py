"""One character as a file, to move between campaigns."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tablehand.core.game import AnyGame
from tablehand.core.language.line import Line
from tablehand.core.layouts.arrivals import Arrival
from tablehand.core.names import fold, look_up, unknown
from tablehand.core.play import AnyPlay
from tablehand.core.refusal import Refusal
from tablehand.games import all_games
from tablehand.table.packs.moving import Destination, Home, home_of
from tablehand.table.viewing.views import View

FORMAT = "tablehand-character"
VERSION = 1


class _Outfit(Struct, frozen=True):
    verb: str
    words: tuple[str, ...] = ()
    options: dict[str, str] = {}


class _File(Struct, frozen=True):
    format: str
    version: int
    game: str
    name: str
    fields: dict[str, str]
    outfit: tuple[_Outfit, ...] = ()
    home: Home | None = None


def as_arrival(view: View, character: Any) -> Arrival:
    """What `view` may see of a character, in the form that an import reads."""
    if not view.viewer.runs(character):
        raise Refusal("forbidden", f"{character.name} is not yours to copy. Ask the GM.")
    fields = view.game.sheet(view.play, character)
    if not view.viewer.is_gm:
        fields = {key: text for key, text in fields.items() if key != "gm_notes"}
    outfit = (replace(one, words=one.words[1:]) for one in view.game.outfit(view.play, character))
    # A file knows a group's members by their numbers, so one who has been renamed travels alone.
    group = character.group if character.name.rpartition(" ")[0] == character.group else None
    return Arrival(character.name, fields, tuple(outfit), group=group)


def character_file(view: View, name: str) -> bytes:
    """UTF-8 JSON. The GM may copy anyone, and a player their own hero."""
    found = look_up("character", name, (one.name for one in view.seen()))
    leaving = as_arrival(view, view.state.characters[found])
    outfit = tuple(_Outfit(one.verb, one.words, one.options) for one in leaving.outfit)
    file = _File(
        format=FORMAT,
        version=VERSION,
        game=view.game.name,
        name=found,
        fields=leaving.fields,
        outfit=outfit,
        home=home_of(view.play, view.state.characters[found]),
    )
    return msgspec.json.format(msgspec.json.encode(file)) + b"\n"


def is_character_file(source: object) -> bool:
    return isinstance(source, dict) and source.get("format") == FORMAT


def read_character_file(play: AnyPlay, source: dict[str, Any]) -> Arrival:
    game = play.game
    version = source.get("version")
    if isinstance(version, int) and version > VERSION:
        raise Refusal("bad_value", "A newer tablehand wrote this character. Upgrade, then import.")
    try:
        file = msgspec.convert(source, _File)
    except msgspec.ValidationError as error:
        message = f"This character file is damaged: {error}. Export it again."
        raise Refusal("bad_value", message) from None
    if (wanted := fold(file.game.strip())) != game.name:
        titles = {other.name: other.title for other in all_games()}
        if wanted not in titles:
            raise unknown("game", file.game, titles, "bad_value")
        raise other_game(game, titles[wanted])
    outfit = tuple(Line(one.verb, one.words, one.options) for one in file.outfit)
    one = Arrival(file.name, file.fields, outfit, source=source, kind="own")
    return Destination(play).fitted(one, file.home)


def other_game(played: AnyGame, wanted: str) -> Refusal:
    return Refusal("bad_value", f"This campaign plays {played.title}. Choose a {wanted} one.")
