"""`tablehand character`."""

from tablehand.cli.files import write
from tablehand.cli.opening import gm_view, open_existing
from tablehand.cli.options import Db, Out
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
    with open_existing(db, campaign) as live:
        write(character_file(gm_view(live), name), out)
