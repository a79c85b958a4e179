"""Copies of a SQLite file, in a folder beside it."""

import errno
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path

from tablehand.core.refusal import Refusal

INTERVAL = 30 * 60
LATEST_KEPT = 4
DAYS_KEPT = 7
"""The last backup of each of this many days of play is kept too, however long ago they were."""

_ROTATED = "[0-9]*.db"
_CopyTo = Callable[[Path], None]


class Backups:
    def __init__(self, database: Path) -> None:
        self._database = database
        self._folder = database.parent / f"{database.name}.backups"

    def newest(self) -> Path | None:
        return next((path for _, path in self._dated(_ROTATED)), None)

    def take_if_due(self, copy_to: _CopyTo) -> Path | None:
        last = next((taken for taken, _ in self._dated(_ROTATED)), 0.0)
        now = time.time()
        # A backup dated in the future means that the clock was put back, so it is ignored.
        if last <= now and (now - last < INTERVAL or self._last_written() < last):
            return None
        path = self._take("", copy_to)
        self._rotate(path)
        return path

    def take_for_good(self, label: str, copy_to: _CopyTo) -> None:
        """Take a backup that rotation never deletes."""
        self._take(f"{label}-", copy_to)

    def _take(self, prefix: str, copy_to: _CopyTo) -> Path:
        started = time.time()
        path = self._folder / f"{prefix}{time.strftime('%Y-%m-%d-%H%M%S')}.db"
        try:
            self._folder.mkdir(exist_ok=True)
            # A backup must not take the room that the game itself needs.
            if shutil.disk_usage(self._folder).free < 2 * self._database.stat().st_size:
                raise OSError(errno.ENOSPC, "the disk is nearly full")
            with tempfile.TemporaryDirectory(prefix="unfinished-", dir=self._folder) as scratch:
                copy = Path(scratch) / path.name
                copy_to(copy)
                shutil.copymode(self._database, copy)
                os.utime(copy, (started, started))
                return copy.replace(path)
        except OSError as error:
            raise Refusal(
                "storage",
                f"No backup could be made in {self._folder}: {error.strerror}. "
                "Check that the folder can be written to, and has room.",
            ) from error

    def _rotate(self, taken: Path) -> None:
        backups = self._dated(_ROTATED)
        last_of_day = {date.fromtimestamp(when): path for when, path in reversed(backups)}
        kept = [taken, *list(last_of_day.values())[-DAYS_KEPT:]]
        for _, path in backups[LATEST_KEPT:]:
            if path not in kept:
                with suppress(OSError):
                    path.unlink()
        for when, scratch in self._dated("unfinished-*"):
            if time.time() - when > INTERVAL:
                shutil.rmtree(scratch, ignore_errors=True)

    def _dated(self, pattern: str) -> list[tuple[float, Path]]:
        """The backups, newest first. Another process may be rotating them."""
        dated = []
        for path in self._folder.glob(pattern):
            with suppress(OSError):
                dated.append((path.stat().st_mtime, path))
        return sorted(dated, reverse=True)

    def _last_written(self) -> float:
        times = [0.0]
        for path in (self._database, Path(f"{self._database}-wal")):
            with suppress(OSError):
                if (status := path.stat()).st_size:
                    times.append(status.st_mtime)
        return max(times)
