"""`tablehand verify`."""

from tablehand.cli.options import Db, Json
from tablehand.cli.output import print_json
from tablehand.core.names import counted
from tablehand.store import Store
from tablehand.table.history.verification import problems_in


def verify(*, db: Db = None, as_json: Json = False) -> int:
    """Check a database and every campaign's log. Exits 1 if something is wrong."""
    with Store(db, create=False) as store:
        problems = list(problems_in(store))
        checked = counted(len(store.campaigns()), "campaign")
    if as_json:
        print_json({"ok": not problems, "problems": problems})
    elif problems:
        print(*problems, "Go back to a backup or an export, and keep this database.", sep="\n")
    else:
        print(f"{store.location} is sound: {checked} checked.")
    return 1 if problems else 0
