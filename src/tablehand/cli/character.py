"""`tablehand character`."""

from pathlib import Path

from tablehand.cli.options import Db
from tablehand.cli.output_files import gm_view, write
from tablehand.exchange.characters import character_file


def character(name: str, /, *, campaign: str, db: Db = None, out: Path | None = None) -> None:
    """Write one character as a file that `import` reads into another campaign.

    Parameters
    ----------
    name
        The character's name.
    campaign
        The campaign's name.
    out
        The file to write. Default: standard output.
    """
    write(character_file(gm_view(db, campaign), name), out)
