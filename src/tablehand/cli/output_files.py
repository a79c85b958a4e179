"""What the commands that write a file share."""

import sys
from pathlib import Path

from tablehand.cli.opening import open_existing
from tablehand.core.refusal import Refusal
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View


def gm_view(db: str | None, campaign: str) -> View:
    with open_existing(db, campaign) as live:
        return View(live.game, live.present.state, THE_GM)


def write(data: bytes, path: Path | None) -> None:
    """Write to `path`, or to standard output if there is none."""
    if path is None:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
        return
    try:
        path.expanduser().write_bytes(data)
    except OSError as error:
        message = f"{path} cannot be written: {error.strerror}. Choose another with --out."
        raise Refusal("storage", message) from None
