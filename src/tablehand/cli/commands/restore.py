"""`tablehand restore`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from tablehand.cli.files import read
from tablehand.cli.options import Db, FileOrInput, Json
from tablehand.cli.output import print_json
from tablehand.core.refusal import Refusal
from tablehand.store import Store
from tablehand.table.history.exports import EXPORT_LIMIT, export_too_large, read_export


def restore(
    file: FileOrInput,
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
    path = Path(file).expanduser()
    if path.is_file() and path.stat().st_size > EXPORT_LIMIT:
        raise export_too_large()
    export = read_export(read(file, EXPORT_LIMIT))
    with Store(db) as store:
        if name is None and store.find(export.name):
            message = f'There is already a campaign "{export.name}". Add --as NAME to keep both.'
            raise Refusal("bad_value", message)
        record = export.restore(store, name)
    if as_json:
        print_json({"ok": True, "name": record.name, "game": record.game})
    else:
        print(f'"{record.name}" is restored. Its players will need to join again.')
