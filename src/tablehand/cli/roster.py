"""`tablehand roster`."""

from pathlib import Path

from tablehand.cli.options import Db
from tablehand.cli.output_files import gm_view, write
from tablehand.exchange.rosters import roster_file


def roster(*, campaign: str, db: Db = None, out: Path | None = None) -> None:
    """Write every character as a row of CSV, which `import` reads back.

    Parameters
    ----------
    campaign
        The campaign's name.
    out
        The file to write. Default: standard output.
    """
    write(roster_file(gm_view(db, campaign)), out)
