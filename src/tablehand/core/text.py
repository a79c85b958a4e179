"""Reading a text file as people really save it."""

import re
from pathlib import Path

from charset_normalizer import from_bytes

from tablehand.core.refusal import Refusal

_FENCE = re.compile(r"\A\s*```\w*$|^```\s*\Z", re.MULTILINE)


def decode(data: bytes) -> str:
    """The file's text, with lines that end in LF. It is empty if the file is not text."""
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0)
    # In a short file `matches.best()` ranks Windows-1252 above valid UTF-8, and reads "−" as "âˆ’".
    text = max(matches, key=lambda match: match.multi_byte_usage, default="")
    return re.sub("\r+\n?", "\n", str(text))


def unfenced(text: str) -> str:
    """Without the fence around code that was copied from a chat or a README."""
    return _FENCE.sub("", text) if "```" in text else text


def read_user_file(path: Path, limit: int) -> bytes:
    """Read at most `limit` + 1 bytes, which is enough to tell that a file is too large."""
    try:
        with path.expanduser().open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        message = f"{path} cannot be read: {error.strerror}. Check the name and folder."
        raise Refusal("unknown_name", message) from None
