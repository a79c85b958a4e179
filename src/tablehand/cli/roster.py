"""`tablehand roster`."""

from tablehand.cli.options import Db, Out
from tablehand.cli.output_files import gm_view, write
from tablehand.exchange.rosters import roster_file


def roster(*, campaign: str, db: Db = None, out: Out = None) -> None:
    """Write every character as a row of CSV, which `import` reads back.

    Parameters
    ----------
    campaign
        The campaign's name.
    """
    write(roster_file(gm_view(db, campaign)), out)
