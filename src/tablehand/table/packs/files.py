"""Reading a pack file into a game's pack, as forgivingly as it can be done without guessing."""

import re
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import inspect

from tablehand.core.game import AnyGame
from tablehand.core.language.fields import fields_of
from tablehand.core.language.line import as_text
from tablehand.core.language.values import Kind, Number, Switch
from tablehand.core.names import find, fold, unknown
from tablehand.core.refusal import Refusal
from tablehand.core.rules.switches import read_switches
from tablehand.core.text import decode
from tablehand.games import game_names, load_game
from tablehand.table.packs.syntax import NOT_PLAIN_TEXT, parse

FORMAT = 1
PACK_LIMIT = 500_000
PACK_BYTES = 4 * (PACK_LIMIT + 1)
"""A character takes up to four bytes, as does a byte-order mark."""

_SINGLE = (inspect.BoolType, inspect.IntType, inspect.StrType, inspect.LiteralType)


def pack_too_large() -> Refusal:
    return Refusal("too_large", f"A pack has at most {PACK_LIMIT:,} letters. Split it in two.")


def pack_text(data: bytes, file: str) -> str:
    """The text of a pack file. A refusal names `file`."""
    if len(data) > PACK_BYTES:
        raise Refusal("too_large", f"{file}: {pack_too_large().message}")
    text = decode(data)
    if data and not text:
        raise Refusal("syntax", f"{file}: {NOT_PLAIN_TEXT}")
    return text


def read_pack(text: str, file: str, game: AnyGame | None = None) -> Any:
    """A pack for `game`, or for the game that it names. A refusal names `file` and the key."""
    try:
        if len(text) > PACK_LIMIT:
            raise pack_too_large()
        data = parse(text)
        head = {_plain(key): value for key, value in data.items()}
        _check_format(head.get("format"))
        named = _game_named(head.get("game"))
        if game and named is not game:
            message = f"It is for {named.title}, and this campaign plays {game.title}. Use another."
            raise Refusal("bad_value", message)
        _check_places(named, head)
        tidy = _tidy(data, inspect.type_info(named.pack), "")
        if not tidy["name"].strip():
            raise Refusal("bad_value", "name cannot be empty. Give the pack a name.")
        tidy |= {"game": named.name, "switches": _switches(named, tidy.get("switches", {}))}
        return msgspec.convert(tidy, named.pack)
    except Refusal as refusal:
        raise refusal.at(file) from None
    except msgspec.ValidationError as error:
        problem = str(error).replace("`$.", "`")
        raise Refusal("bad_value", f"{file}: {problem}. Correct that value.") from None


def _plain(key: str) -> str:
    return re.sub("[ -]", "_", fold(key.strip()))


def _check_format(version: object) -> None:
    if version is None:
        raise Refusal("bad_value", f"format is missing. Start the file with: format = {FORMAT}")
    if Number(1).read(as_text(version), "format") > FORMAT:
        raise Refusal("bad_value", f"It is in format {version}, from a newer tablehand. Upgrade.")


def _game_named(typed: object) -> AnyGame:
    if typed is None:
        raise Refusal("bad_value", f'game is missing. Add a line like: game = "{game_names()[0]}"')
    return load_game(_key(as_text(typed), game_names(), "game", ""))


def _check_places(game: AnyGame, head: dict[str, Any]) -> None:
    """In TOML a key belongs to the last [heading] above it, which is easy to get wrong."""
    own = game.pack.__struct_encode_fields__
    switches = [f.key for f in fields_of(game.rules)]
    for key in head:
        if key in switches and key not in own:
            raise Refusal("unknown_name", f"{key} is a switch. Put it under a line [switches].")
    for key in map(_plain, head["switches"] if isinstance(head.get("switches"), dict) else ()):
        if key in own and key not in switches:
            raise Refusal("unknown_name", f"{key} is no switch. Move it above the first [heading].")


def _switches(game: AnyGame, given: dict[str, Any]) -> dict[str, Any]:
    keys = [field.key for field in fields_of(game.rules)]
    texts: dict[str, str] = {}
    for typed, value in given.items():
        key = _key(typed, keys, "switch", "switches")
        _check_once(key, texts, f"switches.{key}")
        texts[key] = as_text(value)
    try:
        return read_switches(game.rules, texts)
    except Refusal as refusal:
        raise refusal.at("In [switches]") from None


