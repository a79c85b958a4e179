"""`tablehand import`."""

import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from tablehand.cli.options import Db, Json
from tablehand.cli.output import print_json
from tablehand.core.names import counted, listed
from tablehand.core.refusal import Refusal
from tablehand.exchange.formats import SIZE_LIMIT
from tablehand.exchange.imports import plan
from tablehand.store import Store
from tablehand.table.campaigns import LiveCampaign


def import_(
    file: Annotated[str, Parameter(allow_leading_hyphen=True)],
    /,
    *,
    campaign: str,
    db: Db = None,
    dry_run: Annotated[bool, Parameter(negative="")] = False,
    as_json: Json = False,
) -> None:
    """Bring characters into a campaign, as one step that one undo takes back.

    Parameters
    ----------
    file
        Stat blocks, a Savaged.us or Foundry export, a roster or a character file. - reads
        standard input.
    campaign
        The campaign's name.
    dry_run
        Say what would be imported, and change nothing.
    """
    with Store(db) as store:
        live = LiveCampaign(store, store.named(campaign))
        planned = plan(live.game, live.present.state, _read(file))
        if not dry_run and (error := live.run(planned.lines).error):
            raise Refusal(error.code, error.message)
    if as_json:
        print_json({"ok": True, "imported": planned.imported, "warnings": planned.warnings})
        return
    many = counted(len(planned.imported), "character")
    print(f"{'Would import' if dry_run else 'Imported'} {many}: {listed(planned.imported)}.")
    for warning in planned.warnings:
        print(f"  {warning}")


def _read(file: str) -> bytes:
    if file == "-":
        return sys.stdin.buffer.read(SIZE_LIMIT + 1)
    try:
        with Path(file).expanduser().open("rb") as opened:
            return opened.read(SIZE_LIMIT + 1)
    except OSError as error:
        message = f"{file} cannot be read: {error.strerror}. Check the name and folder."
        raise Refusal("unknown_name", message) from None
