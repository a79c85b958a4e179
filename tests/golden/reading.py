"""What is read from a saved game, by the script that writes the golden files and by the tests."""

from pathlib import Path
from typing import get_args

from msgspec import Struct, json, structs

from tablehand.core.model.records import Record, records_of
from tablehand.core.model.state import Settings
from tablehand.core.model.story import Article
from tablehand.store.pictures import picture_id
from tablehand.table.history.log import Entry
from tablehand.table.history.results import Result
from tablehand.table.prep.encounters import Encounter, Prep

FOLDER = Path(__file__).parent


def plain(value):
    return json.decode(json.encode(value))


def standing(table):
    """The reply to `show`, but for what is worded anew each time."""
    reply = table.do("show").as_dict()
    asked = [{key: q[key] for key in ("id", "actor", "kind", "options")} for q in reply["pending"]]
    return plain({"characters": reply["characters"], "table": reply["table"], "pending": asked})


def as_found(table):
    story = [[str(fact) for fact in act.facts] for _, act in table.live.story()]
    pictures = table.live.pictures
    kept = {
        "articles": table.state.story,
        "portraits": {name: one.portrait for name, one in table.state.characters.items()},
        "pictures": [picture_id(pictures.get(one)) for one in pictures.ids()],
        "prep": prep_of(table).all(),
    }
    return standing(table) | {"story": story} | plain(kept)


def prep_of(table):
    return Prep(table.store, table.live.game, table.record.id)


def rewound(table):
    """Undo all that can be undone."""
    said = []
    while (reply := table.live.run("undo")).ok:
        said.append(reply.text)
    return standing(table) | {"said": said, "stopped by": reply.error.code}


def stored_shapes(game):
    """Each struct that can be stored, with its fields in order. One with a default ends in `?`."""
    waiting = [game.character, game.table, game.rules, game.pack, Settings, Article, Entry, Result]
    waiting += [Encounter]
    waiting += records_of(game.package).values()
    seen = set()
    while waiting:
        kind = waiting.pop()
        waiting += get_args(kind)
        if isinstance(kind, type) and issubclass(kind, Struct) and kind not in seen:
            seen.add(kind)
            waiting += [field.type for field in structs.fields(kind)]
    shapes = {
        _name(kind): [field.encode_name + "?" * (not field.required) for field in fields]
        for kind in seen
        if (fields := structs.fields(kind)) or issubclass(kind, Record)
    }
    return dict(sorted(shapes.items()))


def _name(kind):
    """A Record is stored under its name. An array-like struct is stored by its fields' order."""
    if issubclass(kind, Record):
        return kind.__name__
    return (
        f"{kind.__module__.split('.')[1]}.{kind.__name__}"
        + "[]" * kind.__struct_config__.array_like
    )
