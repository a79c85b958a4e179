"""Frozen data that is saved with its class's name, so a half-finished action survives a restart."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct, structs

_TAG = "="  # No name can hold it, so it is never a key of a user's own.


class Record(Struct, frozen=True, tag=True, tag_field=_TAG, gc=False):
    """A field whose type is a Record may hold any of its subclasses.

    The class's name and fields are a stored format: a new field needs a default.
    """


def read_record(data: Any, package: str, hint: Any = Any) -> Any:
    """Rebuild what `msgspec.to_builtins` made of a Record of the core or of `package`."""
    if _is_record(data):
        record = records_of(package)[data[_TAG]]
        return record(
            **{
                field.name: read_record(data[field.encode_name], package, field.type)
                for field in _fields(record)
                if field.encode_name in data
            }
        )
    if isinstance(data, list | tuple) and any(map(_is_record, data)):
        return tuple(read_record(item, package) for item in data)
    return msgspec.convert(data, hint)


@cache
def records_of(package: str) -> dict[str, type[Record]]:
    found: dict[str, type[Record]] = {}
    for record in _descendants(Record):
        ours = record.__module__.startswith((f"{package}.", "tablehand.core."))
        if ours and found.setdefault(record.__name__, record) is not record:
            raise TypeError(f"{package} has two records named {record.__name__}")
    return found


_fields = cache(structs.fields)


def _is_record(data: object) -> bool:
    return isinstance(data, dict) and _TAG in data


def _descendants(record: type[Record]) -> Iterator[type[Record]]:
    for child in record.__subclasses__():
        yield child
        yield from _descendants(child)
