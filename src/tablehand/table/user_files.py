"""Reading a file that the user has named. Only the command line and the library may."""

from pathlib import Path

from tablehand.core.refusal import Refusal


def read_user_file(path: Path, limit: int) -> bytes:
    """Read at most `limit` + 1 bytes, which is enough to tell that a file is too large."""
    try:
        with path.expanduser().open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        message = f"{path} cannot be read: {error.strerror}. Check the name and folder."
        raise Refusal("unknown_name", message) from None
