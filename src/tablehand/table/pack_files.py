"""Reading a pack file into a game's pack, as forgivingly as it can be done without guessing."""

import re
import tomllib
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import inspect

from tablehand.core.fields import fields_of
from tablehand.core.game import AnyGame
from tablehand.core.line import as_text
from tablehand.core.names import find, fold, unknown
from tablehand.core.refusal import Refusal
from tablehand.core.switches import read_switches
from tablehand.core.values import Number, OneOf, Switch
from tablehand.games import game_names, load_game

FORMAT = 1
PACK_LIMIT = 500_000

_BARE_SWITCH = re.compile(
    r"(=\s*)(?:(true|yes|on)|false|no|off)(?=\s*(?:[#,}]|$))", re.IGNORECASE | re.MULTILINE
)
_CURLY_SINGLE = re.compile(r"(?<=[=\[,\s])[‘’]|[‘’](?=\s*(?:[\],}#=]|$))", re.MULTILINE)
_STRAIGHT = str.maketrans("“”„\u00a0−", '""" -')


def read_pack(text: str, file: str, game: AnyGame | None = None) -> Any:
    """A pack for `game`, or for the game that it names. A refusal names `file` and the key."""
    try:
        data = _parse(text)
        head = {fold(key): value for key, value in data.items()}
        _check_format(head.get("format"))
        named = load_game(OneOf(tuple(game_names())).read(str(head.get("game", "")), "game"))
        if game and named is not game:
            message = f"It is for {named.title}, and this campaign plays {game.title}. Use another."
            raise Refusal("bad_value", message)
        tidy = _tidy(data, inspect.type_info(named.pack), "")
        tidy |= {"game": named.name, "switches": _switches(named, tidy.get("switches", {}))}
        return msgspec.convert(tidy, named.pack)
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{file}: {refusal.message}") from None
    except msgspec.ValidationError as error:
        problem = str(error).replace("`$.", "`")
        raise Refusal("bad_value", f"{file}: {problem}. Correct that value.") from None


def _parse(text: str) -> dict[str, Any]:
    if len(text) > PACK_LIMIT:
        raise Refusal("too_large", f"A pack has at most {PACK_LIMIT:,} letters. Split it in two.")
    straight = text.translate(_STRAIGHT)
    switched = _BARE_SWITCH.sub(lambda m: m[1] + ("true" if m[2] else "false"), straight)
    problem: Exception | None = None
    # Each mending is tried only when the text is not TOML without it, so prose keeps its quotes.
    for attempt in (text, straight, switched, _CURLY_SINGLE.sub("'", switched)):
        try:
            return tomllib.loads(attempt)
        except (ValueError, RecursionError) as error:
            problem = error
    raise Refusal("syntax", f"{problem}. A pack is TOML: key = value, with text in quotes.")


def _check_format(version: object) -> None:
    if version is None:
        raise Refusal("bad_value", f"format is missing. Start the file with: format = {FORMAT}")
    if Number(1).read(as_text(version), "format") > FORMAT:
        raise Refusal("bad_value", f"It is in format {version}, from a newer tablehand. Upgrade.")


def _switches(game: AnyGame, given: dict[str, Any]) -> dict[str, Any]:
    keys = [field.key for field in fields_of(game.rules)]
    texts = {_key(key, keys, "switch", "switches"): as_text(value) for key, value in given.items()}
    return read_switches(game.rules, texts)


def _key(typed: str, keys: Iterable[str], what: str, path: str) -> str:
    known = list(keys)
    found = find(typed, known, lambda key: re.sub("[ -]", "_", fold(key.strip())))
    if found is None:
        refusal = unknown(what, typed, known)
        raise Refusal(refusal.code, f"{f'In [{path}]: ' if path else ''}{refusal.message}")
    return found


def _tidy(value: Any, kind: inspect.Type, path: str) -> Any:
    """`value` with its keys and words spelled as `kind` has them."""
    if isinstance(kind, inspect.Metadata):
        return _tidy(value, kind.type, path)
    if isinstance(kind, inspect.UnionType):
        members = [member for member in kind.types if not isinstance(member, inspect.NoneType)]
        return _tidy(value, members[0], path) if len(members) == 1 else value
    if isinstance(kind, inspect.StructType | inspect.DictType) and not isinstance(value, dict):
        raise Refusal("bad_value", f"{path} needs keys of its own. Write it as a table: [{path}].")
    if isinstance(kind, inspect.StructType):
        return _tidy_table(value, kind, path)
    if isinstance(kind, inspect.DictType):
        return {
            _tidy(key, kind.key_type, path): _tidy(item, kind.value_type, f"{path}.{key}")
            for key, item in value.items()
        }
    if isinstance(kind, inspect.VarTupleType | inspect.ListType):
        items = value if isinstance(value, list) else [value]
        return [_tidy(item, kind.item_type, path) for item in items]
    return _tidy_word(value, kind, path)


def _tidy_table(table: dict[str, Any], kind: inspect.StructType, path: str) -> dict[str, Any]:
    fields = {field.encode_name: field for field in kind.fields}
    tidy: dict[str, Any] = {}
    for typed, item in table.items():
        key = _key(typed, fields, "key", path)
        place = f"{path}.{key}".lstrip(".")
        if key in tidy:
            raise Refusal("bad_value", f"{place} is given twice. Give it once.")
        tidy[key] = _tidy(item, fields[key].type, place)
    for key, field in fields.items():
        if field.required and key not in tidy:
            raise Refusal("bad_value", f"{f'{path}.{key}'.lstrip('.')} is missing. Add it.")
    return tidy


def _tidy_word(value: Any, kind: inspect.Type, path: str) -> Any:
    if isinstance(value, dict | list):
        return value
    text = as_text(value)
    if isinstance(kind, inspect.LiteralType):
        return _key(text, map(str, kind.values), "value", path)
    if isinstance(kind, inspect.BoolType):
        return Switch().read(text, path)
    if isinstance(kind, inspect.IntType):
        return Number().read(text, path)
    return text if isinstance(kind, inspect.StrType) else value
