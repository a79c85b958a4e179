"""`tablehand campaigns`."""

import sys
from contextlib import suppress
from typing import Annotated

from cyclopts import App, Parameter

from tablehand.cli.options import Db, Json
from tablehand.cli.output import print_json
from tablehand.core.names import fold
from tablehand.core.refusal import Refusal
from tablehand.games import load_game
from tablehand.store import Store

campaigns = App(name="campaigns", help="List, rename, archive or delete campaigns.")


@campaigns.default
def list_campaigns(*, db: Db = None, as_json: Json = False) -> None:
    with Store(db) as store:
        records = store.campaigns()
    if as_json:
        listed = [{"name": r.name, "game": r.game, "archived": r.archived} for r in records]
        print_json({"ok": True, "campaigns": listed})
        return
    for record in sorted(records, key=lambda record: record.archived):
        mark = ", archived" if record.archived else ""
        print(f"{record.name}  ({load_game(record.game).title}{mark})")
    if not records:
        print("No campaigns yet. Run tablehand to start the table, and make one there.")


@campaigns.command
def rename(campaign: str, name: str, /, *, db: Db = None) -> None:
    """Give a campaign another name. Its players keep their seats."""
    with Store(db, create=False) as store:
        record = store.named(campaign)
        store.rename(record.id, name)
        print(f'"{record.name}" is now "{store.named(name).name}".')


@campaigns.command
def archive(campaign: str, /, *, db: Db = None) -> None:
    """Put a campaign aside. Nothing of it is lost."""
    with Store(db, create=False) as store:
        record = store.named(campaign)
        store.archive(record.id, archived=True)
    print(f'"{record.name}" is archived.')


@campaigns.command
def unarchive(campaign: str, /, *, db: Db = None) -> None:
    """Bring a campaign back from the archive."""
    with Store(db, create=False) as store:
        record = store.named(campaign)
        store.archive(record.id, archived=False)
    print(f'"{record.name}" is back in play.')


@campaigns.command
def delete(
    campaign: str,
    /,
    *,
    db: Db = None,
    yes: Annotated[bool, Parameter(help="Do not ask first.")] = False,
) -> None:
    """Delete a campaign and all its history, once you have confirmed."""
    with Store(db, create=False) as store:
        record = store.named(campaign)
        if not (yes or _confirmed(record.name)):
            raise Refusal("bad_value", "Nothing was deleted. Type its name, or add --yes.")
        with suppress(Refusal):  # Deleting may be how a full disk is cured.
            store.back_up_if_due()
        store.delete(record.id)
    print(f'"{record.name}" is deleted.')


def _confirmed(name: str) -> bool:
    print(f'"{name}" will be gone for good. Type its name to go on: ', end="", flush=True)
    return fold(" ".join(sys.stdin.readline().split())) == fold(name)
