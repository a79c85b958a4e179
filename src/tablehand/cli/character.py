"""`tablehand character`."""

from tablehand.cli.options import Db, Out
from tablehand.cli.output_files import gm_view, write
from tablehand.exchange.characters import character_file


def character(name: str, /, *, campaign: str, db: Db = None, out: Out = None) -> None:
    """Write one character as a file that `import` reads into another campaign.

    Parameters
    ----------
    name
        The character's name.
    campaign
        The campaign's name.
    """
    write(character_file(gm_view(db, campaign), name), out)
