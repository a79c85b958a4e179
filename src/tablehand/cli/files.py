"""The files that commands read and write, which may be standard input and output."""

import sys
from pathlib import Path

from tablehand.core.refusal import Refusal
from tablehand.core.text import read_user_file


def read(file: str, limit: int) -> bytes:
    """Read a file, or standard input if `file` is `-`."""
    return sys.stdin.buffer.read(limit + 1) if file == "-" else read_user_file(Path(file), limit)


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
