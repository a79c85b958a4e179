"""The files that commands read and write, which may be standard input and output."""

import sys
from contextlib import suppress
from pathlib import Path

from tablehand.core.refusal import Refusal
from tablehand.core.text import read_user_file

_SQLITE = b"SQLite format 3"


def read(file: str, limit: int) -> bytes:
    """Read a file, or standard input if `file` is `-`."""
    return sys.stdin.buffer.read(limit + 1) if file == "-" else read_user_file(Path(file), limit)


def write(data: bytes, path: Path | None) -> None:
    """Write to `path`, or to standard output if there is none."""
    if path is None:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
        return
    if _is_database(path.expanduser()):
        raise Refusal("bad_value", f"{path} is a database. Choose another file with --out.")
    try:
        path.expanduser().write_bytes(data)
    except OSError as error:
        message = f"{path} cannot be written: {error.strerror}. Choose another with --out."
        raise Refusal("storage", message) from None


def _is_database(path: Path) -> bool:
    """--out is easily typed for --db, and would then destroy every campaign in it."""
    with suppress(OSError, Refusal):
        return path.is_file() and read_user_file(path, len(_SQLITE)).startswith(_SQLITE)
    return False
