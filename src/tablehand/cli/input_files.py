"""A file to read, as the commands take it."""

import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from tablehand.table.user_files import read_user_file

FileOrInput = Annotated[str, Parameter(allow_leading_hyphen=True)]


def read(file: str, limit: int) -> bytes:
    """Read a file, or standard input if `file` is `-`."""
    return sys.stdin.buffer.read(limit + 1) if file == "-" else read_user_file(Path(file), limit)
