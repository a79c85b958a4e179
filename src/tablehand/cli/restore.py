"""`tablehand restore`."""

import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from tablehand.cli.options import Db, Json
from tablehand.cli.output import print_json
from tablehand.core.refusal import Refusal
from tablehand.store import Store
from tablehand.table.exports import EXPORT_LIMIT, read_export


def restore(
    file: Annotated[str, Parameter(allow_leading_hyphen=True)],
    /,
    *,
    db: Db = None,
    name: Annotated[str | None, Parameter(name="--as")] = None,
    as_json: Json = False,
) -> None:
    """Bring back an exported campaign. One that exists is never overwritten.

    Parameters
    ----------
    file
        What tablehand export wrote, or - for standard input.
    name
        Another name to give it.
    """
    export = read_export(_read(file))
    with Store(db) as store:
        if name is None and store.find(export.name):
            message = f'There is already a campaign "{export.name}". Add --as NAME to keep both.'
            raise Refusal("bad_value", message)
        record = export.restore(store, name)
    if as_json:
        print_json({"ok": True, "name": record.name, "game": record.game})
    else:
        print(f'"{record.name}" is restored. Its players will need to join again.')


def _read(file: str) -> bytes:
    if file == "-":
        return sys.stdin.buffer.read(EXPORT_LIMIT + 1)
    try:
        with Path(file).expanduser().open("rb") as opened:
            return opened.read(EXPORT_LIMIT + 1)
    except OSError as error:
        message = f"{file} cannot be read: {error.strerror}. Check the name and folder."
        raise Refusal("unknown_name", message) from None
