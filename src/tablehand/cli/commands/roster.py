"""`tablehand roster`."""

from tablehand.cli.files import write
from tablehand.cli.opening import gm_view, open_existing
from tablehand.cli.options import Db, Out
from tablehand.exchange.rosters import roster_file


def roster(*, campaign: str, db: Db = None, out: Out = None) -> None:
    """Write every character as a row of CSV, which `import` reads back.

    Parameters
    ----------
    campaign
        The campaign's name.
    """
    with open_existing(db, campaign) as live:
        write(roster_file(gm_view(live)), out)