def _key(typed: str, keys: Iterable[str], what: str, path: str) -> str:
    known = list(keys)
    found = find(typed, known, _plain)
    if found is None:
        refusal = unknown(what, typed, known)
        raise refusal.at(f"In [{path}]") if path else refusal
    return found


def _check_once(key: str, seen: Iterable[str], place: str) -> None:
    if key in seen:
        raise Refusal("bad_value", f"{place} is given twice. Give it once.")


def _tidy(value: Any, kind: inspect.Type, path: str, declared: Kind | None = None) -> Any:
    """`value` with its keys and words spelled as `kind` has them."""
    if isinstance(kind, inspect.Metadata):
        return _tidy(value, kind.type, path, declared)
    if isinstance(kind, inspect.UnionType):
        return _tidy(value, _member_for(value, kind), path, declared)
    if isinstance(kind, inspect.StructType | inspect.DictType) and not isinstance(value, dict):
        raise Refusal("bad_value", f"{path} needs keys of its own. Write it as a table: [{path}].")
    if isinstance(kind, inspect.StructType):
        return _tidy_table(value, kind, path)
    if isinstance(kind, inspect.DictType):
        return _tidy_entries(value, kind, path)
    if isinstance(kind, inspect.VarTupleType | inspect.ListType):
        items = value if isinstance(value, list) else [value]
        return [_tidy(item, kind.item_type, path) for item in items]
    return _tidy_word(value, kind, path, declared) if isinstance(kind, _SINGLE) else value


def _member_for(value: Any, union: inspect.UnionType) -> inspect.Type:
    """The union's member that fits the value's type, or else its text member, or else its first."""
    shapes: dict[type, Any] = {
        dict: inspect.StructType | inspect.DictType,
        list: inspect.VarTupleType | inspect.ListType,
        bool: inspect.BoolType,
        int: inspect.IntType,
    }
    members = [member for member in union.types if not isinstance(member, inspect.NoneType)]
    words = inspect.StrType | inspect.LiteralType
    fitting = [
        m
        for shape in (shapes.get(type(value), words), words)
        for m in members
        if isinstance(m, shape)
    ]
    return (fitting or members)[0]


def _tidy_table(table: dict[str, Any], kind: inspect.StructType, path: str) -> dict[str, Any]:
    fields = {field.encode_name: field for field in kind.fields}
    declared = {field.key: field.kind for field in fields_of(kind.cls)}
    tidy: dict[str, Any] = {}
    for typed, item in table.items():
        key = _key(typed, fields, "key", path)
        place = f"{path}.{key}".lstrip(".")
        _check_once(key, tidy, place)
        tidy[key] = _tidy(item, fields[key].type, place, declared.get(key))
    for key, field in fields.items():
        if field.required and key not in tidy:
            raise Refusal("bad_value", f"{f'{path}.{key}'.lstrip('.')} is missing. Add it.")
    return tidy


def _tidy_entries(table: dict[str, Any], kind: inspect.DictType, path: str) -> dict[Any, Any]:
    tidy: dict[Any, Any] = {}
    seen: set[str] = set()
    for typed, item in table.items():
        key = _tidy(typed.strip(), kind.key_type, path)
        place = f"{path}.{typed}"
        _check_once(fold(str(key)), seen, place)
        seen.add(fold(str(key)))
        tidy[key] = _tidy(item, kind.value_type, place)
    return tidy


def _tidy_word(value: Any, kind: inspect.Type, path: str, declared: Kind | None) -> Any:
    if isinstance(value, dict | list):
        shape = "list" if isinstance(value, list) else "table"
        raise Refusal("bad_value", f"{path} cannot be a {shape}. Give it a single value.")
    text = as_text(value)
    if isinstance(kind, inspect.LiteralType):
        values = {as_text(allowed): allowed for allowed in kind.values}
        table, _, key = path.rpartition(".")
        return values[_key(text, values, key, table)]
    if isinstance(kind, inspect.BoolType):
        return Switch().read(text, path)
    if isinstance(kind, inspect.IntType):
        return (declared if isinstance(declared, Number) else Number()).read(text, path)
    return text
