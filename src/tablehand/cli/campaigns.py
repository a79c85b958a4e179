"""`tablehand campaigns`."""

from tablehand.cli.options import Db, Json
from tablehand.cli.output import print_json
from tablehand.games import load_game
from tablehand.store import Store


def campaigns(*, db: Db = None, as_json: Json = False) -> None:
    """List the campaigns."""
    with Store(db) as store:
        records = store.campaigns()
    if as_json:
        listed = [{"name": r.name, "game": r.game, "archived": r.archived} for r in records]
        print_json({"ok": True, "campaigns": listed})
        return
    for record in records:
        print(f"{record.name}  ({load_game(record.game).title}{', archived' * record.archived})")
    if not records:
        print("No campaigns yet. Run tablehand to start the table, and make one there.")
