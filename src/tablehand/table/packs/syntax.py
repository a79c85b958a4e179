"""TOML as people type it, and as word processors change it."""

import re
import tomllib
from contextlib import suppress
from typing import Any

from tablehand.core.refusal import Refusal
from tablehand.core.text import unfenced

NOT_PLAIN_TEXT = "It is not plain text, or is UTF-16 unmarked. Save it as UTF-8."

_ENDS_TEXT = r"(?=[^\S\n]*(?:[,.=\]}#]|$))"
_TOKEN = re.compile(
    "|".join(
        (
            r"#[^\n]*",
            r'["“”„]{3}(?P<long>(?s:.*?))["“”]{3}(?!")',
            r"\'\'\'(?s:.*?)\'\'\'",
            r'(?:["“”„]{3}|\'\'\')(?s:.*)',  # Never closed: the parser says so.
            rf'"(?:\\.|[^"\\\n])*"{_ENDS_TEXT}',
            rf"'[^'\n]*'{_ENDS_TEXT}",
            rf'["“”„](?P<double>.*?)["“”]{_ENDS_TEXT}',
            rf"['‘’](?P<single>.*?)['‘’]{_ENDS_TEXT}",
            r"""["“”„'‘’][^\n]*""",
            r"(?<![\w-])(?:(?P<on>true|yes|on)|(?P<off>false|no|off))(?=[^\S\n]*(?:[,}#]|$))",
            r"(?P<minus>[−–])",
            r"(?P<space>[^\S\n\t ]|[\u200b\ufeff])",
        )
    ),
    re.IGNORECASE | re.MULTILINE,
)
_PLAIN = {"on": "true", "off": "false", "minus": "-", "space": " "}
_AT_LINE = re.compile(r"at line (\d+)")
_QUOTED_LENGTH = 60


def parse(text: str) -> dict[str, Any]:
    if "\0" in text:
        raise Refusal("syntax", NOT_PLAIN_TEXT)
    if text.startswith("{\\rtf"):
        raise Refusal("syntax", "It is rich text. Save it as plain text.")
    with suppress(ValueError, RecursionError):
        return tomllib.loads(text)
    text = unfenced(text)
    try:
        return tomllib.loads(_TOKEN.sub(_mended, text))
    except (ValueError, RecursionError) as error:
        place = _AT_LINE.search(str(error))
        lines = text.split("\n")
        quoted = (lines[int(place[1]) - 1] if place else lines[-1]).strip()[:_QUOTED_LENGTH]
        raise Refusal(
            "syntax",
            f"{error}{f': {quoted}' if quoted else ''}. A pack is TOML: key = value, once each, "
            "with quotes around text and around any name that has a space.",
        ) from None


def _mended(token: re.Match[str]) -> str:
    """Straighten the quotes around a string, and leave those within it alone."""
    kind = token.lastgroup
    if kind == "long":
        return f'"""{token[kind]}"""'
    if kind in ("double", "single"):
        return '"{}"'.format(re.sub(r'(?<!\\)"', r'\\"', token[kind]))
    return _PLAIN.get(kind or "", token[0])
