"""Reading a text file as people really save it."""

import codecs
import re

_BOMS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


def decode(data: bytes) -> str:
    """UTF-8 or UTF-16 by its byte-order mark, else UTF-8, else Windows-1252; lines end in LF."""
    marked = next(((bom, name) for bom, name in _BOMS if data.startswith(bom)), None)
    if marked:
        text = data[len(marked[0]) :].decode(marked[1], errors="replace")
    else:
        try:
            text = data.decode()
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    return re.sub("\r+\n?", "\n", text)
