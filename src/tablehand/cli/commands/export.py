"""`tablehand export`."""

import sys

from tablehand.cli.files import write
from tablehand.cli.options import Db, Out
from tablehand.core.refusal import Refusal
from tablehand.store import Store
from tablehand.table.history.exports import export_campaign


def export(campaign: str, /, *, db: Db = None, out: Out = None) -> None:
    """Write a campaign, with its history, story, pictures and prep, as a file that `restore` reads.

    Parameters
    ----------
    campaign
        Its name.
    """
    with Store(db, create=False) as store:
        chunks = export_campaign(store, store.named(campaign))
        if out:
            # Made whole first, so that a damaged log does not replace last week's good export.
            write(b"".join(chunks), out)
            return
        try:
            # Open and close standard output here, so that a full disk is reported as an error.
            with open(sys.stdout.fileno(), "wb", closefd=False) as output:
                output.writelines(chunks)
        except BrokenPipeError:
            raise
        except OSError as error:
            message = f"The export is incomplete: {error.strerror}. Write it somewhere else."
            raise Refusal("storage", message) from None
